package org.apache.flink.reuse.catalogue;

import org.apache.flink.reuse.analysis.Fingerprint;
import org.apache.flink.reuse.analysis.Unprovable;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The sources and sinks that have a script, with the releases from whose source it was written. The
 * first class is the connector itself; the others are those that the script stands for.
 */
final class Connector {
    private static final String PACKAGE = "org.apache.flink.connector.";

    /** flink-connector-kafka 3.2.0-1.19, 3.3.0-1.20 and 3.4.0-1.20. */
    static final Connector KAFKA_SOURCE =
            new Connector(
                    Arrays.asList("bc754ab8eb214247", "d2d9d2c6d6dcc479", "058f90055e9a698c"),
                    "kafka.source.KafkaSource",
                    "kafka.source.reader.KafkaSourceReader",
                    "kafka.source.reader.KafkaRecordEmitter",
                    "kafka.source.reader.deserializer.KafkaValueOnlyDeserializerWrapper");

    /** The same releases. */
    static final Connector KAFKA_SINK =
            new Connector(
                    Arrays.asList("4077aab1bb41e8c5", "cf48d89477e01853", "e757f4aa2928a244"),
                    "kafka.sink.KafkaSink",
                    "kafka.sink.KafkaWriter",
                    "kafka.sink.KafkaSerializerWrapper",
                    "kafka.sink.KafkaRecordSerializationSchemaBuilder");

    /** flink-connector-files 1.20.0, 1.20.1 and 1.20.3, which do not differ here. */
    static final Connector FILE_SOURCE =
            new Connector(
                    Arrays.asList("f563cdeb65f9b8d8"),
                    "file.src.FileSource",
                    "file.src.AbstractFileSource",
                    "file.src.impl.FileSourceReader",
                    "file.src.impl.FileSourceSplitReader",
                    "file.src.impl.FileSourceRecordEmitter",
                    "file.src.impl.FileRecords",
                    "file.src.impl.StreamFormatAdapter",
                    "file.src.util.IteratorResultIterator");

    /** The same releases. */
    static final Connector FILE_SINK =
            new Connector(
                    Arrays.asList("3e828266e5b3567d"),
                    "file.sink.FileSink",
                    "file.sink.writer.FileWriter",
                    "file.sink.writer.FileWriterBucket",
                    "file.sink.writer.DefaultFileWriterBucketFactory");

    private final List<String> fingerprints;
    private final List<String> classes;

    private Connector(List<String> fingerprints, String... classes) {
        this.fingerprints = fingerprints;
        this.classes =
                Arrays.stream(classes).map(name -> PACKAGE + name).collect(Collectors.toList());
    }

    /** Whether the object is of exactly this connector's class, in whichever release. */
    boolean is(Object sourceOrSink) {
        return sourceOrSink.getClass().getName().equals(classes.get(0));
    }

    /** Another release may treat records in another way, so nothing is known of it. */
    void requireKnownRelease(Object sourceOrSink) {
        String fingerprint = Fingerprint.of(sourceOrSink.getClass(), classes);
        if (!fingerprints.contains(fingerprint)) {
            throw new Unprovable(
                    "this release of "
                            + Owners.shortName(classes.get(0))
                            + " is not known (fingerprint "
                            + fingerprint
                            + ")");
        }
    }

    /** Whether the object's class is {@code org.apache.flink.connector.} and that name. */
    static boolean hasClass(Object object, String name) {
        return object.getClass().getName().equals(PACKAGE + name);
    }

    /** A class of the connectors, as the given part of one sees it. */
    static Class<?> classOf(Object part, String name) throws ClassNotFoundException {
        return Class.forName(PACKAGE + name, false, part.getClass().getClassLoader());
    }
}
