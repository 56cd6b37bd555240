package org.apache.flink.reuse.system;

import example.ledger.Style;

/** The modes, each with the most careless job that must be right in it. */
enum Mode {
    AUTO(Style.NEEDS_COPIES),
    FULL_REUSE(Style.COPIES_INPUT),
    DEFAULT(Style.KEEPS_INPUT),
    COPY_PER_OPERATOR(Style.NEEDS_COPIES);

    static final String KEY = "pipeline.object-reuse";

    final Style style;

    Mode(Style style) {
        this.style = style;
    }
}
