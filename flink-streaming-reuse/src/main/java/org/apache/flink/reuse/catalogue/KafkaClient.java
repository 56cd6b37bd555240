package org.apache.flink.reuse.catalogue;

import org.apache.flink.reuse.analysis.MethodRef;
import org.apache.flink.reuse.analysis.Script;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import static org.apache.flink.reuse.catalogue.OperatorScripts.erased;
import static org.apache.flink.reuse.catalogue.OperatorScripts.unknown;

/**
 * Scripts for the kafka-clients that a connector uses, which its SQL jar has under another name.
 */
final class KafkaClient {
    private static final String MESSAGE = "clients.producer.ProducerRecord";

    private final ClassLoader loader;
    private final String prefix;

    KafkaClient(Object connector) throws ReflectiveOperationException {
        Class<?> schema =
                Connector.classOf(connector, Connector.OLD_KAFKA + "KafkaSerializationSchema");
        Class<?> message = schema.getMethod("serialize", Object.class, Long.class).getReturnType();
        loader = connector.getClass().getClassLoader();
        prefix = message.getName().replace(MESSAGE, "");
    }

    private Class<?> classOf(String name) throws ClassNotFoundException {
        return Class.forName(prefix + name, false, loader);
    }

    /** A script that hands over the settings' values, which may be any objects. */
    static Script configuring(Object settings) {
        Object[] values = ((Map<?, ?>) settings).values().toArray();
        return (a, b) -> Script.escape(values);
    }

    /** A script that gives its first argument to a producer with these settings. */
    Script sending(Properties settings) throws ClassNotFoundException {
        if (showsMessagesToPlugIns(settings)) {
            return (message, none) -> showToPlugIn(message);
        }
        // A user's subclass of a message or a header runs code when it is read.
        List<MethodRef> parts = getters(MESSAGE, "topic", "partition", "timestamp", "key", "value");
        List<MethodRef> headerParts = getters("common.header.Header", "key", "value");
        MethodRef headers = MethodRef.to(classOf(MESSAGE), "headers", 0);
        return (message, none) -> {
            Script.keep(message);
            parts.forEach(part -> Script.keep(part.call(message)));
            for (Object header : (Iterable<?>) headers.call(message)) {
                headerParts.forEach(part -> Script.keep(part.call(header)));
            }
        };
    }

    /** Like {@link #sending}, for the key or the value of a message that the connector makes. */
    Script sendingArray(Properties settings) {
        return showsMessagesToPlugIns(settings)
                ? (array, none) -> showToPlugIn(array)
                : (array, none) -> Script.keep(array);
    }

    private static void showToPlugIn(Object message) {
        ((Consumer<?>) Script.unknown()).accept(erased(message));
    }

    private List<MethodRef> getters(String owner, String... names) throws ClassNotFoundException {
        Class<?> type = classOf(owner);
        return Stream.of(names)
                .map(name -> MethodRef.to(type, name, 0))
                .collect(Collectors.toList());
    }

    private boolean showsMessagesToPlugIns(Properties settings) {
        String plain = prefix + "common.serialization.ByteArraySerializer";
        return Stream.of("interceptor.classes", "partitioner.class")
                        .anyMatch(
                                key ->
                                        settings.containsKey(key)
                                                || settings.getProperty(key) != null)
                || !plain.equals(settings.get("key.serializer"))
                || !plain.equals(settings.get("value.serializer"));
    }

    /** In a script: a Serializer or Deserializer of Kafka's, which the connector instantiates. */
    static final class NamedClass implements Serializable {
        private static final long serialVersionUID = 1L;

        private final MethodRef create;
        private final MethodRef configure;
        private final MethodRef configureIfConfigurable;
        private final MethodRef convert;
        private final Script settings;
        private transient Object instance;

        NamedClass(Object wrapper, String field, String kind, String method)
                throws ReflectiveOperationException {
            KafkaClient client = new KafkaClient(wrapper);
            // The wrapper looks the class up again, by name.
            String name = ((Class<?>) PrivateFields.read(wrapper, field)).getName();
            Class<?> type = client.classOf("common.serialization." + kind);
            create = MethodRef.toConstructor(Class.forName(name, false, client.loader));
            configure = MethodRef.to(type, "configure", 2);
            configureIfConfigurable =
                    MethodRef.to(client.classOf("common.Configurable"), "configure", 1);
            convert = MethodRef.to(type, method, 2);
            settings = configuring(PrivateFields.read(wrapper, "config"));
        }

        void open() throws Exception {
            instance = create.call();
            settings.run(null, null);
            configure.call(instance, unknown(), null);
            configureIfConfigurable.call(instance, unknown());
        }

        Object convert(Object topic, Object data) {
            return convert.call(instance, topic, data);
        }
    }
}
