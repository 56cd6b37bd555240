package org.apache.flink.reuse.chain;

import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/**
 * Counts one edge's copies, and estimates their time from a sample. Reading the clock costs more
 * than a small copy. Like Flink's own counters, it is written by one thread and read racily.
 */
public final class CopyMeter {
    private static final long NOT_SAMPLED = Long.MIN_VALUE;
    private static final long LONGEST_GAP = 4096;

    private long copies;
    private long nextSample = 1;
    private long lastSample;
    private long clockCost;
    private long estimatedNanos;

    /** Call before a copy, and hand the result to {@link #stop} after it. */
    public long start() {
        return ++copies < nextSample ? NOT_SAMPLED : startSample();
    }

    public void stop(long started) {
        if (started != NOT_SAMPLED) {
            addSample(System.nanoTime() - started);
        }
    }

    private long startSample() {
        long before = System.nanoTime();
        long started = System.nanoTime();
        clockCost = started - before;
        return started;
    }

    private void addSample(long nanos) {
        estimatedNanos += Math.max(0, nanos - clockCost) * (copies - lastSample);
        lastSample = copies;
        // Random gaps cannot fall into step with the data. They start short, so that the first,
        // slow copies stand for few others.
        long longest = Math.min(LONGEST_GAP, copies / 16 + 1);
        nextSample = copies + 1 + ThreadLocalRandom.current().nextLong(longest);
    }

    long copies() {
        return copies;
    }

    long estimatedMillis() {
        return TimeUnit.NANOSECONDS.toMillis(estimatedNanos);
    }
}
