package org.apache.flink.reuse.catalogue;

import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.reuse.analysis.MethodRef;
import org.apache.flink.reuse.analysis.Script;
import org.apache.flink.reuse.analysis.Unprovable;
import org.apache.flink.util.Collector;

import static org.apache.flink.reuse.catalogue.Connector.KAFKA;
import static org.apache.flink.reuse.catalogue.Connector.OLD_KAFKA;
import static org.apache.flink.reuse.catalogue.EndpointScripts.mayLog;
import static org.apache.flink.reuse.catalogue.OperatorScripts.emitWithWatermarks;
import static org.apache.flink.reuse.catalogue.OperatorScripts.unknown;

/**
 * The scripts of KafkaSource and FlinkKafkaConsumer. They end at the record schema: the connector's
 * own schemas are analysed like a user's. Nothing is assumed of the message that a schema is given.
 */
final class KafkaSources {
    private static final String DESERIALIZERS = KAFKA + "source.reader.deserializer.";

    private KafkaSources() {}

    static Script source(Object source, WatermarkStrategy<Object> strategy)
            throws ReflectiveOperationException {
        Object schema = PrivateFields.read(source, "deserializationSchema");
        Script settings = KafkaClient.configuring(PrivateFields.read(source, "props"));
        Object rack = PrivateFields.read(source, "rackIdSupplier");
        Script emit = (record, none) -> emitWithWatermarks(record, strategy);
        Class<?> type =
                Connector.classOf(source, DESERIALIZERS + "KafkaRecordDeserializationSchema");
        Script reading =
                Connector.hasClass(schema, DESERIALIZERS + "KafkaValueOnlyDeserializerWrapper")
                        ? readWithClass(schema, emit)
                        : readWithSchema(type, schema, emit);
        return (a, b) -> {
            settings.run(null, null);
            Script.escape(rack);
            reading.run(null, null);
        };
    }

    /**
     * It emits a message's records after the schema has returned. That changes no verdict, since a
     * record is only lent if the schema can reach it after collecting it.
     */
    static Script consumer(Object consumer) throws ReflectiveOperationException {
        if (PrivateFields.read(consumer, "watermarkStrategy") != null) {
            throw new Unprovable("it holds a watermark strategy as bytes");
        }
        Object schema = PrivateFields.read(consumer, "deserializer");
        Script settings = KafkaClient.configuring(PrivateFields.read(consumer, "properties"));
        Class<?> type = Connector.classOf(consumer, OLD_KAFKA + "KafkaDeserializationSchema");
        MethodRef isEnd = MethodRef.to(type, "isEndOfStream", 1);
        Script reading =
                readWithSchema(
                        type,
                        schema,
                        (record, none) -> {
                            isEnd.call(schema, record);
                            Script.emit(record);
                        });
        return (a, b) -> {
            settings.run(null, null);
            reading.run(null, null);
        };
    }

    private static Script readWithSchema(Class<?> type, Object schema, Script emit) {
        MethodRef open = MethodRef.to(type, "open", 1);
        MethodRef deserialize = MethodRef.to(type, "deserialize", 2);
        return (a, b) -> {
            open.call(schema, unknown());
            deserialize.call(schema, unknown(), new SourceCollector(emit));
        };
    }

    private static Script readWithClass(Object wrapper, Script emit)
            throws ReflectiveOperationException {
        KafkaClient.NamedClass deserializer =
                new KafkaClient.NamedClass(
                        wrapper, "deserializerClass", "Deserializer", "deserialize");
        return (a, b) -> {
            deserializer.open();
            Object record = deserializer.convert(unknown(), unknown());
            mayLog(record);
            emit.run(record, null);
        };
    }

    /** In a script: the collector of a source. */
    private static final class SourceCollector implements Collector<Object> {
        private final Script emit;

        /** If this collector reaches unknown code then so does the emitter, which is noticed. */
        @SuppressWarnings("UnusedVariable")
        private final Object emitter = Script.emitter();

        SourceCollector(Script emit) {
            this.emit = emit;
        }

        @Override
        public void collect(Object record) {
            try {
                emit.run(record, null);
            } catch (Exception e) {
                throw (RuntimeException) e;
            }
        }

        @Override
        public void close() {}
    }
}
