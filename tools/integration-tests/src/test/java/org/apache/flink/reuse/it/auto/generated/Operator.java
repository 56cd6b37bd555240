package org.apache.flink.reuse.it.auto.generated;

import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.FilterFunction;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.functions.ReduceFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamUtils;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.streaming.api.functions.ProcessFunction;

/** The operators of generated chains. In the templates, I and O are the input and output types. */
enum Operator {
    MAP("extends RichMapFunction<#I, #O>", "#O map(#I in)"),
    FILTER("extends RichFilterFunction<#I>", "boolean filter(#I in)"),
    FLAT_MAP("extends RichFlatMapFunction<#I, #O>", "void flatMap(#I in, Collector<#O> out)"),
    PROCESS(
            "extends ProcessFunction<#I, #O>",
            "void processElement(#I in, Context context, Collector<#O> out)"),
    KEYED_PROCESS(
            "extends KeyedProcessFunction<Integer, #I, #O>",
            "void processElement(#I in, Context context, Collector<#O> out)"),
    REDUCE("extends RichReduceFunction<#I>", "#I reduce(#I sum, #I in)"),
    /** The function sees each record before its consumers do, or after them. */
    TIMESTAMPS("extends Stamping<#I>", "void see(#I in)");

    final String supertype;
    final String method;

    Operator(String supertype, String method) {
        this.supertype = supertype;
        this.method = method;
    }

    boolean keepsTheType() {
        return this == FILTER || this == REDUCE || this == TIMESTAMPS;
    }

    boolean hasContext() {
        return this == PROCESS || this == KEYED_PROCESS;
    }

    @SuppressWarnings("unchecked")
    SingleOutputStreamOperator<Object> apply(
            DataStream<Object> input, Object function, TypeInformation<Object> type) {
        return switch (this) {
            case MAP -> input.map((MapFunction<Object, Object>) function, type);
            case FILTER -> input.filter((FilterFunction<Object>) function);
            case FLAT_MAP -> input.flatMap((FlatMapFunction<Object, Object>) function, type);
            case PROCESS -> input.process((ProcessFunction<Object, Object>) function, type);
            case KEYED_PROCESS ->
                    keyed(input)
                            .process(
                                    (KeyedProcessFunction<Integer, Object, Object>) function, type);
            case REDUCE -> keyed(input).reduce((ReduceFunction<Object>) function);
            case TIMESTAMPS ->
                    input.assignTimestampsAndWatermarks((WatermarkStrategy<Object>) function);
        };
    }

    private static KeyedStream<Object, Integer> keyed(DataStream<Object> input) {
        return DataStreamUtils.reinterpretAsKeyedStream(input, new OneKey(), Types.INT);
    }

    private static final class OneKey implements KeySelector<Object, Integer> {
        @Override
        public Integer getKey(Object record) {
            return 0;
        }
    }
}
