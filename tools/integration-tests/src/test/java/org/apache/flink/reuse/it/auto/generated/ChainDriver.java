package org.apache.flink.reuse.it.auto.generated;

import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.reuse.plan.ChainPlan;
import org.apache.flink.runtime.checkpoint.SubTaskInitializationMetricsBuilder;
import org.apache.flink.runtime.execution.Environment;
import org.apache.flink.runtime.io.network.api.writer.NonRecordWriter;
import org.apache.flink.streaming.api.graph.StreamConfig;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.tasks.RegularOperatorChain;
import org.apache.flink.streaming.runtime.tasks.StreamTask;
import org.apache.flink.util.function.ThrowingRunnable;

import org.apache.commons.lang3.exception.ExceptionUtils;

/** A task that plans, wires and runs one chain after another, on the caller's thread. */
final class ChainDriver extends StreamTask<Object, OneInputStreamOperator<Long, Object>> {
    /** One id for all, since the edges of a job share their classes. */
    static final JobID JOB = new JobID();

    private static final int RECORDS = 5;

    /** What the functions saw, and the plan under which they ran. */
    record Run(String trace, ChainPlan plan) {}

    private final ExecutionConfig settings = new ExecutionConfig().setAutoWatermarkInterval(0);
    private StreamConfig current;

    ChainDriver(Environment environment) throws Exception {
        super(environment);
    }

    Run run(RandomChain chain, ObjectReuseMode mode) throws Exception {
        current = chain.config;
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
}
