package org.apache.flink.reuse.embedded.demo;

import com.sun.management.ThreadMXBean;

import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Sums the JVM's allocation counters of all threads. A thread takes its counter with it when it
 * ends, so they are polled, and a task's last few milliseconds can be missed.
 */
final class AllocationMeter implements AutoCloseable {
    private static final long POLL_MILLIS = 5;

    private final ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    private final Map<Long, Long> bytesByThread = new HashMap<>();
    private final ScheduledExecutorService poller = Executors.newSingleThreadScheduledExecutor();

    @SuppressWarnings("FutureReturnValueIgnored") // Polling ends with the executor.
    AllocationMeter() {
        poller.scheduleAtFixedRate(this::poll, 0, POLL_MILLIS, TimeUnit.MILLISECONDS);
    }

    synchronized long allocatedBytes() {
        poll();
        return bytesByThread.values().stream().mapToLong(Long::longValue).sum();
    }

    private synchronized void poll() {
        long[] ids = threads.getAllThreadIds();
        long[] bytes = threads.getThreadAllocatedBytes(ids);
        for (int i = 0; i < ids.length; i++) {
            bytesByThread.merge(ids[i], Math.max(0, bytes[i]), Math::max);
        }
    }

    @Override
    public void close() {
        poller.shutdownNow();
    }
}
