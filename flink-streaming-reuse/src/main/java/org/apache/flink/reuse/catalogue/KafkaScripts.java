package org.apache.flink.reuse.catalogue;

import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.reuse.analysis.MethodRef;
import org.apache.flink.reuse.analysis.Script;
import org.apache.flink.util.Collector;

import javax.annotation.Nullable;

import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import static org.apache.flink.reuse.catalogue.EndpointScripts.mayLog;
import static org.apache.flink.reuse.catalogue.OperatorScripts.emitWithWatermarks;
import static org.apache.flink.reuse.catalogue.OperatorScripts.erased;
import static org.apache.flink.reuse.catalogue.OperatorScripts.unknown;

/**
 * The scripts of KafkaSource and KafkaSink. They end at the record schema. The connector's own
 * schemas, which call the user's selectors and partitioner, are analysed like a user's.
 */
final class KafkaScripts {
    private static final String DESERIALIZERS = "kafka.source.reader.deserializer.";
    private static final String BUILDER = "kafka.sink.KafkaRecordSerializationSchemaBuilder$";
    private static final String BUILT_SCHEMA = BUILDER + "KafkaRecordSerializationSchemaWrapper";
    private static final String CLIENT = "org.apache.kafka.common.";

    private KafkaScripts() {}

    /** The schema runs on the task's thread. Nothing is assumed of the message that it is given. */
    static Script source(Object source, WatermarkStrategy<Object> strategy)
            throws ReflectiveOperationException {
        Connector.KAFKA_SOURCE.requireKnownRelease(source);
        Object schema = PrivateFields.read(source, "deserializationSchema");
        Object[] handedToClient = {
            ((Properties) PrivateFields.read(source, "props")).values().toArray(),
            PrivateFields.read(source, "rackIdSupplier")
        };
        Script reading =
                Connector.hasClass(schema, DESERIALIZERS + "KafkaValueOnlyDeserializerWrapper")
                        ? readWithClass(schema, strategy)
                        : readWithSchema(source, schema, strategy);
        return (a, b) -> {
            Script.escape(handedToClient);
            reading.run(a, b);
        };
    }

    private static Script readWithSchema(
            Object source, Object schema, WatermarkStrategy<Object> strategy)
            throws ClassNotFoundException {
        Class<?> type =
                Connector.classOf(source, DESERIALIZERS + "KafkaRecordDeserializationSchema");
        MethodRef open = MethodRef.to(type, "open", 1);
        MethodRef deserialize = MethodRef.to(type, "deserialize", 2);
        return (a, b) -> {
            open.call(schema, unknown());
            deserialize.call(schema, unknown(), new SourceCollector(strategy));
        };
    }

    private static Script readWithClass(Object wrapper, WatermarkStrategy<Object> strategy)
            throws ReflectiveOperationException {
        NamedClass deserializer =
                new NamedClass(wrapper, "deserializerClass", "Deserializer", "deserialize");
        return (a, b) -> {
            deserializer.open();
            Object record = deserializer.convert(unknown(), unknown());
            mayLog(record);
            emitWithWatermarks(record, strategy);
        };
    }

    static Script sink(Object sink) throws ReflectiveOperationException {
        Connector.KAFKA_SINK.requireKnownRelease(sink);
        Object schema = withoutReflection(PrivateFields.read(sink, "recordSerializer"));
        Class<?> type = Connector.classOf(sink, "kafka.sink.KafkaRecordSerializationSchema");
        MethodRef open = MethodRef.to(type, "open", 2);
        MethodRef serialize = MethodRef.to(type, "serialize", 3);
        Properties settings = (Properties) PrivateFields.read(sink, "kafkaProducerConfig");
        Object[] handedToClient = settings.values().toArray();
        Script send =
                showsMessagesToPlugIns(settings)
                        ? (message, none) ->
                                ((Consumer<?>) Script.unknown()).accept(erased(message))
                        : sendUnseen(sink);
        return (in, none) -> {
            send.run(serialize.call(schema, in, unknown(), unknown()), null);
            // Last, or the record would count as needed after a committable was emitted.
            Script.betweenRecords(
                    (a, b) -> {
                        Script.escape(handedToClient);
                        open.call(schema, unknown(), unknown());
                        Script.emit(Script.unknown());
                    });
        };
    }

    /** The producer reads a message and may keep it. A user's message or header runs code then. */
    private static Script sendUnseen(Object sink) throws ClassNotFoundException {
        ClassLoader loader = sink.getClass().getClassLoader();
        Class<?> type =
                Class.forName("org.apache.kafka.clients.producer.ProducerRecord", false, loader);
        Class<?> headerType = Class.forName(CLIENT + "header.Header", false, loader);
        List<MethodRef> parts = getters(type, "topic", "partition", "timestamp", "key", "value");
        List<MethodRef> headerParts = getters(headerType, "key", "value");
        MethodRef headers = MethodRef.to(type, "headers", 0);
        return (message, none) -> {
            Script.keep(message);
            parts.forEach(part -> Script.keep(part.call(message)));
            for (Object header : (Iterable<?>) headers.call(message)) {
                headerParts.forEach(part -> Script.keep(part.call(header)));
            }
        };
    }

    private static List<MethodRef> getters(Class<?> type, String... names) {
        return Stream.of(names)
                .map(name -> MethodRef.to(type, name, 0))
                .collect(Collectors.toList());
    }

    private static boolean showsMessagesToPlugIns(Properties settings) {
        String plain = CLIENT + "serialization.ByteArraySerializer";
        return Stream.of("interceptor.classes", "partitioner.class").anyMatch(settings::containsKey)
                || !plain.equals(settings.get("key.serializer"))
                || !plain.equals(settings.get("value.serializer"));
    }

    /** Whether the sink's schema looks topics up in a map whose keys are recent records. */
    static boolean mayCacheTopics(Object sink) throws ReflectiveOperationException {
        Object schema = PrivateFields.read(sink, "recordSerializer");
        return Connector.hasClass(schema, BUILT_SCHEMA)
                && Connector.hasClass(
                        PrivateFields.read(schema, "topicSelector"),
                        BUILDER + "CachingTopicSelector");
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
        return schema != null && Connector.hasClass(schema, "kafka.sink.KafkaSerializerWrapper")
                ? new NamedSerializer(schema)
                : schema;
    }

    /** In a script: the collector of a source. */
    private static final class SourceCollector implements Collector<Object> {
        private final WatermarkStrategy<Object> strategy;

        /** If this collector reaches unknown code then so does the emitter, which is noticed. */
        @SuppressWarnings("UnusedVariable")
        private final Object emitter = Script.emitter();

        SourceCollector(WatermarkStrategy<Object> strategy) {
            this.strategy = strategy;
        }

        @Override
        public void collect(Object record) {
            emitWithWatermarks(record, strategy);
        }

        @Override
        public void close() {}
    }

    /** In a script: a Serializer or Deserializer of Kafka's, which the connector instantiates. */
    private static final class NamedClass implements Serializable {
        private static final long serialVersionUID = 1L;

        private final MethodRef create;
        private final MethodRef configure;
        private final MethodRef configureIfConfigurable;
        private final MethodRef convert;
        private transient Object instance;

        NamedClass(Object wrapper, String field, String kind, String method)
                throws ReflectiveOperationException {
            // The wrapper looks the class up again, by name.
            ClassLoader loader = wrapper.getClass().getClassLoader();
            String name = ((Class<?>) PrivateFields.read(wrapper, field)).getName();
            Class<?> type = Class.forName(CLIENT + "serialization." + kind, false, loader);
            create = MethodRef.toConstructor(Class.forName(name, false, loader));
            configure = MethodRef.to(type, "configure", 2);
            configureIfConfigurable =
                    MethodRef.to(
                            Class.forName(CLIENT + "Configurable", false, loader), "configure", 1);
            convert = MethodRef.to(type, method, 2);
        }

        void open() {
            instance = create.call();
            configure.call(instance, unknown(), null);
            configureIfConfigurable.call(instance, unknown());
        }

        Object convert(Object topic, Object data) {
            return convert.call(instance, topic, data);
        }
    }

    /** In a script: KafkaSerializerWrapper. */
    private static final class NamedSerializer implements SerializationSchema<Object> {
        private static final long serialVersionUID = 1L;

        private final NamedClass serializer;
        private final Function<Object, String> topicSelector;

        NamedSerializer(Object wrapper) throws ReflectiveOperationException {
            serializer = new NamedClass(wrapper, "serializerClass", "Serializer", "serialize");
            topicSelector = erased(PrivateFields.read(wrapper, "topicSelector"));
        }

        @Override
        public void open(InitializationContext context) {
            serializer.open();
        }

        @Override
        public byte[] serialize(Object record) {
            return (byte[]) serializer.convert(topicSelector.apply(record), record);
        }
    }
}
