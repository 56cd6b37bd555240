package org.apache.flink.reuse.catalogue;

import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.ReduceFunction;
import org.apache.flink.api.common.state.AggregatingStateDescriptor;
import org.apache.flink.api.common.state.ReducingStateDescriptor;
import org.apache.flink.api.common.typeinfo.BasicTypeInfo;
import org.apache.flink.reuse.analysis.MethodRef;
import org.apache.flink.reuse.analysis.Script;
import org.apache.flink.streaming.api.functions.aggregation.ComparableAggregator;
import org.apache.flink.streaming.api.functions.aggregation.SumAggregator;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.streaming.api.windowing.windows.Window;
import org.apache.flink.streaming.runtime.operators.windowing.EvictingWindowOperator;
import org.apache.flink.streaming.runtime.operators.windowing.WindowOperator;
import org.apache.flink.streaming.runtime.operators.windowing.functions.InternalWindowFunction;
import org.apache.flink.streaming.util.typeutils.FieldAccessor;

import org.apache.commons.lang3.reflect.FieldUtils;

import static org.apache.flink.reuse.catalogue.OperatorScripts.emitter;
import static org.apache.flink.reuse.catalogue.OperatorScripts.erased;
import static org.apache.flink.reuse.catalogue.OperatorScripts.unknown;

/** The scripts of the operators that put their input into state. */
final class BufferingScripts {
    private static final String CEP_FUNCTIONS = "org.apache.flink.cep.functions.";

    private BufferingScripts() {}

    /** Its second input is what the backend reads or copies, in place of what it was given. */
    static Script keyedReduce(ReduceFunction<Object> given) throws ReflectiveOperationException {
        ReduceFunction<Object> function = aggregatesBasicField(given) ? (a, b) -> a : given;
        return (in, restored) -> {
            Object[] state = new Object[1];
            state[0] = restored;
            state[0] = in;
            state[0] = function.reduce(state[0], in);
            Script.keep(state[0]);
            Script.emit(state[0]);
        };
    }

    /** Sum, min and max give a record of the same form, made of parts of their two arguments. */
    private static boolean aggregatesBasicField(Object function)
            throws ReflectiveOperationException {
        return (function.getClass() == SumAggregator.class
                        || function.getClass() == ComparableAggregator.class)
                && ((FieldAccessor<?, ?>) PrivateFields.read(function, "fieldAccessor"))
                                .getFieldType()
                        instanceof BasicTypeInfo;
    }

    static Script intervalJoin(ProcessJoinFunction<Object, Object, Object> join) {
        return (first, second) -> {
            buffer(first);
            buffer(second);
            join.processElement(unknown(), unknown(), emitter(), emitter());
        };
    }

    static Script window(
            Object operator, InternalWindowFunction<Object, Object, Object, Window> function)
            throws ReflectiveOperationException {
        Object state = FieldUtils.readField(operator, "windowStateDescriptor", true);
        AggregateFunction<Object, Object, Object> aggregate =
                state instanceof AggregatingStateDescriptor
                        ? erased(
                                ((AggregatingStateDescriptor<?, ?, ?>) state)
                                        .getAggregateFunction())
                        : null;
        // They are not analysed, and may share objects with the function.
        Object[] others = {
            state instanceof ReducingStateDescriptor
                    ? ((ReducingStateDescriptor<?>) state).getReduceFunction()
                    : aggregate,
            ((WindowOperator<?, ?, ?, ?, ?>) operator).getTrigger(),
            ((WindowOperator<?, ?, ?, ?, ?>) operator).getWindowAssigner(),
            ((WindowOperator<?, ?, ?, ?, ?>) operator).getKeySelector(),
            operator instanceof EvictingWindowOperator
                    ? ((EvictingWindowOperator<?, ?, ?, ?>) operator).getEvictor()
                    : null
        };
        Script contents =
                aggregate == null
                        ? (a, b) ->
                                function.process(
                                        unknown(), unknown(), emitter(), unknown(), emitter())
                        : (a, b) ->
                                function.process(
                                        unknown(),
                                        unknown(),
                                        emitter(),
                                        aggregate.getResult(unknown()),
                                        emitter());
        return (in, none) -> {
            Script.callUnread(others);
            buffer(in);
            function.clear(unknown(), emitter());
            contents.run(null, null);
        };
    }

    static Script cep(Object operator, Object function) throws ReflectiveOperationException {
        MethodRef onMatch = cepMethod(operator, "PatternProcessFunction", "processMatch", 3);
        MethodRef onTimeout =
                cepMethod(operator, "TimedOutPartialMatchHandler", "processTimedOutMatch", 2);
        Object[] others = {
            PrivateFields.read(operator, "nfaFactory"),
            PrivateFields.read(operator, "comparator"),
            PrivateFields.read(operator, "afterMatchSkipStrategy")
        };
        return (in, none) -> {
            Script.callUnread(others);
            buffer(in);
            onMatch.call(function, unknown(), emitter(), emitter());
            onTimeout.call(function, unknown(), emitter());
        };
    }

    private static MethodRef cepMethod(Object operator, String type, String name, int parameters)
            throws ClassNotFoundException {
        ClassLoader loader = operator.getClass().getClassLoader();
        return MethodRef.to(Class.forName(CEP_FUNCTIONS + type, false, loader), name, parameters);
    }

    /** The record goes into state, or to the side output for late ones. */
    private static void buffer(Object record) {
        Script.escape(record);
        Script.emitSide(record);
    }
}
