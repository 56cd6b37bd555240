package org.apache.flink.reuse.catalogue;

import org.apache.flink.streaming.runtime.operators.sink.SinkWriterOperatorFactory;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

import static org.apache.flink.reuse.catalogue.Effect.EMITS_FUNCTION_RESULT;
import static org.apache.flink.reuse.catalogue.Effect.FORWARDS_INPUT;
import static org.apache.flink.reuse.catalogue.Effect.FUNCTION_MAY_KEEP_INPUT;
import static org.apache.flink.reuse.catalogue.Effect.KEEPS_INPUT;
import static org.apache.flink.reuse.catalogue.Effect.PASSES_TO_FUNCTION;
import static org.apache.flink.reuse.catalogue.Effect.WRITES_INPUT;

/** The functions and sinks that are Flink's own, which the contract for users does not bind. */
final class FunctionRules {
    private static final String API = DataStreamEntries.API;

    private static final Set<String> SINKS_THAT_ONLY_READ =
            setOf(
                    API + "functions.sink.DiscardingSink",
                    API + "functions.sink.PrintSink",
                    API + "functions.sink.PrintSinkFunction",
                    API + "functions.sink.SocketClientSink",
                    API + "functions.sink.v2.DiscardingSink");

    /** They wrap their input for a window join or coGroup. */
    private static final Set<String> TAGGERS =
            setOf(
                    API + "datastream.CoGroupedStreams$Input1Tagger",
                    API + "datastream.CoGroupedStreams$Input2Tagger");

    private static final Set<String> LOOKUP_JOINS =
            setOf(
                    TableEntries.OPERATORS + "join.lookup.LookupJoinRunner",
                    TableEntries.OPERATORS + "join.lookup.LookupJoinWithCalcRunner");

    private FunctionRules() {}

    /** For an operator that calls a function with its input and emits the results. */
    static void transforms(OperatorSite site, OperatorEffects effects)
            throws ReflectiveOperationException {
        String function = site.function().getClass().getName();
        if (TAGGERS.contains(function)) {
            effects.add(FORWARDS_INPUT);
        } else if (LOOKUP_JOINS.contains(function)) {
            effects.add(TableEntries.LENDS_ROWS);
            GeneratedCodeRules.lookupJoin(site, effects);
        } else if (function.startsWith(TableEntries.OPERATORS)) {
            // Several have caches on the heap, so the backend makes no difference.
            effects.add(KEEPS_INPUT, "keeps its input in " + Owners.shortName(function));
            effects.add(WRITES_INPUT, "may set the RowKind of its input");
            effects.add(TableEntries.LENDS_ROWS);
        } else {
            receives(site, effects);
            effects.add(EMITS_FUNCTION_RESULT);
        }
    }

    /** For an operator that calls a function with its input. */
    static void receives(OperatorSite site, OperatorEffects effects) {
        Class<?> function = site.function().getClass();
        passTo(function, Owners.isConnector(function), site, effects);
    }

    static void sinkFunction(OperatorSite site, OperatorEffects effects)
            throws ReflectiveOperationException {
        Object function = site.function();
        boolean wrapsFormat =
                function.getClass()
                        .getName()
                        .equals(API + "functions.sink.OutputFormatSinkFunction");
        sink(wrapsFormat ? PrivateFields.call(function, "getFormat") : function, site, effects);
    }

    static void sinkWriter(OperatorSite site, OperatorEffects effects) {
        sink(((SinkWriterOperatorFactory<?, ?>) site.factory).getSink(), site, effects);
    }

    private static void sink(Object sink, OperatorSite site, OperatorEffects effects) {
        if (!SINKS_THAT_ONLY_READ.contains(sink.getClass().getName())) {
            passTo(sink.getClass(), true, site, effects);
        }
    }

    /** Connectors are written for reused {@code RowData}, but not for other reused types. */
    static void passTo(
            Class<?> code, boolean isConnector, OperatorSite site, OperatorEffects effects) {
        effects.add(PASSES_TO_FUNCTION);
        if (Owners.isFlinks(code) && !(isConnector && site.takesOnlyRowData())) {
            effects.add(
                    FUNCTION_MAY_KEEP_INPUT,
                    "may keep its input in " + Owners.shortName(code.getName()));
        }
    }

    static Set<String> setOf(String... names) {
        return new HashSet<>(Arrays.asList(names));
    }
}
