package org.apache.flink.reuse.it.contract;

import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.JoinFunction;
import org.apache.flink.api.common.operators.Order;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.cep.CEP;
import org.apache.flink.cep.pattern.Pattern;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.datastream.WindowedStream;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.evictors.TimeEvictor;
import org.apache.flink.streaming.api.windowing.triggers.CountTrigger;
import org.apache.flink.streaming.api.windowing.triggers.DeltaTrigger;
import org.apache.flink.streaming.api.windowing.triggers.PurgingTrigger;
import org.apache.flink.streaming.api.windowing.windows.Window;
import org.apache.flink.util.Collector;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

import static org.apache.flink.reuse.it.contract.Sources.ITEM;
import static org.apache.flink.reuse.it.contract.Sources.disordered;
import static org.apache.flink.reuse.it.contract.Sources.ordered;
import static org.apache.flink.reuse.it.contract.Sources.shuffled;
import static org.apache.flink.reuse.it.contract.Sources.tuples;
import static org.apache.flink.streaming.api.datastream.DataStreamUtils.reinterpretAsKeyedStream;

/** The operators that hold records: keyed state, windows, joins, CEP and whole partitions. */
@SuppressWarnings("deprecation")
final class KeyedPipelines {
    private static final TypeInformation<Tuple2<Item, Item>> PAIR = Types.TUPLE(ITEM, ITEM);
    private static final TumblingEventTimeWindows TUMBLING = TumblingEventTimeWindows.of(ms(100));

    private KeyedPipelines() {}

    static void addTo(Job job) {
        state(job);
        windows(job);
        joins(job);
        partitions(job);
    }

    private static void state(Job job) {
        job.add("keyed sum", () -> job.probe(byGroup(job).sum("amount")));
        job.add("keyed reduce", () -> job.probe(byGroup(job).reduce(KeyedPipelines::addToFirst)));
        job.add(
                "keyed reduce into a reader",
                () ->
                        job.probe(
                                byGroup(job)
                                        .reduce(KeyedPipelines::addToFirst)
                                        .map(item -> item.amount)));
        job.add(
                "keyed reduce into a function that passes a part on",
                () ->
                        job.probe(
                                byGroup(job)
                                        .reduce(KeyedPipelines::addToFirst)
                                        .map(
                                                item -> Tuple2.of(item.group, item.parts),
                                                Types.TUPLE(
                                                        Types.STRING,
                                                        Types.PRIMITIVE_ARRAY(Types.LONG)))));
        job.add(
                "keyed maxBy, mutable key",
                () -> job.probe(ordered(job).keyBy(i -> i.key).maxBy("amount")));
        job.addIfStreaming(
                "keyed reduce in mid-chain",
                () ->
                        job.probe(
                                reinterpretAsKeyedStream(
                                                shuffled(job).map(i -> i.add(1)), i -> i.group)
                                        .reduce(KeyedPipelines::addToFirst)));
        job.add("keyed process", () -> job.probe(byGroup(job).process(new Relays.Totals<>())));
        job.add(
                "keyed process, mutable key",
                () -> job.probe(ordered(job).keyBy(i -> i.key).process(new Relays.Totals<>())));
        job.add(
                "keyed process, old interface",
                () -> job.probe(byGroup(job).process(new Relays.Process())));
    }

    private static void windows(Job job) {
        job.add(
                "tumbling reduce",
                () -> job.probe(byGroup(job).window(TUMBLING).reduce(KeyedPipelines::addToFirst)));
        job.add(
                "tumbling aggregate",
                () -> job.probe(byGroup(job).window(TUMBLING).aggregate(new Largest())));
        job.add(
                "session",
                () ->
                        job.probe(
                                elementsOf(
                                        byGroup(job)
                                                .window(EventTimeSessionWindows.withGap(ms(35))))));
        job.add(
                "sliding",
                () ->
                        job.probe(
                                elementsOf(
                                        byGroup(job)
                                                .window(
                                                        SlidingEventTimeWindows.of(
                                                                ms(90), ms(30))))));
        job.add(
                "tumbling, key is a tuple in the record",
                () -> {
                    TypeInformation<Tuple2<String, Long>> key =
                            Types.TUPLE(Types.STRING, Types.LONG);
                    DataStream<Tuple2<Tuple2<String, Long>, Long>> keyed =
                            tuples(job)
                                    .map(
                                            t -> Tuple2.of(Tuple2.of(t.f0, 1L), t.f1),
                                            Types.TUPLE(key, Types.LONG));
                    job.probe(keyed.keyBy(t -> t.f0, key).window(TUMBLING).sum(1));
                });
        job.add(
                "allowed lateness",
                () -> {
                    SingleOutputStreamOperator<Item> sums =
                            disordered(job)
                                    .keyBy(item -> item.group)
                                    .window(TUMBLING)
                                    .allowedLateness(ms(70))
                                    .sideOutputLateData(Relays.SIDE)
                                    .reduce(KeyedPipelines::addToFirst);
                    job.probe(sums);
                    if (!job.setup.isBatch()) {
                        job.probe(sums.getSideOutput(Relays.SIDE));
                    }
                });
        job.add(
                "early trigger",
                () ->
                        job.probe(
                                elementsOf(
                                        byGroup(job)
                                                .window(TUMBLING)
                                                .trigger(CountTrigger.of(1)))));
        job.add("count window", () -> job.probe(elementsOf(byGroup(job).countWindow(3))));
        job.add(
                "purging delta trigger",
                () -> {
                    var serializer =
                            ITEM.createSerializer(job.env.getConfig().getSerializerConfig());
                    DeltaTrigger<Item, Window> delta =
                            DeltaTrigger.of(5, (a, b) -> Math.abs(a.amount - b.amount), serializer);
                    job.probe(
                            elementsOf(
                                    byGroup(job).countWindow(1).trigger(PurgingTrigger.of(delta))));
                });
        job.add(
                "evictor",
                () ->
                        job.probe(
                                elementsOf(
                                        byGroup(job)
                                                .window(TUMBLING)
                                                .trigger(CountTrigger.of(1))
                                                .evictor(TimeEvictor.of(ms(40))))));
        job.addIfStreaming(
                "evictor in mid-chain",
                () ->
                        job.probe(
                                elementsOf(
                                        reinterpretAsKeyedStream(
                                                        ordered(job).flatMap(new Relays.Relay()),
                                                        i -> i.group)
                                                .countWindow(4, 2))));
    }

    private static void joins(Job job) {
        JoinFunction<Item, Item, Tuple2<Item, Item>> pair = Tuple2::of;
        job.add(
                "window join",
                () ->
                        job.probe(
                                ordered(job)
                                        .join(ordered(job))
                                        .where(a -> a.group)
                                        .equalTo(b -> b.group)
                                        .window(TUMBLING)
                                        .apply(pair, PAIR)));
        job.add(
                "interval join",
                () ->
                        job.probe(
                                byGroup(job)
                                        .intervalJoin(byGroup(job))
                                        .between(ms(-40), ms(40))
                                        .process(new Pairs())));
        job.add(
                "CEP",
                () -> {
                    var pattern = Pattern.<Item>begin("a").followedByAny("b").within(ms(70));
                    job.probe(
                            CEP.pattern(byGroup(job), pattern)
                                    .select(
                                            match ->
                                                    Tuple2.of(
                                                            match.get("a").get(0),
                                                            match.get("b").get(0)),
                                            PAIR));
                });
    }

    private static void partitions(Job job) {
        job.add(
                "mapPartition",
                () ->
                        job.probe(
                                shuffled(job)
                                        .fullWindowPartition()
                                        .mapPartition(KeyedPipelines::reversed)
                                        .returns(ITEM)));
        job.add(
                "partition reduce",
                () ->
                        job.probe(
                                shuffled(job)
                                        .fullWindowPartition()
                                        .reduce(KeyedPipelines::addToFirst)));
        job.add(
                "partition aggregate",
                () -> job.probe(shuffled(job).fullWindowPartition().aggregate(new Largest())));
        job.add(
                "sort partition",
                () ->
                        job.probe(
                                shuffled(job)
                                        .fullWindowPartition()
                                        .sortPartition("time", Order.DESCENDING)));
        job.add(
                "keyed sort partition",
                () ->
                        job.probe(
                                byGroup(job)
                                        .fullWindowPartition()
                                        .sortPartition("time", Order.DESCENDING)));
    }

    private static KeyedStream<Item, String> byGroup(Job job) {
        return ordered(job).keyBy(item -> item.group);
    }

    private static Duration ms(long millis) {
        return Duration.ofMillis(millis);
    }

    private static Item addToFirst(Item sum, Item next) {
        return sum.add(next.amount);
    }

    /** Emits the buffered elements themselves. */
    private static <W extends Window> DataStream<Item> elementsOf(
            WindowedStream<Item, String, W> windows) {
        return windows.<Item>apply((key, window, items, out) -> items.forEach(out::collect), ITEM);
    }

    private static void reversed(Iterable<Item> items, Collector<Item> out) {
        List<Item> buffer = new ArrayList<>();
        items.forEach(item -> buffer.add(0, item.add(1)));
        buffer.forEach(out::collect);
    }

    private static final class Pairs extends ProcessJoinFunction<Item, Item, Tuple2<Item, Item>> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(
                Item left, Item right, Context context, Collector<Tuple2<Item, Item>> out) {
            out.collect(Tuple2.of(left, right));
        }
    }

    /** Keeps an input inside its accumulator. */
    private static final class Largest
            implements AggregateFunction<Item, Tuple2<Long, Item>, Item> {
        private static final long serialVersionUID = 1L;

        @Override
        public Tuple2<Long, Item> createAccumulator() {
            return Tuple2.of(-1L, null);
        }

        @Override
        public Tuple2<Long, Item> add(Item item, Tuple2<Long, Item> largest) {
            if (item.amount > largest.f0) {
                largest.setFields(item.amount, Run.keep(item));
            }
            return largest;
        }

        @Override
        public Item getResult(Tuple2<Long, Item> largest) {
            return largest.f1;
        }

        @Override
        public Tuple2<Long, Item> merge(Tuple2<Long, Item> a, Tuple2<Long, Item> b) {
            return a.f0 >= b.f0 ? a : b;
        }
    }
}
