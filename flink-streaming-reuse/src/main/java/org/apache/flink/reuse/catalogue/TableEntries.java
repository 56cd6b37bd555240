package org.apache.flink.reuse.catalogue;

import static org.apache.flink.reuse.catalogue.Effect.FORWARDS_ENVELOPE;
import static org.apache.flink.reuse.catalogue.Effect.FORWARDS_INPUT;
import static org.apache.flink.reuse.catalogue.Effect.HOLDS_OUTPUT;
import static org.apache.flink.reuse.catalogue.Effect.KEEPS_INPUT;
import static org.apache.flink.reuse.catalogue.Effect.REUSES_ENVELOPE;
import static org.apache.flink.reuse.catalogue.Effect.REUSES_OUTPUT;
import static org.apache.flink.reuse.catalogue.Effect.WRITES_ENVELOPE_VALUE;
import static org.apache.flink.reuse.catalogue.Effect.WRITES_INPUT;
import static org.apache.flink.reuse.catalogue.Effect.WRITES_TIMESTAMP;

/**
 * The operators of flink-table-runtime, and those that the planner generates. SQL functions are not
 * mentioned: their arguments are read-only and valid only during the call. Deduplication, rank,
 * group and OVER aggregation and interval joins are functions of DataStream operators, and {@link
 * FunctionRules} has them.
 */
final class TableEntries {
    static final String OPERATORS = "org.apache.flink.table.runtime.operators.";

    /** Comes before the name that the planner gives a generated operator. */
    static final String GENERATED = "generated ";

    /**
     * How most SQL operators emit: one reused row that points to the input, to state or to
     * constants, or one of those itself.
     */
    static final Effect[] LENDS_ROWS = {
        FORWARDS_INPUT, HOLDS_OUTPUT, REUSES_OUTPUT, REUSES_ENVELOPE
    };

    private TableEntries() {}

    static void addTo(Entries entries) {
        stateless(entries);
        streaming(entries);
        batch(entries);

        // Runs only inside a multiple-input operator, which wires its parts itself.
        entries.unknown(OPERATORS, "multipleinput.UnionStreamOperator");
        // Need a partitioned source, table statistics or row-level updates to appear in a plan.
        entries.unknown(
                OPERATORS,
                "dynamicfiltering.DynamicFilteringDataCollectorOperator",
                "runtimefilter.GlobalRuntimeFilterBuilderOperator",
                "runtimefilter.LocalRuntimeFilterBuilderOperator",
                "sink.RowKindSetter");
        // Their results depend on the clock, so two runs cannot be compared.
        entries.unknown(
                OPERATORS,
                "join.temporal.TemporalProcessTimeJoinOperator",
                "sort.ProcTimeSortOperator");
    }

    private static void stateless(Entries entries) {
        entries.of(
                        GENERATED,
                        "StreamExecCalc",
                        "BatchExecCalc",
                        "StreamExecExpand",
                        "BatchExecExpand",
                        "StreamExecCorrelate",
                        "BatchExecCorrelate",
                        "SourceConversion",
                        "SinkConversion")
                .always(LENDS_ROWS);
        entries.of(
                        OPERATORS,
                        "source.InputConversionOperator",
                        "window.tvf.operator.AlignedWindowTableFunctionOperator")
                .always(LENDS_ROWS);
        entries.of(OPERATORS, "sink.OutputConversionOperator")
                .always(REUSES_ENVELOPE)
                .and(TableEntries::convertsToExternal);
        entries.of(OPERATORS, "sink.ConstraintEnforcer").always(FORWARDS_INPUT, REUSES_ENVELOPE);
        entries.of(
                        OPERATORS,
                        "sort.LimitOperator",
                        "wmassigners.WatermarkAssignerOperator",
                        "wmassigners.ProcTimeMiniBatchAssignerOperator",
                        "wmassigners.RowTimeMiniBatchAssginerOperator")
                .always(FORWARDS_INPUT, FORWARDS_ENVELOPE);
        entries.of(OPERATORS, "sink.StreamRecordTimestampInserter")
                .always(FORWARDS_INPUT, WRITES_TIMESTAMP, FORWARDS_ENVELOPE);
        entries.of(OPERATORS, "sink.SinkOperator").and(FunctionRules::sinkFunction);
    }

    private static void streaming(Entries entries) {
        entries.of(
                        OPERATORS,
                        "join.stream.StreamingJoinOperator",
                        "join.stream.StreamingSemiAntiJoinOperator",
                        "sink.SinkUpsertMaterializer")
                .keepsInputInState()
                .always(WRITES_INPUT, "sets the RowKind of its input")
                .always(LENDS_ROWS);
        entries.of(
                        OPERATORS,
                        "join.temporal.TemporalRowTimeJoinOperator",
                        "join.window.WindowJoinOperator$InnerJoinOperator",
                        "join.window.WindowJoinOperator$LeftOuterJoinOperator",
                        "join.window.WindowJoinOperator$RightOuterJoinOperator",
                        "join.window.WindowJoinOperator$FullOuterJoinOperator",
                        "join.window.WindowJoinOperator$SemiAntiJoinOperator",
                        "sort.RowTimeSortOperator",
                        "window.tvf.operator.UnalignedWindowTableFunctionOperator")
                .keepsInputInState()
                .always(LENDS_ROWS);
        // Accumulators, bundles and caches stay on the heap with every backend.
        entries.of(
                        OPERATORS,
                        "bundle.KeyedMapBundleOperator",
                        "join.KeyedCoProcessOperatorWithWatermarkDelay",
                        "window.groupwindow.operator.AggregateWindowOperator",
                        "window.groupwindow.operator.TableAggregateWindowOperator",
                        "window.tvf.common.WindowAggOperator")
                .always(KEEPS_INPUT, WRITES_INPUT)
                .always(LENDS_ROWS);
        // These copy or serialize the whole row first.
        entries.of(
                        OPERATORS + "join.stream.MiniBatchStreamingJoinOperator$",
                        "MiniBatchInnerJoinStreamOperator",
                        "MiniBatchLeftOuterJoinStreamOperator",
                        "MiniBatchRightOuterJoinStreamOperator",
                        "MiniBatchFullOuterJoinStreamOperator")
                .always(LENDS_ROWS);
        entries.of(
                        OPERATORS,
                        "aggregate.window.LocalSlicingWindowAggOperator",
                        "sort.StreamSortOperator")
                .always(LENDS_ROWS);
        // The local half of a mini-batch aggregation.
        entries.of(OPERATORS, "bundle.MapBundleOperator")
                .and(GeneratedCodeRules::keepsBinaryColumns)
                .always(LENDS_ROWS);
    }

    /** Batch operators are written for reused input: they copy or serialize what they keep. */
    private static void batch(Entries entries) {
        entries.of(
                        OPERATORS + "join.HashJoinOperator$",
                        "InnerHashJoinOperator",
                        "BuildOuterHashJoinOperator",
                        "ProbeOuterHashJoinOperator",
                        "FullOuterHashJoinOperator",
                        "SemiHashJoinOperator",
                        "AntiHashJoinOperator",
                        "BuildLeftSemiOrAntiHashJoinOperator")
                .always(LENDS_ROWS);
        entries.of(
                        OPERATORS,
                        "join.SortMergeJoinOperator",
                        "over.BufferDataOverWindowOperator",
                        "sort.RankOperator",
                        "sort.SortLimitOperator",
                        "sort.SortOperator")
                .always(LENDS_ROWS);
        entries.of(GENERATED, "LongHashJoinOperator", "BatchNestedLoopJoin").always(LENDS_ROWS);
        entries.of(
                        GENERATED,
                        "HashAggregateWithKeys",
                        "LocalHashAggregateWithKeys",
                        "SortAggregateWithKeys",
                        "LocalSortAggregateWithKeys",
                        "NoGroupingAggregateWithoutKeys",
                        "LocalNoGroupingAggregateWithoutKeys",
                        "HashWinAggWithKeys",
                        "LocalHashWinAggWithKeys",
                        "HashWinAggWithoutKeys",
                        "LocalHashWinAggWithoutKeys",
                        "SortWinAggWithKeys",
                        "LocalSortWinAggWithKeys",
                        "SortWinAggWithoutKeys",
                        "LocalSortWinAggWithoutKeys")
                .and(GeneratedCodeRules::keepsBinaryColumns)
                .always(LENDS_ROWS);
        entries.of(OPERATORS, "over.NonBufferOverWindowOperator")
                .and(GeneratedCodeRules::keepsBinaryColumns)
                .always(LENDS_ROWS);
        // Made of the operators above, and of unions, which are maps.
        entries.of(OPERATORS, "multipleinput.BatchMultipleInputStreamOperator")
                .and(GeneratedCodeRules::keepsBinaryColumns)
                .always(LENDS_ROWS)
                .always(WRITES_ENVELOPE_VALUE, FORWARDS_ENVELOPE);
    }

    /** Converters pass arrays, raw objects and internal structures through as they are. */
    private static void convertsToExternal(OperatorSite site, OperatorEffects effects)
            throws ReflectiveOperationException {
        if (!RecordTypes.isConvertedAfresh(site.config.getTypeSerializerOut(site.classLoader))) {
            effects.add(FORWARDS_INPUT);
        }
    }
}
