package org.apache.flink.reuse.bench.fork;

import org.apache.flink.reuse.bench.Variant;

import javax.annotation.Nullable;

/** What one fork is to measure. */
public record ForkPlan(
        String workload,
        Variant variant,
        int number,
        String group,
        Timing timing,
        @Nullable String profileEvent,
        String profileFolder) {
    /** The base name of the fork's files. */
    public String name() {
        return workload + "." + variant + "." + number;
    }
}
