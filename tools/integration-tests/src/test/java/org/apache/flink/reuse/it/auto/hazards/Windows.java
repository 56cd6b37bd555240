package org.apache.flink.reuse.it.auto.hazards;

import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.cep.CEP;
import org.apache.flink.cep.functions.PatternProcessFunction;
import org.apache.flink.cep.pattern.Pattern;
import org.apache.flink.reuse.it.auto.Breach;
import org.apache.flink.reuse.it.auto.hazards.Frames.Item;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.GlobalWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.triggers.CountTrigger;
import org.apache.flink.streaming.api.windowing.triggers.Trigger;
import org.apache.flink.streaming.api.windowing.triggers.TriggerResult;
import org.apache.flink.streaming.api.windowing.windows.GlobalWindow;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.streaming.api.windowing.windows.Window;
import org.apache.flink.util.Collector;

import java.time.Duration;
import java.util.List;
import java.util.Map;

import static org.apache.flink.reuse.it.auto.Hazard.Kind.CONSUMER_CHANGES;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.FLINK_OPERATOR;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.PRODUCER_KEEPS;
import static org.apache.flink.reuse.it.auto.hazards.Frames.changed;
import static org.apache.flink.reuse.it.auto.hazards.Frames.fresh;
import static org.apache.flink.reuse.it.auto.hazards.Frames.keyedInChain;
import static org.apache.flink.reuse.it.auto.hazards.Frames.previous;
import static org.apache.flink.reuse.it.auto.hazards.Frames.reused;
import static org.apache.flink.reuse.it.auto.hazards.Frames.shown;
import static org.apache.flink.reuse.it.auto.hazards.Frames.timed;

/** Windows, joins and patterns, which keep their input and may emit what they still hold. */
public final class Windows {
    private static final Duration LONG = Duration.ofSeconds(1);

    private Windows() {}

    @Breach(FLINK_OPERATOR)
    public static DataStream<String> windowKeepsItsInput(StreamExecutionEnvironment env) {
        return keyedInChain(timed(reused(env))) // hazard
                .window(TumblingEventTimeWindows.of(LONG))
                .apply(
                        new WindowFunction<Item, String, Integer, TimeWindow>() {
                            @Override
                            public void apply(
                                    Integer key,
                                    TimeWindow window,
                                    Iterable<Item> items,
                                    Collector<String> out) {
                                for (Item item : items) {
                                    out.collect(item.toString());
                                }
                            }
                        });
    }

    @Breach(FLINK_OPERATOR)
    public static DataStream<String> reducingWindowKeepsItsFirstInput(
            StreamExecutionEnvironment env) {
        return shown(
                keyedInChain(timed(reused(env))) // hazard
                        .window(TumblingEventTimeWindows.of(LONG))
                        .reduce((a, b) -> new Item(a.id + b.id)));
    }

    @Breach(FLINK_OPERATOR)
    public static DataStream<String> slidingWindowsShareAnElement(StreamExecutionEnvironment env) {
        return changed(
                byOneKey(env)
                        .window(SlidingEventTimeWindows.of(LONG.multipliedBy(2), LONG))
                        .apply(new Forward<>())); // hazard
    }

    @Breach(FLINK_OPERATOR)
    public static DataStream<String> slidingWindowsShareAPart(StreamExecutionEnvironment env) {
        return changed(
                byOneKey(env)
                        .window(SlidingEventTimeWindows.of(LONG.multipliedBy(2), LONG))
                        .reduce((a, b) -> new Item(a.id + b.id).with(b.part))); // hazard
    }

    @Breach(FLINK_OPERATOR)
    public static DataStream<String> earlyFiringEmitsState(StreamExecutionEnvironment env) {
        return changed(
                byOneKey(env)
                        .window(TumblingEventTimeWindows.of(LONG))
                        .trigger(CountTrigger.of(1)) // hazard
                        .reduce((a, b) -> a));
    }

    @Breach(FLINK_OPERATOR)
    public static DataStream<String> earlyFiringEmitsTheAccumulator(
            StreamExecutionEnvironment env) {
        class Latest implements AggregateFunction<Item, Item, Item> {
            @Override
            public Item createAccumulator() {
                return new Item();
            }

            @Override
            public Item add(Item item, Item latest) {
                return latest.refill(item.id);
            }

            @Override
            public Item getResult(Item latest) {
                return latest; // hazard
            }

            @Override
            public Item merge(Item a, Item b) {
                return a;
            }
        }
        return previous(
                byOneKey(env)
                        .window(GlobalWindows.create())
                        .trigger(CountTrigger.of(1))
                        .aggregate(new Latest()));
    }

    @Breach(FLINK_OPERATOR)
    public static DataStream<String> lateFiringEmitsState(StreamExecutionEnvironment env) {
        WatermarkStrategy<Item> ahead =
                context ->
                        new WatermarkGenerator<>() {
                            @Override
                            public void onEvent(Item item, long timestamp, WatermarkOutput output) {
                                output.emitWatermark(new Watermark(LONG.toMillis()));
                            }

                            @Override
                            public void onPeriodicEmit(WatermarkOutput output) {}
                        };
        return changed(
                fresh(env)
                        .assignTimestampsAndWatermarks(
                                ahead.withTimestampAssigner((item, previous) -> item.id))
                        .keyBy(item -> 0)
                        .window(TumblingEventTimeWindows.of(LONG))
                        .allowedLateness(LONG) // hazard
                        .reduce((a, b) -> a));
    }

    @Breach(FLINK_OPERATOR)
    public static DataStream<String> evictingWindowEmitsAnElementAgain(
            StreamExecutionEnvironment env) {
        return changed(byOneKey(env).countWindow(2, 1).apply(new Forward<>())); // hazard
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> windowFunctionReadsItsElementsTwice(
            StreamExecutionEnvironment env) {
        return changed(
                byOneKey(env)
                        .window(TumblingEventTimeWindows.of(LONG))
                        .process(
                                new ProcessWindowFunction<Item, Item, Integer, TimeWindow>() {
                                    @Override
                                    public void process(
                                            Integer key,
                                            Context ctx,
                                            Iterable<Item> items,
                                            Collector<Item> out) {
                                        out.collect(items.iterator().next());
                                        out.collect(items.iterator().next()); // hazard
                                    }
                                }));
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> triggerKeepsAnElement(StreamExecutionEnvironment env) {
        class Watching extends Trigger<Item, GlobalWindow> {
            private Item last;

            @Override
            public TriggerResult onElement(
                    Item item, long time, GlobalWindow window, TriggerContext ctx) {
                boolean untouched = last == null || last.count == 0;
                last = item; // hazard
                return untouched ? TriggerResult.FIRE_AND_PURGE : TriggerResult.PURGE;
            }

            @Override
            public TriggerResult onProcessingTime(
                    long time, GlobalWindow window, TriggerContext ctx) {
                return TriggerResult.CONTINUE;
            }

            @Override
            public TriggerResult onEventTime(long time, GlobalWindow window, TriggerContext ctx) {
                return TriggerResult.CONTINUE;
            }

            @Override
            public void clear(GlobalWindow window, TriggerContext ctx) {}
        }
        return changed(
                byOneKey(env)
                        .window(GlobalWindows.create())
                        .trigger(new Watching())
                        .reduce((a, b) -> b));
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> sessionGapExtractorChanges(StreamExecutionEnvironment env) {
        return keyedInChain(timed(reused(env)))
                .window(
                        EventTimeSessionWindows.<Item>withDynamicGap(
                                item -> 1_000 + item.count++)) // hazard
                .aggregate(new SumOfCounts())
                .map(sum -> "sum " + sum);
    }

    @Breach(FLINK_OPERATOR)
    public static DataStream<String> windowJoinPairsAnElementAgain(StreamExecutionEnvironment env) {
        return changed(
                timed(fresh(env))
                        .join(timed(fresh(env)))
                        .where(item -> 0)
                        .equalTo(item -> 0)
                        .window(TumblingEventTimeWindows.of(LONG))
                        .apply((Item left, Item right) -> left)); // hazard
    }

    @Breach(FLINK_OPERATOR)
    public static DataStream<String> intervalJoinPairsAnElementAgain(
            StreamExecutionEnvironment env) {
        return changed(
                byOneKey(env)
                        .intervalJoin(byOneKey(env))
                        .between(LONG.negated(), LONG)
                        .process(
                                new ProcessJoinFunction<Item, Item, Item>() {
                                    @Override
                                    public void processElement(
                                            Item left,
                                            Item right,
                                            Context ctx,
                                            Collector<Item> out) {
                                        out.collect(left); // hazard
                                    }
                                }));
    }

    @Breach(FLINK_OPERATOR)
    public static DataStream<String> patternMatchesAnElementAgain(StreamExecutionEnvironment env) {
        return changed(
                CEP.pattern(byOneKey(env), Pattern.<Item>begin("first").followedByAny("second"))
                        .process(
                                new PatternProcessFunction<Item, Item>() {
                                    @Override
                                    public void processMatch(
                                            Map<String, List<Item>> match,
                                            Context ctx,
                                            Collector<Item> out) {
                                        out.collect(match.get("first").get(0)); // hazard
                                    }
                                }));
    }

    static KeyedStream<Item, Integer> byOneKey(StreamExecutionEnvironment env) {
        return timed(fresh(env)).keyBy(item -> 0);
    }

    private static final class Forward<W extends Window>
            implements WindowFunction<Item, Item, Integer, W> {
        @Override
        public void apply(Integer key, W window, Iterable<Item> items, Collector<Item> out) {
            for (Item item : items) {
                out.collect(item);
            }
        }
    }

    private static final class SumOfCounts implements AggregateFunction<Item, Integer, Integer> {
        @Override
        public Integer createAccumulator() {
            return 0;
        }

        @Override
        public Integer add(Item item, Integer sum) {
            return sum + item.count;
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
}
