package org.apache.flink.reuse.catalogue;

import org.apache.flink.streaming.api.graph.StreamConfig;

import org.apache.flink.shaded.guava31.com.google.common.primitives.Bytes;

import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Where Flink's connectors do not keep the contract. These rules only add copies, so they apply to
 * every release.
 */
final class ConnectorRules {
    private static final String HYBRID = "connector.base.source.hybrid.HybridSource";

    private ConnectorRules() {}

    /** A {@code BulkFormat} is meant to recycle its batches, and Flink's own do. */
    static void source(OperatorSite site, OperatorEffects effects)
            throws ReflectiveOperationException {
        if (mayReadBatches(PrivateFields.read(site.factory, "source"))) {
            effects.add(Effect.HOLDS_OUTPUT, "may read a BulkFormat, which recycles its records");
        }
    }

    /** Its {@code fixed} and union fields come from one reused Avro record. */
    static void avroRows(OperatorSite site, OperatorEffects effects) {
        if (holds(site, "AvroRowDeserializationSchema")) {
            effects.add(
                    Effect.HOLDS_OUTPUT,
                    "has an AvroRowDeserializationSchema, which reuses parts of its rows");
        }
    }

    private static boolean mayReadBatches(Object source) throws ReflectiveOperationException {
        if (Connector.extendsClass(source, Connector.FILE + "src.AbstractFileSource")) {
            return !FileScripts.adaptsStreamFormat(PrivateFields.read(source, "readerFormat"));
        }
        if (Connector.extendsClass(source, HYBRID)) {
            for (Object entry : (List<?>) PrivateFields.read(source, "sources")) {
                Object factory = PrivateFields.read(entry, "factory");
                if (!Connector.hasClass(factory, HYBRID + "$PassthroughSourceFactory")
                        || mayReadBatches(PrivateFields.read(factory, "source"))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Unlike the rest of the Kafka connector, these are not written for reused {@code RowData}. */
    static void sinkWriter(OperatorSite site, OperatorEffects effects) {
        if (holds(site, "KafkaRecordSerializationSchemaBuilder$CachingTopicSelector")) {
            effects.add(
                    Effect.FUNCTION_MAY_KEEP_INPUT, "keeps its input in a cache of topic names");
        } else if (holds(site, "ReducingUpsertSink")) {
            // It copies the value for its buffer, but takes the key from the original.
            effects.add(Effect.FUNCTION_MAY_KEEP_INPUT, "keeps the keys of the rows it buffers");
        }
    }

    /**
     * Whether the operator has such an object at any depth: its serialized form names the class.
     */
    @SuppressWarnings("deprecation")
    private static boolean holds(OperatorSite site, String className) {
        byte[] form =
                site.config.getConfiguration().getBytes(StreamConfig.SERIALIZED_UDF, new byte[0]);
        return Bytes.indexOf(form, ("." + className).getBytes(StandardCharsets.UTF_8)) >= 0;
    }
}
