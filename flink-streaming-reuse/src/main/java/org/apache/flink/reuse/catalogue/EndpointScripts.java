package org.apache.flink.reuse.catalogue;

import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.connector.sink2.CommittingSinkWriter;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.StatefulSinkWriter;
import org.apache.flink.api.connector.sink2.SupportsCommitter;
import org.apache.flink.api.connector.sink2.SupportsWriterState;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.connector.datagen.functions.FromElementsGeneratorFunction;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.connector.datagen.source.GeneratorFunction;
import org.apache.flink.reuse.analysis.Script;
import org.apache.flink.reuse.analysis.Unprovable;
import org.apache.flink.streaming.api.graph.StreamConfig;
import org.apache.flink.streaming.api.operators.AbstractUdfStreamOperator;
import org.apache.flink.streaming.api.operators.SourceOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamSink;
import org.apache.flink.streaming.api.operators.collect.CollectSinkOperatorFactory;
import org.apache.flink.streaming.runtime.operators.sink.CommitterOperatorFactory;
import org.apache.flink.streaming.runtime.operators.sink.SinkWriterOperatorFactory;

import org.slf4j.Logger;

import javax.annotation.Nullable;

import static org.apache.flink.reuse.catalogue.OperatorScripts.emitWithWatermarks;
import static org.apache.flink.reuse.catalogue.OperatorScripts.erased;
import static org.apache.flink.reuse.catalogue.OperatorScripts.unknown;

/** The scripts of the sources and sinks. */
final class EndpointScripts {
    private EndpointScripts() {}

    @Nullable
    static Script of(StreamOperatorFactory<?> factory, StreamConfig config, ClassLoader loader)
            throws ReflectiveOperationException {
        if (factory.getClass() == SourceOperatorFactory.class) {
            return source(factory);
        }
        if (factory.getClass() == SinkWriterOperatorFactory.class) {
            return sink(erased(PrivateFields.read(factory, "sink")));
        }
        if (factory.getClass() == CommitterOperatorFactory.class) {
            Object sink = PrivateFields.read(factory, "sink");
            // Their committers call none of the user's code.
            if (Connector.KAFKA_SINK.describes(sink) || Connector.FILE_SINK.describes(sink)) {
                return (committable, none) -> {
                    Script.escape(committable);
                    Script.emit(Script.unknown());
                };
            }
        }
        if (factory.getClass() == CollectSinkOperatorFactory.class) {
            Object function = ((CollectSinkOperatorFactory<?>) factory).getUserFunction();
            // It serializes at once, and the edge's own serializer is known only to read.
            if (PrivateFields.read(function, "serializer")
                    .equals(config.getTypeSerializerIn(0, loader))) {
                return (in, none) -> {};
            }
        }
        return null;
    }

    /** The script of a source or sink function whose bytecode would show too little, or null. */
    @Nullable
    @SuppressWarnings("deprecation")
    static Script ofFunction(AbstractUdfStreamOperator<?, ?> operator)
            throws ReflectiveOperationException {
        Object function = operator.getUserFunction();
        if (operator.getClass() == org.apache.flink.streaming.api.operators.StreamSource.class) {
            return Connector.KAFKA_CONSUMER.describes(function)
                    ? KafkaSources.consumer(function)
                    : null;
        }
        if (operator.getClass() != StreamSink.class) {
            return null;
        }
        JdbcSinks.refuse(function);
        if (Connector.KAFKA_PRODUCER.describes(function)) {
            return KafkaSinks.producer(function);
        }
        return Connector.hasClass(function, FileScripts.OLD_SINK)
                ? FileScripts.sink(function)
                : null;
    }

    /** The function of a datagen source; null for any other source. */
    @Nullable
    static Object generatorOf(StreamOperatorFactory<?> factory)
            throws ReflectiveOperationException {
        Object source = PrivateFields.read(factory, "source");
        return source.getClass() == DataGeneratorSource.class
                ? PrivateFields.read(source, "generatorFunction")
                : null;
    }

    /** Whether the function deserializes each record that it emits, and then forgets it. */
    @SuppressWarnings("deprecation")
    static boolean emitsGivenElements(@Nullable Object function) {
        return function != null
                && (function.getClass() == FromElementsGeneratorFunction.class
                        || function.getClass()
                                == org.apache.flink.streaming.api.functions.source
                                        .FromElementsFunction.class);
    }

    /** In a script: a log statement, whose level can change at any time. */
    static void mayLog(Object record) {
        ((Logger) Script.unknown()).debug("{}", record);
    }

    private static Script source(StreamOperatorFactory<?> factory)
            throws ReflectiveOperationException {
        WatermarkStrategy<Object> strategy =
                erased(PrivateFields.read(factory, "watermarkStrategy"));
        Object source = PrivateFields.read(factory, "source");
        if (Connector.KAFKA_SOURCE.describes(source)) {
            return KafkaSources.source(source, strategy);
        }
        if (Connector.FILE_SOURCE.describes(source)) {
            return FileScripts.source(source, strategy);
        }
        GeneratorFunction<Long, Object> generator = erased(generatorOf(factory));
        if (generator == null) {
            throw Unprovable.noScriptFor(source);
        }
        if (emitsGivenElements(generator)) {
            return (element, none) -> emitWithWatermarks(element, strategy);
        }
        return (a, b) -> {
            generator.open(unknown());
            generator.close();
            emitWithWatermarks(generator.map(0L), strategy);
        };
    }

    private static Script sink(Sink<Object> sink) throws ReflectiveOperationException {
        if (Connector.KAFKA_SINK.describes(sink)) {
            return KafkaSinks.sink(sink);
        }
        if (Connector.FILE_SINK.describes(sink)) {
            return FileScripts.sink(sink);
        }
        JdbcSinks.refuse(sink);
        return (in, none) -> {
            Object[] writers = new Object[1];
            Script.keep(writers);
            Script.betweenRecords((a, b) -> manageWriter(sink, writers));
            SinkWriter<Object> writer = erased(writers[0]);
            writer.write(in, unknown());
        };
    }

    /** A cast lets only the sinks and writers through that have the interface. */
    private static void manageWriter(Sink<Object> sink, Object[] writers) throws Exception {
        WriterInitContext context = unknown();
        writers[0] = sink.createWriter(context);
        writers[0] = ((SupportsWriterState<?, ?>) sink).restoreWriter(context, unknown());
        Script.escape(((SupportsWriterState<?, ?>) sink).getWriterStateSerializer());
        Script.escape(
                ((SupportsWriterState.WithCompatibleState) sink).getCompatibleWriterStateNames());
        Script.escape(((SupportsCommitter<?>) sink).getCommittableSerializer());
        SinkWriter<?> writer = (SinkWriter<?>) writers[0];
        writer.writeWatermark(unknown());
        writer.flush(false);
        Script.escape(((StatefulSinkWriter<?, ?>) writer).snapshotState(0));
        Script.escape(((CommittingSinkWriter<?, ?>) writer).prepareCommit());
        Script.emit(Script.unknown());
        writer.close();
    }
}
