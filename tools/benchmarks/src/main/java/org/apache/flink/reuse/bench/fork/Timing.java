package org.apache.flink.reuse.bench.fork;

import java.time.Duration;

/** How long a fork warms up and measures. */
public record Timing(double minWarmUpSeconds, double maxWarmUpSeconds, double measuredSeconds) {
    /** The length of one sample of a job's progress. */
    public static final double SLICE_SECONDS = 0.05;

    static final long SLICE_MILLIS = Math.round(SLICE_SECONDS * 1000);

    public int slices() {
        return (int) Math.round(measuredSeconds / SLICE_SECONDS);
    }

    public Duration longest() {
        return Duration.ofSeconds((long) Math.ceil(maxWarmUpSeconds + 2 * measuredSeconds));
    }
}
