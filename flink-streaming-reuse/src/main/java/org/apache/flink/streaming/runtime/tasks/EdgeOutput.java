package org.apache.flink.streaming.runtime.tasks;

import org.apache.flink.annotation.Internal;
import org.apache.flink.reuse.chain.EdgeEnds;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.OutputTag;

import java.util.function.UnaryOperator;

/**
 * Opens Flink's package-private chain outputs to the planned edges. A subclass decides how a record
 * crosses; watermarks, idleness and latency markers stay Flink's business.
 */
@Internal
public abstract class EdgeOutput<T> extends ChainingOutput<T> {

    protected EdgeOutput(EdgeEnds<T> ends) {
        super(ends.consumer, ends.producerRecordsOut, ends.consumerMetrics, null);
    }

    /** An edge for one side output. It always renews the envelope. */
    public static <T> WatermarkGaugeExposingOutput<StreamRecord<T>> forSideOutput(
            EdgeEnds<T> ends, OutputTag<T> tag, UnaryOperator<T> copier) {
        return new CopyingChainingOutput<>(
                ends.consumer, copier, ends.producerRecordsOut, ends.consumerMetrics, tag);
    }

    @Override
    public abstract void collect(StreamRecord<T> record);
}
