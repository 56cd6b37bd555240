package org.apache.flink.reuse.plan;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.util.OutputTag;

import javax.annotation.Nullable;

import java.util.function.Supplier;

/** Two operators of a {@link Chain}, one of which hands its records straight to the other. */
public final class ChainEdge {
    private final ChainNode producer;
    private final ChainNode consumer;
    private final int inputIndex;
    @Nullable private final OutputTag<?> outputTag;
    private final Supplier<TypeSerializer<Object>> serializerReader;

    @Nullable private TypeSerializer<Object> serializer;

    private ChainEdge(
            ChainNode producer,
            ChainNode consumer,
            int inputIndex,
            @Nullable OutputTag<?> outputTag,
            Supplier<TypeSerializer<Object>> serializerReader) {
        this.producer = producer;
        this.consumer = consumer;
        this.inputIndex = inputIndex;
        this.outputTag = outputTag;
        this.serializerReader = serializerReader;
        producer.connect(this);
    }

    static ChainEdge between(ChainNode producer, ChainNode consumer, @Nullable OutputTag<?> tag) {
        return new ChainEdge(
                producer,
                consumer,
                0,
                tag,
                () -> consumer.config().getTypeSerializerIn(0, consumer.userClassLoader()));
    }

    static ChainEdge fromChainedSource(
            ChainNode source, ChainNode head, int inputIndex, @Nullable OutputTag<?> tag) {
        return new ChainEdge(
                source,
                head,
                inputIndex,
                tag,
                () -> source.config().getTypeSerializerOut(source.userClassLoader()));
    }

    public ChainNode producer() {
        return producer;
    }

    public ChainNode consumer() {
        return consumer;
    }

    /** Which input of the consumer this is; above 0 only for a chained source. */
    public int inputIndex() {
        return inputIndex;
    }

    /** The side output that this edge carries, or null for the main output. */
    @Nullable
    public OutputTag<?> outputTag() {
        return outputTag;
    }

    /** The serializer with which stock Flink copies on this edge. */
    public TypeSerializer<Object> serializer() {
        if (serializer == null) {
            serializer = serializerReader.get();
        }
        return serializer;
    }

    @Override
    public String toString() {
        return producer
                + (outputTag == null ? "" : "[" + outputTag.getId() + "]")
                + " -> "
                + consumer;
    }
}
