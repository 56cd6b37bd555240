package org.apache.flink.reuse.it.auto.hazards;

import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.functions.Partitioner;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.api.common.state.AggregatingState;
import org.apache.flink.api.common.state.AggregatingStateDescriptor;
import org.apache.flink.api.common.state.BroadcastState;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple1;
import org.apache.flink.reuse.it.auto.Breach;
import org.apache.flink.reuse.it.auto.hazards.Frames.Item;
import org.apache.flink.reuse.it.auto.hazards.Frames.Part;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamUtils;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.streaming.api.functions.co.BroadcastProcessFunction;
import org.apache.flink.streaming.api.functions.co.CoMapFunction;
import org.apache.flink.util.Collector;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;

import static org.apache.flink.reuse.it.auto.Hazard.Kind.CONSUMER_CHANGES;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.CONSUMER_KEEPS;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.FLINK_OPERATOR;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.PRODUCER_KEEPS;
import static org.apache.flink.reuse.it.auto.hazards.Frames.changed;
import static org.apache.flink.reuse.it.auto.hazards.Frames.fresh;
import static org.apache.flink.reuse.it.auto.hazards.Frames.ids;
import static org.apache.flink.reuse.it.auto.hazards.Frames.keyedInChain;
import static org.apache.flink.reuse.it.auto.hazards.Frames.repeated;
import static org.apache.flink.reuse.it.auto.hazards.Frames.reused;
import static org.apache.flink.reuse.it.auto.hazards.Frames.shown;

/** Records and keys that state, timers or partitioners hold by reference. */
public final class KeysAndState {
    private KeysAndState() {}

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> valueState(StreamExecutionEnvironment env) {
        return keyedInChain(reused(env))
                .map(
                        new RichMapFunction<Item, String>() {
                            @Override
                            public String map(Item item) throws IOException {
                                ValueState<Item> last = lastItem(getRuntimeContext());
                                String text = "after " + last.value();
                                last.update(item); // hazard
                                return text;
                            }
                        });
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> listState(StreamExecutionEnvironment env) {
        return keyedInChain(reused(env))
                .map(
                        new RichMapFunction<Item, String>() {
                            @Override
                            public String map(Item item) throws Exception {
                                ListState<Part> parts =
                                        getRuntimeContext()
                                                .getListState(
                                                        new ListStateDescriptor<>(
                                                                "parts", Part.class));
                                parts.addAll(List.of(item.part)); // hazard
                                return parts.get().iterator().next().toString();
                            }
                        });
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> keyOfMapState(StreamExecutionEnvironment env) {
        return keyedInChain(reused(env))
                .map(
                        new RichMapFunction<Item, String>() {
                            @Override
                            public String map(Item item) throws Exception {
                                MapState<Part, Long> seen =
                                        getRuntimeContext()
                                                .getMapState(
                                                        new MapStateDescriptor<>(
                                                                "seen", Part.class, Long.class));
                                if (seen.isEmpty()) {
                                    seen.put(item.part, item.id); // hazard
                                }
                                return seen.keys().iterator().next().toString();
                            }
                        });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> functionOfAggregatingState(StreamExecutionEnvironment env) {
        class Touching implements AggregateFunction<Item, Integer, Integer> {
            @Override
            public Integer createAccumulator() {
                return 0;
            }

            @Override
            public Integer add(Item item, Integer sum) {
                return sum + item.count++; // hazard
            }

            @Override
            public Integer getResult(Integer sum) {
                return sum;
            }

            @Override
            public Integer merge(Integer a, Integer b) {
                return a + b;
            }
        }
        return keyedInChain(reused(env))
                .map(
                        new RichMapFunction<Item, String>() {
                            @Override
                            public String map(Item item) throws Exception {
                                AggregatingState<Item, Integer> sum =
                                        getRuntimeContext()
                                                .getAggregatingState(
                                                        new AggregatingStateDescriptor<>(
                                                                "sum", new Touching(), Types.INT));
                                sum.add(item); // hazard
                                return "sum " + sum.get();
                            }
                        });
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> operatorState(StreamExecutionEnvironment env) {
        class Buffering implements MapFunction<Item, String>, CheckpointedFunction {
            private transient ListState<Item> items;

            @Override
            public void initializeState(FunctionInitializationContext context) throws Exception {
                items =
                        context.getOperatorStateStore()
                                .getListState(new ListStateDescriptor<>("items", Item.class));
            }

            @Override
            public void snapshotState(FunctionSnapshotContext context) {}

            @Override
            public String map(Item item) throws Exception {
                items.add(item); // hazard
                return items.get().iterator().next().toString();
            }
        }
        return reused(env).map(new Buffering());
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> emittedFromState(StreamExecutionEnvironment env) {
        return changed(
                fresh(env)
                        .keyBy(item -> 0)
                        .map(
                                new RichMapFunction<Item, Item>() {
                                    @Override
                                    public Item map(Item item) throws IOException {
                                        ValueState<Item> first = lastItem(getRuntimeContext());
                                        if (first.value() == null) {
                                            first.update(new Item());
                                        }
                                        return first.value(); // hazard
                                    }
                                }));
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> storedAndEmitted(StreamExecutionEnvironment env) {
        return changed(
                fresh(env)
                        .keyBy(item -> 0)
                        .map(
                                new RichMapFunction<Item, Item>() {
                                    @Override
                                    public Item map(Item item) throws IOException {
                                        ValueState<Item> last = lastItem(getRuntimeContext());
                                        item.id = last.value() == null ? 0 : last.value().count;
                                        last.update(item); // hazard
                                        return item;
                                    }
                                }));
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> emittedFromStateByEachTimer(StreamExecutionEnvironment env) {
        return changed(
                fresh(env)
                        .keyBy(item -> 0)
                        .process(
                                new KeyedProcessFunction<Integer, Item, Item>() {
                                    @Override
                                    public void processElement(
                                            Item item, Context ctx, Collector<Item> out)
                                            throws IOException {
                                        lastItem(getRuntimeContext()).update(item);
                                        ctx.timerService().registerEventTimeTimer(item.id);
                                    }

                                    @Override
                                    public void onTimer(
                                            long time, OnTimerContext ctx, Collector<Item> out)
                                            throws IOException {
                                        out.collect(
                                                lastItem(getRuntimeContext()).value()); // hazard
                                    }
                                }));
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> emittedFromBroadcastState(StreamExecutionEnvironment env) {
        MapStateDescriptor<Integer, Item> rules =
                new MapStateDescriptor<>("rules", Integer.class, Item.class);
        return changed(
                ids(env).connect(fresh(env).broadcast(rules))
                        .process(
                                new BroadcastProcessFunction<Long, Item, Item>() {
                                    @Override
                                    public void processElement(
                                            Long id, ReadOnlyContext ctx, Collector<Item> out) {}

                                    @Override
                                    public void processBroadcastElement(
                                            Item item, Context ctx, Collector<Item> out)
                                            throws Exception {
                                        BroadcastState<Integer, Item> state =
                                                ctx.getBroadcastState(rules);
                                        if (!state.contains(0)) {
                                            state.put(0, item); // hazard
                                        }
                                        out.collect(state.get(0)); // hazard
                                    }
                                }));
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> secondInputOfACoMap(StreamExecutionEnvironment env) {
        Item fallback = new Item();
        return changed(
                ids(env).connect(ids(env))
                        .map(
                                new CoMapFunction<Long, Long, Item>() {
                                    @Override
                                    public Item map1(Long id) {
                                        return new Item(id);
                                    }

                                    @Override
                                    public Item map2(Long id) {
                                        return fallback; // hazard
                                    }
                                }));
    }

    @Breach(FLINK_OPERATOR)
    public static DataStream<String> timerKeepsTheKey(StreamExecutionEnvironment env) {
        Tuple1<Tuple1<Long>> record = Tuple1.of(Tuple1.of(0L));
        DataStream<Tuple1<Tuple1<Long>>> records =
                ids(env).map(
                                id -> {
                                    record.f0.f0 = id; // hazard
                                    return record;
                                },
                                Types.TUPLE(Types.TUPLE(Types.LONG)));
        return DataStreamUtils.reinterpretAsKeyedStream(
                        records, each -> each.f0, Types.<Tuple1<Long>>TUPLE(Types.LONG))
                .process(new KeyAtTimer());
    }

    @Breach(FLINK_OPERATOR)
    public static DataStream<String> keyChangedDownstream(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> Tuple1.of(Tuple1.of(id)),
                        Types.<Tuple1<Tuple1<Long>>>TUPLE(Types.TUPLE(Types.LONG)))
                .keyBy(each -> each.f0, Types.<Tuple1<Long>>TUPLE(Types.LONG))
                .process(
                        new KeyedProcessFunction<
                                Tuple1<Long>, Tuple1<Tuple1<Long>>, Tuple1<Long>>() {
                            @Override
                            public void processElement(
                                    Tuple1<Tuple1<Long>> each,
                                    Context ctx,
                                    Collector<Tuple1<Long>> out) {
                                ctx.timerService().registerEventTimeTimer(1);
                                out.collect(each.f0);
                            }

                            @Override
                            public void onTimer(
                                    long time, OnTimerContext ctx, Collector<Tuple1<Long>> out) {
                                out.collect(Tuple1.of(ctx.getCurrentKey().f0));
                            }
                        })
                .map(key -> "key " + (key.f0 += 10)); // hazard
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> currentKeyEmitted(StreamExecutionEnvironment env) {
        return ids(env).keyBy(id -> Tuple1.of(id), Types.<Tuple1<Long>>TUPLE(Types.LONG))
                .process(
                        new KeyedProcessFunction<Tuple1<Long>, Long, Tuple1<Long>>() {
                            @Override
                            public void processElement(
                                    Long id, Context ctx, Collector<Tuple1<Long>> out) {
                                out.collect(ctx.getCurrentKey());
                                out.collect(ctx.getCurrentKey()); // hazard
                            }
                        })
                .map(key -> "key " + (key.f0 += 10));
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> selectorOfAChainedKeyedOperator(
            StreamExecutionEnvironment env) {
        return shown(
                DataStreamUtils.reinterpretAsKeyedStream(
                        reused(env), item -> item.count++ * 0, Types.INT)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> selectorOfANetworkOutput(StreamExecutionEnvironment env) {
        return shown(
                reused(env).filter(item -> item.id > 0).keyBy(item -> item.count++ * 0)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> customPartitioner(StreamExecutionEnvironment env) {
        Partitioner<Part> partitioner = (part, channels) -> part.count++ % channels; // hazard
        return shown(
                reused(env)
                        .filter(item -> item.id > 0)
                        .partitionCustom(partitioner, item -> item.part));
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> hashCodeOfTheKey(StreamExecutionEnvironment env) {
        return repeated(env, new Key(), Types.POJO(Key.class))
                .filter(key -> key.hashes >= 0)
                .keyBy(key -> key) // hazard
                .map(key -> "hashed " + key.hashes);
    }

    private static ValueState<Item> lastItem(RuntimeContext context) {
        return context.getState(new ValueStateDescriptor<>("last", Item.class));
    }

    private static final class KeyAtTimer
            extends KeyedProcessFunction<Tuple1<Long>, Tuple1<Tuple1<Long>>, String> {
        @Override
        public void processElement(Tuple1<Tuple1<Long>> each, Context ctx, Collector<String> out) {
            ctx.timerService().registerEventTimeTimer(each.f0.f0);
        }

        @Override
        public void onTimer(long time, OnTimerContext ctx, Collector<String> out) {
            out.collect(time + " for " + ctx.getCurrentKey());
        }
    }

    public static class Key implements Serializable {
        public int hashes;

        @Override
        public int hashCode() {
            hashes++;
            return 0;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Key;
        }
    }
}
