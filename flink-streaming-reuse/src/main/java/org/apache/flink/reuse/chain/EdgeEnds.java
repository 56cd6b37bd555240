package org.apache.flink.reuse.chain;

import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.groups.OperatorMetricGroup;
import org.apache.flink.streaming.api.operators.Input;
import org.apache.flink.streaming.api.operators.Output;

import javax.annotation.Nullable;

/** The running objects that an edge connects. */
public final class EdgeEnds<T> {
    /** The producer's count of records out, unless another of its edges keeps it. */
    @Nullable public final Counter producerRecordsOut;

    public final Input<T> consumer;
    public final OperatorMetricGroup consumerMetrics;

    /** What the consumer emits to. Null for an input of the task's head, which is never fused. */
    @Nullable public final Output<?> consumerOutput;

    public EdgeEnds(
            @Nullable Counter producerRecordsOut,
            Input<T> consumer,
            OperatorMetricGroup consumerMetrics,
            @Nullable Output<?> consumerOutput) {
        this.producerRecordsOut = producerRecordsOut;
        this.consumer = consumer;
        this.consumerMetrics = consumerMetrics;
        this.consumerOutput = consumerOutput;
    }
}
