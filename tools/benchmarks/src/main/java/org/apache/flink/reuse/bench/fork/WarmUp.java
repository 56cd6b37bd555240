package org.apache.flink.reuse.bench.fork;

import javax.management.JMException;
import javax.management.ObjectName;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Waits until a job is steady. A level rate alone is not enough: it is also level while the JIT
 * spends half a second on the method that will double it.
 */
final class WarmUp {
    private static final long SLICE_MILLIS = 100;
    private static final int IDLE_SLICES = 3;
    private static final double TOLERATED_GAIN = 1.05;

    private WarmUp() {}

    /** Returns whether the job became steady in the time allowed. */
    static boolean await(RunningJob job, Timing timing) throws InterruptedException, JMException {
        long start = System.nanoTime();
        List<Double> rates = new ArrayList<>();
        int slicesWithIdleJit = 0;
        while (secondsSince(start) < timing.maxWarmUpSeconds()) {
            long sliceStart = System.nanoTime();
            long before = job.totals().records();
            Thread.sleep(SLICE_MILLIS);
            rates.add((job.totals().records() - before) / secondsSince(sliceStart));
            slicesWithIdleJit = isJitBusy() ? 0 : slicesWithIdleJit + 1;
            if (secondsSince(start) >= timing.minWarmUpSeconds()
                    && slicesWithIdleJit >= IDLE_SLICES
                    && isLevel(rates)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the best of the last rates is hardly above the best before them. */
    static boolean isLevel(List<Double> rates) {
        int recent = rates.size() - 2;
        return recent > 0
                && Collections.max(rates.subList(recent, rates.size()))
                        < TOLERATED_GAIN * Collections.max(rates.subList(0, recent));
    }

    /** The compile queue lists each method in work or waiting as {@code Class::method}. */
    static boolean isJitBusy() throws JMException {
        ObjectName commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
        return ManagementFactory.getPlatformMBeanServer()
                .invoke(commands, "compilerQueue", null, null)
                .toString()
                .contains("::");
    }

    static double secondsSince(long nanoTime) {
        return (System.nanoTime() - nanoTime) / 1e9;
    }
}
