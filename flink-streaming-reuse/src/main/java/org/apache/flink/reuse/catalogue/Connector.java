package org.apache.flink.reuse.catalogue;

import org.apache.flink.reuse.analysis.Fingerprint;
import org.apache.flink.reuse.analysis.Unprovable;

import org.apache.commons.lang3.ClassUtils;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The sources and sinks that come with a job and have a script, with the fingerprints of the
 * releases from whose source it was written. The first class is the connector itself; the others
 * are those that the script stands for. Class names leave out {@code org.apache.flink.}
 */
final class Connector {
    static final String KAFKA = "connector.kafka.";
    static final String OLD_KAFKA = "streaming.connectors.kafka.";
    static final String FILE = "connector.file.";

    private static final String FLINK = "org.apache.flink.";

    /** What flink-sql-connector-kafka puts in front of the names of Kafka's classes. */
    private static final String SHADING = FLINK + "kafka.shaded.";

    /** flink-connector-kafka 3.2.0, 3.3.0 and 3.4.0, as are the next four. */
    static final Connector KAFKA_SOURCE =
            new Connector(
                    Arrays.asList("bc754ab8eb214247", "d2d9d2c6d6dcc479", "058f90055e9a698c"),
                    KAFKA + "source.",
                    "KafkaSource",
                    "reader.KafkaSourceReader",
                    "reader.KafkaRecordEmitter",
                    "reader.deserializer.KafkaValueOnlyDeserializerWrapper");

    static final Connector KAFKA_SINK =
            new Connector(
                    Arrays.asList("4077aab1bb41e8c5", "cf48d89477e01853", "e757f4aa2928a244"),
                    KAFKA + "sink.",
                    "KafkaSink",
                    "KafkaWriter",
                    "KafkaSerializerWrapper",
                    "KafkaRecordSerializationSchemaBuilder");

    static final Connector KAFKA_TABLE_SCHEMA =
            new Connector(
                    Arrays.asList("5a05f9b8e4e658b6", "d7f22beae2bc4df8", "f03443dfb5cb9495"),
                    OLD_KAFKA,
                    "table.DynamicKafkaRecordSerializationSchema",
                    "partitioner.FlinkFixedPartitioner");

    static final Connector KAFKA_CONSUMER =
            new Connector(
                    Arrays.asList("e85baa5049e1155e", "25b314fb67edbff8", "55ab73accddd27fa"),
                    OLD_KAFKA,
                    "FlinkKafkaConsumer",
                    "FlinkKafkaConsumerBase",
                    "internals.KafkaFetcher",
                    "internals.AbstractFetcher",
                    "internals.KafkaTopicPartitionState");

    static final Connector KAFKA_PRODUCER =
            new Connector(
                    Arrays.asList("fb6e09ab46ad2052", "b5c8f5fc786d9aa8", "0300ca15db6ee14f"),
                    OLD_KAFKA,
                    "FlinkKafkaProducer");

    /** flink-connector-files 1.20.0, 1.20.1, 1.20.3 and 1.20.5, which do not differ here. */
    static final Connector FILE_SOURCE =
            new Connector(
                    Arrays.asList("f563cdeb65f9b8d8"),
                    FILE + "src.",
                    "FileSource",
                    "AbstractFileSource",
                    "impl.FileSourceReader",
                    "impl.FileSourceSplitReader",
                    "impl.FileSourceRecordEmitter",
                    "impl.FileRecords",
                    "impl.StreamFormatAdapter",
                    "util.IteratorResultIterator");

    static final Connector FILE_SINK =
            new Connector(
                    Arrays.asList("3e828266e5b3567d"),
                    FILE + "sink.",
                    "FileSink",
                    "writer.FileWriter",
                    "writer.FileWriterBucket",
                    "writer.DefaultFileWriterBucketFactory");

    private final List<String> fingerprints;
    private final List<String> classes;

    private Connector(List<String> fingerprints, String prefix, String... classes) {
        this.fingerprints = fingerprints;
        this.classes =
                Arrays.stream(classes)
                        .map(name -> FLINK + prefix + name)
                        .collect(Collectors.toList());
    }

    /**
     * Whether the object is of exactly this connector's class.
     *
     * @throws Unprovable for another release, which may treat records in another way
     */
    boolean describes(Object sourceOrSink) {
        if (!sourceOrSink.getClass().getName().equals(classes.get(0))) {
            return false;
        }
        String fingerprint = Fingerprint.of(sourceOrSink.getClass(), classes, SHADING);
        if (!fingerprints.contains(fingerprint)) {
            throw new Unprovable(
                    "this release of "
                            + Owners.shortName(classes.get(0))
                            + " is not known (fingerprint "
                            + fingerprint
                            + ")");
        }
        return true;
    }

    static boolean hasClass(Object object, String name) {
        return object.getClass().getName().equals(FLINK + name);
    }

    static boolean extendsClass(Object object, String name) {
        return hasClass(object, name)
                || ClassUtils.getAllSuperclasses(object.getClass()).stream()
                        .anyMatch(type -> type.getName().equals(FLINK + name));
    }

    /** A class of a connector, as the given part of it sees it. */
    static Class<?> classOf(Object part, String name) throws ClassNotFoundException {
        return Class.forName(FLINK + name, false, part.getClass().getClassLoader());
    }
}
