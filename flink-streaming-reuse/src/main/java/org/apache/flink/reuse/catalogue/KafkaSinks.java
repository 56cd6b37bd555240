package org.apache.flink.reuse.catalogue;

import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.reuse.analysis.MethodRef;
import org.apache.flink.reuse.analysis.Script;

import javax.annotation.Nullable;

import java.lang.reflect.Constructor;
import java.util.Properties;
import java.util.function.Function;

import static org.apache.flink.reuse.catalogue.Connector.KAFKA;
import static org.apache.flink.reuse.catalogue.Connector.OLD_KAFKA;
import static org.apache.flink.reuse.catalogue.OperatorScripts.erased;
import static org.apache.flink.reuse.catalogue.OperatorScripts.unknown;

/**
 * The scripts of KafkaSink and FlinkKafkaProducer. The connector's own schemas, which call the
 * user's selectors and partitioner, are analysed like a user's.
 */
final class KafkaSinks {
    private static final String BUILDER = KAFKA + "sink.KafkaRecordSerializationSchemaBuilder$";
    private static final String BUILT_SCHEMA = BUILDER + "KafkaRecordSerializationSchemaWrapper";

    private KafkaSinks() {}

    static Script sink(Object sink) throws ReflectiveOperationException {
        Object schema = withoutReflection(PrivateFields.read(sink, "recordSerializer"));
        Class<?> type = Connector.classOf(sink, KAFKA + "sink.KafkaRecordSerializationSchema");
        MethodRef open = MethodRef.to(type, "open", 2);
        MethodRef serialize = MethodRef.to(type, "serialize", 3);
        Properties settings = (Properties) PrivateFields.read(sink, "kafkaProducerConfig");
        Script configure = KafkaClient.configuring(settings);
        Script send = new KafkaClient(sink).sending(settings);
        return (in, none) -> {
            send.run(serialize.call(schema, in, unknown(), unknown()), null);
            // Last, or the record would count as needed after a committable was emitted.
            Script.betweenRecords(
                    (a, b) -> {
                        configure.run(null, null);
                        open.call(schema, unknown(), unknown());
                        Script.emit(Script.unknown());
                    });
        };
    }

    /** It has one of two kinds of schema, and a call on the absent one does nothing. */
    static Script producer(Object producer) throws ReflectiveOperationException {
        Properties settings = (Properties) PrivateFields.read(producer, "producerConfig");
        Script configure = KafkaClient.configuring(settings);
        KafkaClient client = new KafkaClient(producer);
        Script withMessages = withMessageSchema(producer, client.sending(settings));
        Script withBytes = withKeyedSchema(producer, client.sendingArray(settings));
        return (in, none) -> {
            configure.run(null, null);
            withMessages.run(in, null);
            withBytes.run(in, null);
        };
    }

    private static Script withMessageSchema(Object producer, Script send)
            throws ReflectiveOperationException {
        Object schema = PrivateFields.read(producer, "kafkaSchema");
        Class<?> type = Connector.classOf(producer, OLD_KAFKA + "KafkaSerializationSchema");
        MethodRef open = MethodRef.to(type, "open", 1);
        MethodRef serialize = MethodRef.to(type, "serialize", 2);
        Class<?> aware = Connector.classOf(producer, OLD_KAFKA + "KafkaContextAware");
        MethodRef setSubtask = MethodRef.to(aware, "setParallelInstanceId", 1);
        MethodRef setParallelism = MethodRef.to(aware, "setNumParallelInstances", 1);
        MethodRef setPartitions = MethodRef.to(aware, "setPartitions", 1);
        MethodRef topic = MethodRef.to(aware, "getTargetTopic", 1);
        return (in, none) -> {
            Script.betweenRecords(
                    (a, b) -> {
                        setSubtask.call(schema, null);
                        setParallelism.call(schema, null);
                        open.call(schema, unknown());
                    });
            topic.call(schema, in);
            setPartitions.call(schema, unknown());
            send.run(serialize.call(schema, in, unknown()), null);
        };
    }

    private static Script withKeyedSchema(Object producer, Script send)
            throws ReflectiveOperationException {
        Object schema = PrivateFields.read(producer, "keyedSchema");
        Class<?> type =
                Connector.classOf(
                        producer, "streaming.util.serialization.KeyedSerializationSchema");
        MethodRef keyOf = MethodRef.to(type, "serializeKey", 1);
        MethodRef valueOf = MethodRef.to(type, "serializeValue", 1);
        MethodRef topicOf = MethodRef.to(type, "getTargetTopic", 1);
        Object partitioner = PrivateFields.read(producer, "flinkKafkaPartitioner");
        Class<?> partitionerType =
                Connector.classOf(producer, OLD_KAFKA + "partitioner.FlinkKafkaPartitioner");
        MethodRef open = MethodRef.to(partitionerType, "open", 2);
        MethodRef partition = MethodRef.to(partitionerType, "partition", 5);
        return (in, none) -> {
            Script.betweenRecords((a, b) -> open.call(partitioner, null, null));
            Object key = keyOf.call(schema, in);
            Object value = valueOf.call(schema, in);
            topicOf.call(schema, in);
            partition.call(partitioner, in, key, value, unknown(), unknown());
            send.run(key, null);
            send.run(value, null);
        };
    }

    /** The builder's schema once more, with stand-ins for the serializers that it only names. */
    private static Object withoutReflection(Object schema) throws ReflectiveOperationException {
        if (!Connector.hasClass(schema, BUILT_SCHEMA)) {
            return schema;
        }
        Constructor<?> constructor = schema.getClass().getDeclaredConstructors()[0];
        constructor.setAccessible(true);
        return constructor.newInstance(
                PrivateFields.read(schema, "topicSelector"),
                standIn(PrivateFields.read(schema, "valueSerializationSchema")),
                standIn(PrivateFields.read(schema, "keySerializationSchema")),
                PrivateFields.read(schema, "partitioner"),
                PrivateFields.read(schema, "headerProvider"));
    }

    @Nullable
    private static Object standIn(@Nullable Object schema) throws ReflectiveOperationException {
        return schema != null && Connector.hasClass(schema, KAFKA + "sink.KafkaSerializerWrapper")
                ? new NamedSerializer(schema)
                : schema;
    }

    /** In a script: KafkaSerializerWrapper. */
    private static final class NamedSerializer implements SerializationSchema<Object> {
        private static final long serialVersionUID = 1L;

        private final KafkaClient.NamedClass serializer;
        private final Function<Object, String> topicSelector;

        NamedSerializer(Object wrapper) throws ReflectiveOperationException {
            serializer =
                    new KafkaClient.NamedClass(
                            wrapper, "serializerClass", "Serializer", "serialize");
            topicSelector = erased(PrivateFields.read(wrapper, "topicSelector"));
        }

        @Override
        public void open(InitializationContext context) throws Exception {
            serializer.open();
        }

        @Override
        public byte[] serialize(Object record) {
            return (byte[]) serializer.convert(topicSelector.apply(record), record);
        }
    }
}
