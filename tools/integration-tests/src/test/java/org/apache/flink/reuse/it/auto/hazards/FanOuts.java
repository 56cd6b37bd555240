package org.apache.flink.reuse.it.auto.hazards;

import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.reuse.it.auto.Breach;
import org.apache.flink.reuse.it.auto.hazards.Frames.Box;
import org.apache.flink.reuse.it.auto.hazards.Frames.Item;
import org.apache.flink.reuse.it.auto.hazards.Frames.Part;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.streaming.api.functions.sink.SinkFunction;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

import static org.apache.flink.reuse.it.auto.Hazard.Kind.CONSUMER_CHANGES;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.CONSUMER_KEEPS;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.PRODUCER_KEEPS;
import static org.apache.flink.reuse.it.auto.hazards.Frames.changed;
import static org.apache.flink.reuse.it.auto.hazards.Frames.fresh;
import static org.apache.flink.reuse.it.auto.hazards.Frames.ids;
import static org.apache.flink.reuse.it.auto.hazards.Frames.previous;
import static org.apache.flink.reuse.it.auto.hazards.Frames.reused;
import static org.apache.flink.reuse.it.auto.hazards.Frames.shown;

/** One new record that reaches several consumers, or one consumer by two ways. */
@SuppressWarnings("deprecation")
public final class FanOuts {
    private static final OutputTag<Item> SIDE = new OutputTag<>("side", Types.POJO(Item.class));
    private static final OutputTag<Part> PARTS = new OutputTag<>("parts", Types.POJO(Part.class));

    private FanOuts() {}

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> firstBranchChanges(StreamExecutionEnvironment env) {
        DataStream<Item> items = fresh(env);
        return items.map(item -> "count " + item.count++) // hazard
                .union(shown(items));
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> bothBranchesChange(StreamExecutionEnvironment env) {
        DataStream<Item> items = fresh(env);
        return items.map(item -> "left " + item.count++) // hazard
                .union(items.map(item -> "right " + item.count++)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> firstBranchKeepsAndLastChanges(
            StreamExecutionEnvironment env) {
        DataStream<Item> items = fresh(env);
        return previous(items).union(items.map(item -> "count " + item.count++)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> changedDeepInTheFirstBranch(StreamExecutionEnvironment env) {
        DataStream<Item> items = fresh(env);
        return items.filter(item -> item.id > 0)
                .map(item -> item.part)
                .map(part -> "count " + part.count++) // hazard
                .union(shown(items));
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> keptDeepInTheFirstBranch(StreamExecutionEnvironment env) {
        DataStream<Item> items = fresh(env);
        return previous(items.filter(item -> item.id > 0).map(item -> item))
                .union(items.map(item -> "count " + item.count++)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> middleOfThreeChanges(StreamExecutionEnvironment env) {
        DataStream<Item> items = fresh(env);
        return shown(items)
                .union(items.map(item -> "count " + item.count++), shown(items)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> bothBranchesKeepAndOneChangesLater(
            StreamExecutionEnvironment env) {
        DataStream<Item> items = fresh(env);
        Box<Item> last = new Box<>();
        return items.map(
                        item -> {
                            if (last.value != null) {
                                last.value.count++; // hazard
                            }
                            last.value = item; // hazard
                            return "kept";
                        })
                .union(previous(items));
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> sinkBranchChanges(StreamExecutionEnvironment env) {
        DataStream<Item> items = fresh(env);
        items.addSink(
                new SinkFunction<>() {
                    @Override
                    public void invoke(Item item, Context context) {
                        item.count++; // hazard
                    }
                });
        return shown(items);
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> sideOutputThenMainOutput(StreamExecutionEnvironment env) {
        SingleOutputStreamOperator<Item> main =
                fresh(env)
                        .process(
                                new ProcessFunction<Item, Item>() {
                                    @Override
                                    public void processElement(
                                            Item item, Context ctx, Collector<Item> out) {
                                        ctx.output(SIDE, item); // hazard
                                        out.collect(item); // hazard
                                    }
                                });
        return shown(main).union(changed(main.getSideOutput(SIDE)));
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> mainOutputThenPartToSideOutput(
            StreamExecutionEnvironment env) {
        SingleOutputStreamOperator<Item> main =
                fresh(env)
                        .process(
                                new ProcessFunction<Item, Item>() {
                                    @Override
                                    public void processElement(
                                            Item item, Context ctx, Collector<Item> out) {
                                        Part part = item.part;
                                        out.collect(item); // hazard
                                        ctx.output(PARTS, part); // hazard
                                    }
                                });
        return changed(main).union(main.getSideOutput(PARTS).map(part -> part.toString()));
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> chainedOutputThenNetworkOutput(
            StreamExecutionEnvironment env) {
        SingleOutputStreamOperator<Item> main =
                fresh(env)
                        .process(
                                new ProcessFunction<Item, Item>() {
                                    @Override
                                    public void processElement(
                                            Item item, Context ctx, Collector<Item> out) {
                                        out.collect(item); // hazard
                                        ctx.output(SIDE, item); // hazard
                                    }
                                });
        return changed(main).union(shown(main.getSideOutput(SIDE).rebalance()));
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> twoReadersOfOneSideOutput(StreamExecutionEnvironment env) {
        SingleOutputStreamOperator<Item> main =
                ids(env).process(
                                new ProcessFunction<Long, Item>() {
                                    @Override
                                    public void processElement(
                                            Long id, Context ctx, Collector<Item> out) {
                                        ctx.output(SIDE, new Item(id));
                                    }
                                });
        OutputTag<Item> equalTag = new OutputTag<>("side", Types.POJO(Item.class));
        return main.getSideOutput(SIDE)
                .map(item -> "count " + item.count++) // hazard
                .union(shown(main.getSideOutput(equalTag)));
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> borrowedRecordSentToASideOutput(
            StreamExecutionEnvironment env) {
        SingleOutputStreamOperator<Item> main =
                reused(env)
                        .process(
                                new ProcessFunction<Item, Item>() {
                                    @Override
                                    public void processElement(
                                            Item item, Context ctx, Collector<Item> out) {
                                        ctx.output(SIDE, item);
                                    }
                                });
        return main.getSideOutput(SIDE).map(item -> "count " + item.count++); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> selectorOfANetworkBranch(StreamExecutionEnvironment env) {
        DataStream<Item> items = fresh(env);
        return shown(items.filter(item -> item.id > 0).keyBy(item -> item.count++ * 0)) // hazard
                .union(shown(items));
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> selectorOfASiblingKeeps(StreamExecutionEnvironment env) {
        DataStream<Item> items = fresh(env);
        Box<Item> last = new Box<>();
        KeySelector<Item, Integer> selector =
                item -> {
                    item.part.id = last.value == null ? 0 : last.value.count;
                    last.value = item; // hazard
                    return 0;
                };
        return shown(items.partitionCustom((key, channels) -> 0, selector)).union(changed(items));
    }
}
