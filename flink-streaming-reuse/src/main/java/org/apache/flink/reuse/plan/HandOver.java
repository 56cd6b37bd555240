package org.apache.flink.reuse.plan;

/** How a record crosses a chained edge. Its envelope is the StreamRecord with the timestamp. */
public enum HandOver {
    /** A deep copy of the value, in a new envelope. */
    COPY,
    /** The same value, in a new envelope. */
    NEW_ENVELOPE,
    /** The same value, and both ends are known not to mind sharing the envelope too. */
    SAME_RECORD
}
