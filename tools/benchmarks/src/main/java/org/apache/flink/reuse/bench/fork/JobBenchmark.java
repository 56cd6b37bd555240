package org.apache.flink.reuse.bench.fork;

import org.apache.flink.reuse.bench.report.Slice;

import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;

/**
 * Times a job that is already running. An invocation sleeps while the job works, and reports the
 * records that passed meanwhile as its operations, so start-up and scheduling are not in the score.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Thread)
public class JobBenchmark {
    /** Lets the job refill the processor's caches after another fork's turn. */
    private static final long SETTLING_MILLIS = 10;

    /** Static, because JMH creates the benchmark itself. */
    private static volatile Callable<RunningJob> starter;

    private RunningJob job;

    /** JMH divides an iteration's time by this count. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.OPERATIONS)
    public static class Progress {
        public long timePerRecord;
    }

    /** JMH reports these per iteration as they are. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Usage {
        public long records;
        public long cpuNanos;
        public long bytes;
        public long receiverBytes;
    }

    @Setup(Level.Trial)
    public void startJob() throws Exception {
        job = starter.call();
    }

    @Setup(Level.Iteration)
    public void awaitTurn() throws IOException, InterruptedException {
        Turns.next();
        Thread.sleep(SETTLING_MILLIS);
    }

    @Benchmark
    public void sample(Progress progress, Usage usage) throws InterruptedException {
        RunningJob.Totals before = job.totals();
        RunningJob.Totals after;
        do {
            // A stalled job lengthens the sample, so the stall is counted.
            Thread.sleep(Timing.SLICE_MILLIS);
            after = job.totals();
        } while (after.records() == before.records());
        progress.timePerRecord += after.records() - before.records();
        usage.records += after.records() - before.records();
        usage.cpuNanos += after.cpuNanos() - before.cpuNanos();
        usage.bytes += after.bytes() - before.bytes();
        usage.receiverBytes += after.receiverBytes() - before.receiverBytes();
    }

    /** JMH asks for the job once it has started itself, which would disturb a warm JIT. */
    static List<Slice> measure(Callable<RunningJob> warmJob, int slices) throws RunnerException {
        starter = warmJob;
        Options options =
                new OptionsBuilder()
                        .include(JobBenchmark.class.getName())
                        // This JVM is the fork: JMH's own could not have a class path per variant.
                        .forks(0)
                        .warmupIterations(0)
                        .measurementIterations(slices)
                        // Shorter than one invocation, so that an iteration is one slice.
                        .measurementTime(TimeValue.milliseconds(Timing.SLICE_MILLIS / 2))
                        .timeout(TimeValue.days(1))
                        .syncIterations(false)
                        .shouldFailOnError(true)
                        .verbosity(VerboseMode.SILENT)
                        .build();
        return new Runner(options)
                .runSingle().getAggregatedResult().getIterationResults().stream()
                        .map(JobBenchmark::slice)
                        .toList();
    }

    private static Slice slice(IterationResult iteration) {
        ToDoubleFunction<String> score =
                name -> iteration.getSecondaryResults().get(name).getScore();
        double records = score.applyAsDouble("records");
        return new Slice(
                score.applyAsDouble("timePerRecord"),
                score.applyAsDouble("cpuNanos") / records,
                score.applyAsDouble("bytes") / records,
                score.applyAsDouble("receiverBytes") / records);
    }
}
