package org.apache.flink.reuse.catalogue;

import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFunction;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.reuse.analysis.Deed;
import org.apache.flink.reuse.analysis.Finding;
import org.apache.flink.reuse.analysis.Trial;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.runtime.operators.TimestampsAndWatermarksOperator;
import org.apache.flink.streaming.runtime.operators.sink.SinkWriterOperatorFactory;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

import static org.apache.flink.reuse.catalogue.DataStreamEntries.API;
import static org.apache.flink.reuse.catalogue.DataStreamEntries.OPERATORS;

/** Puts an operator's function on {@link Trial}, if the operator hands each record straight on. */
public final class OperatorTrials {
    private static final String COMMON = "org.apache.flink.api.common.functions.";

    /** By operator class: the type of its function, then the method for each input. */
    private static final Map<String, List<String>> CALLS = new HashMap<>();

    static {
        add("StreamMap", COMMON + "MapFunction", "map");
        add("StreamFilter", COMMON + "FilterFunction", "filter");
        add("StreamFlatMap", COMMON + "FlatMapFunction", "flatMap");
        add("ProcessOperator", API + "functions.ProcessFunction", "processElement");
        add("KeyedProcessOperator", API + "functions.KeyedProcessFunction", "processElement");
        add("StreamSink", API + "functions.sink.SinkFunction", "invoke");
        add("StreamSource", API + "functions.source.SourceFunction", "run");
        String co = API + "functions.co.";
        add("co.CoStreamMap", co + "CoMapFunction", "map1", "map2");
        add("co.CoStreamFlatMap", co + "CoFlatMapFunction", "flatMap1", "flatMap2");
        for (String keyed : Arrays.asList("", "Keyed")) {
            add(
                    "co." + keyed + "CoProcessOperator",
                    co + keyed + "CoProcessFunction",
                    "processElement1",
                    "processElement2");
            add(
                    "co.CoBroadcastWith" + (keyed.isEmpty() ? "Non" : "") + "KeyedOperator",
                    co + keyed + "BroadcastProcessFunction",
                    "processElement",
                    "processBroadcastElement");
        }
    }

    private OperatorTrials() {}

    private static void add(String operator, String... call) {
        CALLS.put(OPERATORS + operator, Arrays.asList(call));
    }

    /** What the operator is proven to do when it gets records of this input. */
    public static Set<Deed> deedsOf(OperatorSite site, int input)
            throws ReflectiveOperationException {
        if (site.factory != null && site.factory.getClass() == SinkWriterOperatorFactory.class) {
            return Trial.of(
                    PrivateFields.read(site.factory, "sink"),
                    Collections.singletonList(
                            Sink.class.getMethod("createWriter", WriterInitContext.class)),
                    method(SinkWriter.class, "write"),
                    false);
        }
        Class<?> operator = site.operator() == null ? Void.class : site.operator().getClass();
        if (operator == TimestampsAndWatermarksOperator.class) {
            Finding passes = Finding.of("Flink passes it on");
            return Collections.singleton(
                    new Deed(Deed.Kind.PASSES_WHOLE, Collections.emptyList(), passes));
        }
        List<String> call = CALLS.get(operator.getName());
        if (call == null) {
            return Collections.emptySet();
        }
        Object function = site.function();
        List<Method> setUp = new ArrayList<>();
        if (function instanceof CheckpointedFunction) {
            setUp.add(method(CheckpointedFunction.class, "initializeState"));
        }
        if (function instanceof RichFunction) {
            setUp.add(RichFunction.class.getMethod("open", OpenContext.class));
        }
        Method onRecord = method(Class.forName(call.get(0)), call.get(1 + input));
        return Trial.of(function, setUp, onRecord, site.stateIsOnHeap());
    }

    /** Of several overloads, Flink calls the longest. */
    private static Method method(Class<?> type, String name) throws NoSuchMethodException {
        return Arrays.stream(type.getMethods())
                .filter(method -> method.getName().equals(name))
                .max(Comparator.comparingInt(Method::getParameterCount))
                .orElseThrow(() -> new NoSuchMethodException(type.getName() + "." + name));
    }
}
