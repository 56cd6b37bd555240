package org.apache.flink.reuse.bench.workloads;

import org.apache.flink.api.dag.Pipeline;
import org.apache.flink.configuration.Configuration;

/** A job that the benchmark can time. */
public record Workload(String name, Api api, Definition definition) {
    /** The name of the operator whose input count is a job's progress. */
    public static final String MAKE_RECORDS = "make records";

    /** Stock's two settings mean different modes in the two APIs. SQL counts as streaming. */
    public enum Api {
        STREAMING,
        DATASET
    }

    /** Builds a job over the given number of records. */
    @FunctionalInterface
    public interface Definition {
        Pipeline build(Configuration configuration, long records);
    }

    @Override
    public String toString() {
        return name;
    }
}
