package org.apache.flink.reuse.catalogue;

import org.apache.flink.api.common.functions.FilterFunction;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFunction;
import org.apache.flink.api.common.state.CheckpointListener;
import org.apache.flink.api.java.operators.translation.WrappingFunction;
import org.apache.flink.reuse.analysis.Script;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.streaming.api.functions.co.BroadcastProcessFunction;
import org.apache.flink.streaming.api.functions.co.CoFlatMapFunction;
import org.apache.flink.streaming.api.functions.co.CoMapFunction;
import org.apache.flink.streaming.api.functions.co.CoProcessFunction;
import org.apache.flink.streaming.api.functions.co.KeyedBroadcastProcessFunction;
import org.apache.flink.streaming.api.functions.co.KeyedCoProcessFunction;
import org.apache.flink.streaming.api.operators.AbstractUdfStreamOperator;
import org.apache.flink.streaming.api.operators.KeyedProcessOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.ProcessOperator;
import org.apache.flink.streaming.api.operators.StreamFilter;
import org.apache.flink.streaming.api.operators.StreamFlatMap;
import org.apache.flink.streaming.api.operators.StreamGroupedReduceOperator;
import org.apache.flink.streaming.api.operators.StreamMap;
import org.apache.flink.streaming.api.operators.StreamSink;
import org.apache.flink.streaming.api.operators.co.CoBroadcastWithKeyedOperator;
import org.apache.flink.streaming.api.operators.co.CoBroadcastWithNonKeyedOperator;
import org.apache.flink.streaming.api.operators.co.CoProcessOperator;
import org.apache.flink.streaming.api.operators.co.CoStreamFlatMap;
import org.apache.flink.streaming.api.operators.co.CoStreamMap;
import org.apache.flink.streaming.api.operators.co.IntervalJoinOperator;
import org.apache.flink.streaming.api.operators.co.KeyedCoProcessOperator;
import org.apache.flink.streaming.runtime.operators.windowing.EvictingWindowOperator;
import org.apache.flink.streaming.runtime.operators.windowing.WindowOperator;

import javax.annotation.Nullable;

import static org.apache.flink.reuse.catalogue.OperatorScripts.emitter;
import static org.apache.flink.reuse.catalogue.OperatorScripts.erased;
import static org.apache.flink.reuse.catalogue.OperatorScripts.unknown;

/** The scripts of the operators that wrap one user function. */
@SuppressWarnings("deprecation") // Java 8 cannot suppress that for an import, hence the long names.
final class FunctionScripts {
    private FunctionScripts() {}

    @Nullable
    static Script of(AbstractUdfStreamOperator<?, ?> operator) throws ReflectiveOperationException {
        Object function = operator.getUserFunction();
        Class<?> type = operator.getClass();
        Script calls;
        if (type == WindowOperator.class || type == EvictingWindowOperator.class) {
            calls = BufferingScripts.window(operator, erased(function));
        } else if (type.getName().equals("org.apache.flink.cep.operator.CepOperator")) {
            calls = BufferingScripts.cep(operator, function);
        } else if (type == org.apache.flink.streaming.api.operators.StreamSource.class) {
            calls = source(erased(function));
        } else {
            calls =
                    operator instanceof OneInputStreamOperator
                            ? oneInput(type, function)
                            : twoInputs(type, function);
        }
        if (calls == null) {
            return null;
        }
        Script lifeCycle = (a, b) -> lifeCycle(function);
        return (first, second) -> {
            Script.betweenRecords(lifeCycle);
            calls.run(first, second);
        };
    }

    /** A cast lets only the functions through that have the interface. */
    private static void lifeCycle(Object function) throws Exception {
        ((RichFunction) function).setRuntimeContext(unknown());
        ((RichFunction) function).open((OpenContext) Script.unknown());
        ((RichFunction) function).close();
        // Their mails have the highest priority, so a yield further down runs them.
        Script.atAnyTime(
                (a, b) -> {
                    ((CheckpointListener) function).notifyCheckpointComplete(0);
                    ((CheckpointListener) function).notifyCheckpointAborted(0);
                });
        ((org.apache.flink.streaming.api.checkpoint.ExternallyInducedSource<?, ?>) function)
                .setCheckpointTrigger(unknown());
        stateCallbacks(function);
    }

    @SuppressWarnings("InfiniteRecursion") // The cast ends it, at a function that wraps none.
    private static void stateCallbacks(Object function) throws Exception {
        ((CheckpointedFunction) function).initializeState(unknown());
        ((CheckpointedFunction) function).snapshotState(unknown());
        ((org.apache.flink.streaming.api.checkpoint.ListCheckpointed<?>) function)
                .restoreState(unknown());
        Script.escape(
                ((org.apache.flink.streaming.api.checkpoint.ListCheckpointed<?>) function)
                        .snapshotState(0, 0));
        stateCallbacks(((WrappingFunction<?>) function).getWrappedFunction());
    }

    @Nullable
    private static Script oneInput(Class<?> type, Object function)
            throws ReflectiveOperationException {
        if (type == StreamMap.class) {
            MapFunction<Object, Object> map = erased(function);
            return (in, none) -> Script.emit(map.map(in));
        }
        if (type == StreamFilter.class) {
            FilterFunction<Object> filter = erased(function);
            return (in, none) -> {
                if (filter.filter(in)) {
                    Script.emit(in);
                }
            };
        }
        if (type == StreamFlatMap.class) {
            FlatMapFunction<Object, Object> flatMap = erased(function);
            return (in, none) -> flatMap.flatMap(in, emitter());
        }
        if (type == ProcessOperator.class
                || type
                        == org.apache.flink.streaming.api.operators.LegacyKeyedProcessOperator
                                .class) {
            ProcessFunction<Object, Object> process = erased(function);
            return (in, none) -> {
                process.onTimer(0, emitter(), emitter());
                process.processElement(in, emitter(), emitter());
            };
        }
        if (type == KeyedProcessOperator.class) {
            KeyedProcessFunction<Object, Object, Object> process = erased(function);
            return (in, none) -> {
                process.onTimer(0, emitter(), emitter());
                process.processElement(in, emitter(), emitter());
            };
        }
        if (type == StreamGroupedReduceOperator.class) {
            return BufferingScripts.keyedReduce(erased(function));
        }
        if (type == StreamSink.class) {
            org.apache.flink.streaming.api.functions.sink.SinkFunction<Object> sink =
                    erased(function);
            return (in, none) -> {
                Script.betweenRecords(
                        (a, b) -> {
                            sink.writeWatermark(unknown());
                            sink.finish();
                        });
                sink.invoke(in, unknown());
            };
        }
        return null;
    }

    @Nullable
    private static Script twoInputs(Class<?> type, Object function) {
        if (type == CoStreamMap.class) {
            CoMapFunction<Object, Object, Object> map = erased(function);
            return either(
                    (in, none) -> Script.emit(map.map1(in)),
                    (in, none) -> Script.emit(map.map2(in)));
        }
        if (type == CoStreamFlatMap.class) {
            CoFlatMapFunction<Object, Object, Object> flatMap = erased(function);
            return either(
                    (in, none) -> flatMap.flatMap1(in, emitter()),
                    (in, none) -> flatMap.flatMap2(in, emitter()));
        }
        if (type == CoProcessOperator.class
                || type
                        == org.apache.flink.streaming.api.operators.co.LegacyKeyedCoProcessOperator
                                .class) {
            CoProcessFunction<Object, Object, Object> process = erased(function);
            return either(
                    (in, none) -> {
                        process.onTimer(0, emitter(), emitter());
                        process.processElement1(in, emitter(), emitter());
                    },
                    (in, none) -> process.processElement2(in, emitter(), emitter()));
        }
        if (type == KeyedCoProcessOperator.class) {
            KeyedCoProcessFunction<Object, Object, Object, Object> process = erased(function);
            return either(
                    (in, none) -> {
                        process.onTimer(0, emitter(), emitter());
                        process.processElement1(in, emitter(), emitter());
                    },
                    (in, none) -> process.processElement2(in, emitter(), emitter()));
        }
        if (type == CoBroadcastWithNonKeyedOperator.class) {
            BroadcastProcessFunction<Object, Object, Object> process = erased(function);
            return either(
                    (in, none) -> process.processElement(in, emitter(), emitter()),
                    (in, none) -> process.processBroadcastElement(in, emitter(), emitter()));
        }
        if (type == CoBroadcastWithKeyedOperator.class) {
            KeyedBroadcastProcessFunction<Object, Object, Object, Object> process =
                    erased(function);
            return either(
                    (in, none) -> {
                        process.onTimer(0, emitter(), emitter());
                        process.processElement(in, emitter(), emitter());
                    },
                    (in, none) -> process.processBroadcastElement(in, emitter(), emitter()));
        }
        if (type == IntervalJoinOperator.class) {
            return BufferingScripts.intervalJoin(erased(function));
        }
        return null;
    }

    /** One call gets a record of one input, so the other's is not in use meanwhile. */
    private static Script either(Script onFirst, Script onSecond) {
        return (first, second) -> {
            if (first != null) {
                onFirst.run(first, null);
            } else {
                onSecond.run(second, null);
            }
        };
    }

    private static Script source(
            org.apache.flink.streaming.api.functions.source.SourceFunction<Object> source) {
        if (EndpointScripts.emitsGivenElements(source)) {
            return (element, none) -> Script.emit(element);
        }
        return (a, b) -> {
            source.cancel();
            source.run(emitter());
        };
    }
}
