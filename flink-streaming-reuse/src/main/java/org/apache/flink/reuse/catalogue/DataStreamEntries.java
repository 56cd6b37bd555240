package org.apache.flink.reuse.catalogue;

import org.apache.flink.streaming.api.operators.SimpleInputFormatOperatorFactory;

import static org.apache.flink.reuse.catalogue.Effect.EMITS_FUNCTION_RESULT;
import static org.apache.flink.reuse.catalogue.Effect.FORWARDS_ENVELOPE;
import static org.apache.flink.reuse.catalogue.Effect.FORWARDS_INPUT;
import static org.apache.flink.reuse.catalogue.Effect.HOLDS_OUTPUT;
import static org.apache.flink.reuse.catalogue.Effect.KEEPS_ENVELOPE;
import static org.apache.flink.reuse.catalogue.Effect.KEEPS_INPUT;
import static org.apache.flink.reuse.catalogue.Effect.PASSES_TO_FUNCTION;
import static org.apache.flink.reuse.catalogue.Effect.REUSES_ENVELOPE;
import static org.apache.flink.reuse.catalogue.Effect.REUSES_OUTPUT;
import static org.apache.flink.reuse.catalogue.Effect.WRITES_ENVELOPE_VALUE;
import static org.apache.flink.reuse.catalogue.Effect.WRITES_INPUT;
import static org.apache.flink.reuse.catalogue.Effect.WRITES_TIMESTAMP;

/** The operators of flink-streaming-java and flink-cep. {@link KeyRule} applies to all of them. */
final class DataStreamEntries {
    static final String API = "org.apache.flink.streaming.api.";
    static final String OPERATORS = API + "operators.";
    static final String RUNTIME = "org.apache.flink.streaming.runtime.";

    private DataStreamEntries() {}

    static void addTo(Entries entries) {
        sources(entries);
        transformations(entries);
        aggregations(entries);
        sinks(entries);

        // These emit nothing, or run only in a later job, so no comparison of results covers them.
        entries.unknown(
                API,
                "connector.sink2.GlobalCommitterOperator",
                "functions.query.QueryableAppendingStateOperator",
                "functions.query.QueryableValueStateOperator");
        entries.unknown(
                RUNTIME + "translators.CacheTransformationTranslator$",
                "IdentityStreamOperator",
                "NoOpStreamOperator");
    }

    private static void sources(Entries entries) {
        // Its one envelope gets both a value and a timestamp for every record.
        entries.of(OPERATORS, "SourceOperator")
                .always(EMITS_FUNCTION_RESULT)
                .and(WatermarkRules::ofSource)
                .and(ConnectorRules::source)
                .and(ConnectorRules::avroRows);
        entries.of(OPERATORS, "StreamSource")
                .always(EMITS_FUNCTION_RESULT, REUSES_ENVELOPE)
                .and(DataStreamEntries::sourceFunction)
                .and(WatermarkRules::ofSourceFunction)
                .and(ConnectorRules::avroRows);
        entries.of(API, "functions.source.ContinuousFileReaderOperator")
                .always(KEEPS_INPUT, "queues its splits")
                .always(EMITS_FUNCTION_RESULT, REUSES_ENVELOPE)
                .and(DataStreamEntries::readsInputFormat);
    }

    private static void sourceFunction(OperatorSite site, OperatorEffects effects) {
        String function = site.function().getClass().getName();
        if (site.factory instanceof SimpleInputFormatOperatorFactory) {
            readsInputFormat(site, effects);
        } else if (function.equals(API + "functions.source.FromIteratorFunction")
                || function.equals(API + "functions.source.FromSplittableIteratorFunction")) {
            // Flink's own LongValueSequenceIterator does.
            effects.add(HOLDS_OUTPUT, "reads an iterator, which may return one object each time");
        }
    }

    /** A format need not set every field, so a change to one record would show in the next. */
    private static void readsInputFormat(OperatorSite site, OperatorEffects effects) {
        String reason = "has its InputFormat read every record into one object";
        effects.add(REUSES_OUTPUT, reason);
        effects.add(HOLDS_OUTPUT, reason);
    }

    private static void transformations(Entries entries) {
        entries.of(OPERATORS, "StreamMap", "co.CoStreamMap")
                .and(FunctionRules::transforms)
                .always(WRITES_ENVELOPE_VALUE, FORWARDS_ENVELOPE);
        entries.of(OPERATORS, "StreamFilter")
                .and(FunctionRules::receives)
                .always(FORWARDS_INPUT, FORWARDS_ENVELOPE);
        entries.of(
                        OPERATORS,
                        "StreamFlatMap",
                        "ProcessOperator",
                        "KeyedProcessOperator",
                        "LegacyKeyedProcessOperator",
                        "co.CoStreamFlatMap",
                        "co.CoProcessOperator",
                        "co.KeyedCoProcessOperator",
                        "co.LegacyKeyedCoProcessOperator",
                        "co.CoBroadcastWithKeyedOperator",
                        "co.CoBroadcastWithNonKeyedOperator",
                        "co.BatchCoBroadcastWithKeyedOperator",
                        "co.BatchCoBroadcastWithNonKeyedOperator")
                .and(FunctionRules::transforms)
                .always(REUSES_ENVELOPE);
        entries.of(OPERATORS, "StreamProject")
                .always(REUSES_OUTPUT, "fills one tuple for all records")
                .always(FORWARDS_INPUT, WRITES_ENVELOPE_VALUE, FORWARDS_ENVELOPE);
        entries.of(RUNTIME, "operators.TimestampsAndWatermarksOperator")
                .always(FORWARDS_INPUT, WRITES_TIMESTAMP, FORWARDS_ENVELOPE)
                .and(WatermarkRules::ofOperator);
        entries.of(OPERATORS, "async.AsyncWaitOperator")
                .always(EMITS_FUNCTION_RESULT, REUSES_ENVELOPE)
                .and(
                        (site, effects) -> {
                            // With the flag set, its first step is to copy value and envelope.
                            if (!site.objectReuseEnabled) {
                                effects.add(KEEPS_INPUT, "queues its input until it is answered");
                                effects.add(PASSES_TO_FUNCTION, KEEPS_ENVELOPE);
                            }
                        });
        entries.of(OPERATORS, "MapPartitionOperator")
                .always(KEEPS_INPUT, "queues its input for another thread")
                .and(FunctionRules::transforms)
                .always(REUSES_ENVELOPE);
        // The sorter serializes each record at once, and makes a new object for each that it emits.
        entries.of(
                        OPERATORS + "sortpartition.",
                        "SortPartitionOperator",
                        "KeyedSortPartitionOperator")
                .always(REUSES_ENVELOPE);
        entries.of(RUNTIME, "tasks.StreamIterationTail$RecordPusher")
                .always(KEEPS_INPUT, "queues its input for the head of the iteration")
                .always(KEEPS_ENVELOPE);
    }

    private static void aggregations(Entries entries) {
        entries.of(OPERATORS, "StreamGroupedReduceOperator")
                .keepsInputInState()
                .onHeap(HOLDS_OUTPUT, "emits the object that is in its heap state")
                .always(PASSES_TO_FUNCTION, WRITES_INPUT, FORWARDS_INPUT, EMITS_FUNCTION_RESULT)
                .always(WRITES_ENVELOPE_VALUE, FORWARDS_ENVELOPE);
        // These two emit their result once, when they are done with it.
        entries.of(OPERATORS, "BatchGroupedReduceOperator", "PartitionReduceOperator")
                .always(KEEPS_INPUT, "keeps its input as the running result")
                .always(PASSES_TO_FUNCTION, WRITES_INPUT, FORWARDS_INPUT, EMITS_FUNCTION_RESULT);
        entries.of(OPERATORS, "PartitionAggregateOperator").and(FunctionRules::transforms);

        // Windows and CEP send a late element to its side output in the incoming envelope.
        entries.of(RUNTIME, "operators.windowing.WindowOperator")
                .keepsInputInState()
                .always(PASSES_TO_FUNCTION, WRITES_INPUT, FORWARDS_INPUT, EMITS_FUNCTION_RESULT)
                .always(FORWARDS_ENVELOPE, REUSES_ENVELOPE)
                .and(WindowRule::apply);
        entries.of(RUNTIME, "operators.windowing.EvictingWindowOperator")
                .keepsInputInState()
                .onHeap(KEEPS_ENVELOPE, "keeps the StreamRecord in heap state")
                .always(HOLDS_OUTPUT, "writes its elements back to state after emitting")
                .always(PASSES_TO_FUNCTION, WRITES_INPUT, FORWARDS_INPUT, EMITS_FUNCTION_RESULT)
                .always(FORWARDS_ENVELOPE, REUSES_ENVELOPE);
        entries.of(OPERATORS, "co.IntervalJoinOperator")
                .keepsInputInState()
                .always(HOLDS_OUTPUT, "hands an element to its function once for every match")
                .always(PASSES_TO_FUNCTION, FORWARDS_INPUT, EMITS_FUNCTION_RESULT, REUSES_ENVELOPE);
        // The shared buffer caches events on the heap with every backend.
        entries.of("org.apache.flink.cep.operator.", "CepOperator")
                .always(KEEPS_INPUT, "buffers its events")
                .always(HOLDS_OUTPUT, "hands an event to its function once for every match")
                .always(PASSES_TO_FUNCTION, FORWARDS_INPUT, EMITS_FUNCTION_RESULT)
                .always(FORWARDS_ENVELOPE, REUSES_ENVELOPE);
    }

    private static void sinks(Entries entries) {
        entries.of(OPERATORS, "StreamSink").and(FunctionRules::sinkFunction);
        entries.of(RUNTIME, "operators.sink.SinkWriterOperator")
                .and(ConnectorRules::sinkWriter)
                .and(FunctionRules::sinkWriter)
                .always(EMITS_FUNCTION_RESULT);
        entries.of(RUNTIME, "operators.sink.CommitterOperator")
                .always(KEEPS_INPUT, "keeps committables until they are committed")
                .always(PASSES_TO_FUNCTION, FORWARDS_INPUT);
        // Serializes at once.
        entries.of(OPERATORS, "collect.CollectSinkOperator");
    }
}
