package org.apache.flink.reuse.bench.fork;

import org.apache.flink.metrics.Counter;
import org.apache.flink.reuse.bench.workloads.Checksum;
import org.apache.flink.runtime.client.JobExecutionException;
import org.apache.flink.runtime.jobmaster.JobResult;

import com.sun.management.ThreadMXBean;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.concurrent.CompletableFuture;

/** A submitted job, with its progress and what its one or two task threads have used. */
final class RunningJob {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** Totals since the job began. */
    record Totals(long records, long cpuNanos, long bytes, long receiverBytes) {}

    private record Source(Counter records, Thread thread) {}

    private record Sink(Checksum checksum, Thread thread) {}

    private final CompletableFuture<Source> source = new CompletableFuture<>();
    private final CompletableFuture<Sink> sink = new CompletableFuture<>();
    private CompletableFuture<JobResult> result;

    void endsWith(CompletableFuture<JobResult> result) {
        this.result = result;
    }

    void sourceOpened(Counter records, Thread thread) {
        source.complete(new Source(records, thread));
    }

    void sinkOpened(Checksum checksum, Thread thread) {
        sink.complete(new Sink(checksum, thread));
    }

    void awaitFirstRecord() throws InterruptedException {
        while (!source.isDone() || !sink.isDone() || records() == 0) {
            requireRunning();
            Thread.sleep(10);
        }
    }

    void awaitEnd() {
        try {
            result.join().toJobExecutionResult(getClass().getClassLoader());
        } catch (JobExecutionException | IOException | ClassNotFoundException e) {
            throw new IllegalStateException("The job failed", e);
        }
    }

    private void requireRunning() {
        if (result.isDone()) {
            awaitEnd();
            throw new IllegalStateException("The job ended while it was being timed");
        }
    }

    /** Whether the sink runs in another task than the source. */
    boolean shuffles() {
        return !source.join().thread().equals(sink.join().thread());
    }

    long records() {
        return source.getNow(null).records().getCount();
    }

    Checksum checksum() {
        return sink.getNow(null).checksum();
    }

    Totals totals() {
        requireRunning();
        long sender = source.join().thread().getId();
        long receiver = sink.join().thread().getId();
        long receiverBytes = shuffles() ? THREADS.getThreadAllocatedBytes(receiver) : 0;
        long receiverNanos = shuffles() ? THREADS.getThreadCpuTime(receiver) : 0;
        return new Totals(
                records(),
                THREADS.getThreadCpuTime(sender) + receiverNanos,
                THREADS.getThreadAllocatedBytes(sender) + receiverBytes,
                receiverBytes);
    }
}
