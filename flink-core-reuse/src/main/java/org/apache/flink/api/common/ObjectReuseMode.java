package org.apache.flink.api.common;

import org.apache.flink.annotation.PublicEvolving;
import org.apache.flink.reuse.Installation;

/**
 * Where a job's records are copied, and where their objects are reused. Set it with {@code
 * pipeline.object-reuse} or {@link ExecutionConfig#setObjectReuseMode}.
 */
@PublicEvolving
public enum ObjectReuseMode {

    /**
     * The results of stock Flink with reuse off, without the copies that provably no one can see.
     * It asks nothing of your functions, and applies when nothing is set.
     */
    AUTO,

    /**
     * New objects at deserialization only. Your input is yours to keep, change or emit. Emitting
     * gives it away, so copy what you both keep and emit.
     */
    DEFAULT,

    /** A deep copy on every chained edge. */
    COPY_PER_OPERATOR,

    /**
     * {@link #DEFAULT}, and deserialization reuses objects. Your input is valid only until the call
     * returns, so copy it to keep it, in state too.
     */
    FULL_REUSE;

    static {
        // With stock Flink first on the class path, this is the only class of ours that runs.
        Installation.verify();
    }
}
