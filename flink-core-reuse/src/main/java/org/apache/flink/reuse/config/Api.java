package org.apache.flink.reuse.config;

/** The two runtimes, to which stock Flink's Boolean means different things. */
public enum Api {
    /** DataStream and SQL, in STREAMING and BATCH execution. */
    DATA_STREAM,
    DATA_SET
}
