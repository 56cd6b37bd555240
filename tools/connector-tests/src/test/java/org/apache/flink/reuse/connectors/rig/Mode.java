package org.apache.flink.reuse.connectors.rig;

import javax.annotation.Nullable;

/** The ways to run a job. */
public enum Mode {
    NOTHING_SET(false, null),
    COPY_PER_OPERATOR(false, "COPY_PER_OPERATOR"),
    DEFAULT(false, "DEFAULT"),
    FULL_REUSE(false, "FULL_REUSE"),
    /** Unpatched Flink, whose results are the right ones. */
    STOCK(true, "false"),
    /** Unpatched Flink, which then makes no chain copy at all. */
    STOCK_WITHOUT_COPIES(true, "true"),
    /** What a wrong verdict would do: no {@link Reading} is copied, and no connector is told. */
    STOCK_WITH_FALSE_COPIES(true, "false");

    public final boolean isStock;

    /** The value of {@code pipeline.object-reuse}. */
    @Nullable public final String setting;

    Mode(boolean isStock, @Nullable String setting) {
        this.isStock = isStock;
        this.setting = setting;
    }
}
