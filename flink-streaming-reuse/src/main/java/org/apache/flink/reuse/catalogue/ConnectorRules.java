package org.apache.flink.reuse.catalogue;

import org.apache.flink.streaming.runtime.operators.sink.SinkWriterOperatorFactory;

/**
 * Where Flink's connectors do not keep the contract. These rules only add copies, so they apply to
 * every release.
 */
final class ConnectorRules {
    private ConnectorRules() {}

    /** A {@code BulkFormat} is meant to recycle its batches, and Flink's own do. */
    static void source(OperatorSite site, OperatorEffects effects)
            throws ReflectiveOperationException {
        Object source = PrivateFields.read(site.factory, "source");
        if (Connector.FILE_SOURCE.is(source)
                && !FileScripts.adaptsStreamFormat(PrivateFields.read(source, "readerFormat"))) {
            effects.add(Effect.HOLDS_OUTPUT, "reads a BulkFormat, which may recycle its records");
        }
    }

    /** Unlike the rest of the connector, that cache is not written for reused {@code RowData}. */
    static void sinkWriter(OperatorSite site, OperatorEffects effects)
            throws ReflectiveOperationException {
        Object sink = ((SinkWriterOperatorFactory<?, ?>) site.factory).getSink();
        if (Connector.KAFKA_SINK.is(sink) && KafkaScripts.mayCacheTopics(sink)) {
            effects.add(
                    Effect.FUNCTION_MAY_KEEP_INPUT, "keeps its input in a cache of topic names");
        }
    }
}
