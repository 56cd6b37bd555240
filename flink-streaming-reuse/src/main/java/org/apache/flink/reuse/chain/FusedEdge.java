package org.apache.flink.reuse.chain;

import org.apache.flink.api.common.eventtime.TimestampAssigner;
import org.apache.flink.api.common.functions.FilterFunction;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.streaming.api.operators.AbstractUdfStreamOperator;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.api.operators.ProcessOperator;
import org.apache.flink.streaming.api.operators.TimestampedCollector;
import org.apache.flink.streaming.runtime.io.RecordProcessorUtils;
import org.apache.flink.streaming.runtime.operators.TimestampsAndWatermarksOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.tasks.EdgeOutput;
import org.apache.flink.streaming.runtime.tasks.ExceptionInChainedOperatorException;
import org.apache.flink.util.function.ThrowingConsumer;

import javax.annotation.Nullable;

import java.util.function.UnaryOperator;

/**
 * The template of a chained edge's Output. {@link EdgeClassLoader} defines it anew for each edge,
 * where the JIT folds the constants below and keeps one branch. A clone is in a package of its own
 * at run time, so it can use only public and inherited members of other classes.
 */
@SuppressWarnings("unchecked") // Generic code sees the records of every edge as Objects.
public final class FusedEdge extends EdgeOutput<Object> {
    private static final EdgeShape SHAPE = EdgeShape.of(FusedEdge.class);
    private static final Fusion FUSION = SHAPE.fusion;
    private static final boolean MAY_COPY = SHAPE.mayCopy;
    private static final boolean RENEWS_ENVELOPE = SHAPE.renewsEnvelope;
    private static final boolean COLLECTOR_REUSES_ENVELOPE = SHAPE.collectorReusesEnvelope;

    private final UnaryOperator<Object> copier;

    // Each field is null in the shapes that do not read it.
    @Nullable private final Object function;
    @Nullable private final Output<StreamRecord<Object>> next;
    @Nullable private final EdgeCollector collector;
    @Nullable private final ThrowingConsumer<StreamRecord<Object>, Exception> operator;

    public FusedEdge(EdgeEnds<Object> ends, UnaryOperator<Object> copier) {
        super(ends);
        this.copier = copier;
        this.function =
                FUSION == Fusion.NONE || FUSION == Fusion.TIMESTAMPS
                        ? null
                        : ((AbstractUdfStreamOperator<?, ?>) input).getUserFunction();
        this.next = (Output<StreamRecord<Object>>) ends.consumerOutput;
        this.collector =
                FUSION == Fusion.FLAT_MAP || FUSION == Fusion.PROCESS
                        ? new EdgeCollector(next)
                        : null;
        // Not the inherited processor: its call site is shared by all edges.
        this.operator =
                FUSION == Fusion.NONE ? RecordProcessorUtils.getRecordProcessor(input) : null;
    }

    /** One method for the common steps, since the JIT inlines only 9 to 15 calls deep. */
    @Override
    public void collect(StreamRecord<Object> record) {
        try {
            numRecordsOut.inc();
            numRecordsIn.inc();
            Object value = MAY_COPY ? copier.apply(record.getValue()) : record.getValue();
            if (FUSION == Fusion.MAP) {
                Object result = ((MapFunction<Object, Object>) function).map(value);
                next.collect(RENEWS_ENVELOPE ? record.copy(result) : record.replace(result));
            } else if (FUSION == Fusion.FILTER) {
                if (((FilterFunction<Object>) function).filter(value)) {
                    next.collect(envelope(record, value));
                }
            } else if (FUSION == Fusion.FLAT_MAP) {
                collector.setTimestamp(record);
                ((FlatMapFunction<Object, Object>) function).flatMap(value, collector);
            } else if (FUSION == Fusion.PROCESS) {
                process(envelope(record, value));
            } else if (FUSION == Fusion.TIMESTAMPS) {
                assignTimestamp(envelope(record, value));
            } else {
                operator.accept(envelope(record, value));
            }
        } catch (Exception e) {
            throw new ExceptionInChainedOperatorException(e);
        }
    }

    private static StreamRecord<Object> envelope(StreamRecord<Object> record, Object value) {
        return RENEWS_ENVELOPE ? record.copy(value) : record;
    }

    private void process(StreamRecord<Object> record) throws Exception {
        ProcessOperator<Object, Object> owner = (ProcessOperator<Object, Object>) input;
        collector.setTimestamp(record);
        ((ProcessFunction<Object, Object>) function)
                .processElement(record.getValue(), owner.contextAt(record), collector);
        owner.contextAt(null);
    }

    private void assignTimestamp(StreamRecord<Object> record) {
        TimestampsAndWatermarksOperator<Object> owner =
                (TimestampsAndWatermarksOperator<Object>) input;
        Object event = record.getValue();
        long previous =
                record.hasTimestamp() ? record.getTimestamp() : TimestampAssigner.NO_TIMESTAMP;
        long timestamp = owner.getTimestampAssigner().extractTimestamp(event, previous);
        record.setTimestamp(timestamp);
        next.collect(record);
        owner.getWatermarkGenerator().onEvent(event, timestamp, owner.getWatermarkOutput());
    }

    /** Gives a function's {@code out.collect} a call site of this edge's own. */
    static final class EdgeCollector extends TimestampedCollector<Object> {
        private final Output<StreamRecord<Object>> next;

        EdgeCollector(Output<StreamRecord<Object>> next) {
            super(next);
            this.next = next;
        }

        @Override
        public void collect(Object value) {
            next.collect(COLLECTOR_REUSES_ENVELOPE ? reuse.replace(value) : reuse.copy(value));
        }
    }
}
