package org.apache.flink.reuse.it.auto.generated;

import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.reuse.plan.ChainPlan;
import org.apache.flink.runtime.checkpoint.SubTaskInitializationMetricsBuilder;
import org.apache.flink.runtime.execution.Environment;
import org.apache.flink.runtime.io.network.api.writer.NonRecordWriter;
import org.apache.flink.runtime.operators.testutils.MockEnvironment;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamConfig;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.tasks.RegularOperatorChain;
import org.apache.flink.streaming.runtime.tasks.StreamTask;
import org.apache.flink.util.TemporaryClassLoaderContext;
import org.apache.flink.util.function.ThrowingConsumer;
import org.apache.flink.util.function.ThrowingRunnable;

import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.reflect.FieldUtils;

import java.util.concurrent.atomic.AtomicInteger;

/** A task that plans, wires and runs one chain after another, on the caller's thread. */
final class ChainDriver extends StreamTask<Object, OneInputStreamOperator<Long, Object>> {
    /** One id for all, since the edges of a job share their classes. */
    private static final JobID JOB = new JobID();

    private static final int RECORDS = 5;

    /** What the functions saw, and the plan under which they ran. */
    record Run(String trace, ChainPlan plan) {}

    private final ExecutionConfig settings = new ExecutionConfig().setAutoWatermarkInterval(0);
    private StreamConfig current;

    private ChainDriver(Environment environment) throws Exception {
        super(environment);
    }

    /** Lends the user a driver for chains whose classes come from this loader. */
    static void with(ClassLoader loader, ThrowingConsumer<ChainDriver, Exception> user)
            throws Exception {
        try (TemporaryClassLoaderContext ignored = TemporaryClassLoaderContext.of(loader);
                MockEnvironment environment =
                        MockEnvironment.builder()
                                .setJobID(JOB)
                                .setUserCodeClassLoader(loader)
                                .build()) {
            ChainDriver driver = new ChainDriver(environment);
            try {
                user.accept(driver);
            } finally {
                driver.cleanUp(null);
            }
        }
    }

    /** The configuration of the one task that runs what {@code job} adds to the numbers. */
    @SuppressWarnings("deprecation")
    static StreamConfig chainOf(
            ClassLoader loader, ThrowingConsumer<DataStream<Long>, Exception> job)
            throws Exception {
        // Edges with the same operator ids share their classes, which spares defining them anew.
        AtomicInteger ids =
                (AtomicInteger)
                        FieldUtils.readStaticField(Transformation.class, "ID_COUNTER", true);
        int nextId = ids.getAndSet(0);
        try {
            StreamExecutionEnvironment env =
                    new StreamExecutionEnvironment(new Configuration(), loader);
            env.setParallelism(1).getConfig().disableClosureCleaner();
            job.accept(env.addSource(new Idle(), Types.LONG).disableChaining());
            return new StreamConfig(
                    env.getStreamGraph()
                            .getJobGraph(loader, null)
                            .getVerticesSortedTopologicallyFromSources()
                            .get(1)
                            .getConfiguration());
        } finally {
            ids.set(nextId);
        }
    }

    Run run(StreamConfig chain, ObjectReuseMode mode) throws Exception {
        current = chain;
        settings.setObjectReuseMode(mode);
        Model.TRACE.setLength(0);
        var operators = new RegularOperatorChain<>(this, new NonRecordWriter<>());
        try {
            operators.initializeStateAndOpenOperators(
                    createStreamTaskStateInitializer(new SubTaskInitializationMetricsBuilder(0)));
            OneInputStreamOperator<Long, Object> head = operators.getMainOperator();
            for (long number = 0; number < RECORDS; number++) {
                StreamRecord<Long> record = new StreamRecord<>(number, 100 + number);
                head.setKeyContextElement(record);
                traceFailureOf(() -> head.processElement(record));
            }
            traceFailureOf(() -> head.processWatermark(Watermark.MAX_WATERMARK));
        } finally {
            operators.closeAllOperators();
            operators.close();
        }
        return new Run(Model.TRACE.toString(), operators.getReusePlan());
    }

    /** A job would end here. Going on compares what the functions hold after a failure too. */
    private static void traceFailureOf(ThrowingRunnable<Exception> step) {
        try {
            step.run();
        } catch (Exception e) {
            Model.trace("failed: " + ExceptionUtils.getRootCause(e).getClass());
        }
    }

    @Override
    public StreamConfig getConfiguration() {
        return current != null ? current : super.getConfiguration();
    }

    @Override
    public ExecutionConfig getExecutionConfig() {
        return settings != null ? settings : super.getExecutionConfig();
    }

    @Override
    protected void init() {}

    /** Never run: the test hands the head its numbers. */
    @SuppressWarnings("deprecation")
    private static final class Idle
            implements org.apache.flink.streaming.api.functions.source.SourceFunction<Long> {
        @Override
        public void run(SourceContext<Long> context) {}

        @Override
        public void cancel() {}
    }
}
