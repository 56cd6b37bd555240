package org.apache.flink.reuse.bench.fork;

import org.apache.flink.reuse.bench.report.Measurement;
import org.apache.flink.reuse.bench.report.Results;
import org.apache.flink.reuse.bench.report.Slice;
import org.apache.flink.reuse.bench.workloads.Workload;
import org.apache.flink.reuse.bench.workloads.Workloads;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.apache.flink.util.function.RunnableWithException;

import javax.annotation.Nullable;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.FutureTask;
import java.util.function.IntConsumer;

/** A fork: reads a {@link ForkPlan}, times one job, and writes a {@link Measurement}. */
public final class ForkMain {
    /** More than any job gets through, yet small enough for sources to compute with. */
    private static final long ENDLESS = 1L << 48;

    private final ForkPlan plan;
    private RunningJob job;
    private boolean steady;
    private double warmUpSeconds;
    @Nullable private Profiler profiler;

    private ForkMain(ForkPlan plan) {
        this.plan = plan;
    }

    public static void main(String[] args) {
        exitAfter(
                () -> {
                    ForkPlan plan = Results.JSON.readValue(args[0], ForkPlan.class);
                    Results.JSON.writeValue(new File(args[1]), new ForkMain(plan).measure());
                },
                Runtime.getRuntime()::halt);
    }

    /** The cluster's threads would keep the JVM alive, and stopping them takes time. */
    @SuppressWarnings("CatchAndPrintStackTrace")
    static void exitAfter(RunnableWithException work, IntConsumer exit) {
        try {
            work.run();
            exit.accept(0);
        } catch (Throwable failure) {
            failure.printStackTrace();
            exit.accept(1);
        }
    }

    private Measurement measure() throws Exception {
        FutureTask<Cluster> cluster = new FutureTask<>(() -> new Cluster(1));
        new Thread(cluster, "cluster start").start();
        Provenance.check(plan.variant());
        Workload workload = Workloads.named(plan.workload());
        JobGraph graph = Cluster.jobGraph(workload, plan.variant(), ENDLESS);
        List<Slice> slices =
                JobBenchmark.measure(() -> warmUp(cluster.get(), graph), plan.timing().slices());
        Turns.next();
        if (profiler != null) {
            profiler.stop(Path.of(plan.profileFolder()), plan.name());
        }
        return new Measurement(
                workload.name(),
                workload.api(),
                plan.variant(),
                plan.group(),
                platform(),
                job.shuffles(),
                warmUpSeconds,
                steady,
                slices,
                job.checksum().marks());
    }

    private RunningJob warmUp(Cluster cluster, JobGraph graph) throws Exception {
        Turns.next();
        job = cluster.submit(graph);
        job.awaitFirstRecord();
        long start = System.nanoTime();
        steady = WarmUp.await(job, plan.timing());
        warmUpSeconds = WarmUp.secondsSince(start);
        if (plan.profileEvent() != null) {
            profiler = new Profiler(plan.profileEvent());
        }
        return job;
    }

    private static String platform() {
        return String.format(
                Locale.ROOT,
                "Flink %s, Java %s, %s %s, %d cores",
                EnvironmentInformation.getVersion(),
                System.getProperty("java.version"),
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                Runtime.getRuntime().availableProcessors());
    }
}
