package org.apache.flink.reuse.it.auto.hazards;

import org.apache.flink.api.common.accumulators.Accumulator;
import org.apache.flink.api.common.accumulators.ListAccumulator;
import org.apache.flink.api.common.eventtime.NoWatermarksGenerator;
import org.apache.flink.api.common.eventtime.TimestampAssigner;
import org.apache.flink.api.common.eventtime.TimestampAssignerSupplier;
import org.apache.flink.api.common.eventtime.WatermarkAlignmentParams;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkGeneratorSupplier;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.connector.datagen.source.GeneratorFunction;
import org.apache.flink.reuse.it.auto.Breach;
import org.apache.flink.reuse.it.auto.hazards.Frames.Box;
import org.apache.flink.reuse.it.auto.hazards.Frames.Item;
import org.apache.flink.reuse.it.auto.hazards.Frames.Part;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.source.SourceFunction;
import org.apache.flink.util.Collector;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static org.apache.flink.reuse.it.auto.Hazard.Kind.CONSUMER_CHANGES;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.PRODUCER_CHANGES;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.PRODUCER_KEEPS;
import static org.apache.flink.reuse.it.auto.hazards.Frames.changed;
import static org.apache.flink.reuse.it.auto.hazards.Frames.fresh;
import static org.apache.flink.reuse.it.auto.hazards.Frames.ids;
import static org.apache.flink.reuse.it.auto.hazards.Frames.previous;
import static org.apache.flink.reuse.it.auto.hazards.Frames.reused;

/** Producers whose output looks new, but is still theirs or someone else's. */
public final class SharedOutputs {
    private SharedOutputs() {}

    @Breach(PRODUCER_CHANGES)
    public static DataStream<String> refilledField(StreamExecutionEnvironment env) {
        return previous(
                ids(env).map(
                                new MapFunction<Long, Item>() {
                                    private transient Item item;

                                    @Override
                                    public Item map(Long id) {
                                        if (item == null) {
                                            item = new Item();
                                        }
                                        item.id = id; // hazard
                                        return item; // hazard
                                    }
                                }));
    }

    @Breach(PRODUCER_CHANGES)
    public static DataStream<String> changedOnTheNextCall(StreamExecutionEnvironment env) {
        Box<Item> last = new Box<>();
        return previous(
                ids(env).map(
                                id -> {
                                    if (last.value != null) {
                                        last.value.count++; // hazard
                                    }
                                    Item item = new Item(id);
                                    last.value = item; // hazard
                                    return item;
                                }));
    }

    @Breach(PRODUCER_CHANGES)
    public static DataStream<String> changedAfterEmit(StreamExecutionEnvironment env) {
        return previous(
                emitting(
                        env,
                        (id, out) -> {
                            Item item = new Item(id);
                            out.collect(item);
                            item.count++; // hazard
                        }));
    }

    @Breach(PRODUCER_CHANGES)
    public static DataStream<String> partChangedAfterEmit(StreamExecutionEnvironment env) {
        return previous(
                emitting(
                        env,
                        (id, out) -> {
                            Part part = new Part();
                            out.collect(new Item(id).with(part));
                            part.count++; // hazard
                        }));
    }

    @Breach(PRODUCER_CHANGES)
    public static DataStream<String> changedAfterAHelperEmits(StreamExecutionEnvironment env) {
        class Helper {
            static Item emit(long id, Collector<Item> out) {
                Item item = new Item(id);
                out.collect(item);
                return item;
            }
        }
        return previous(emitting(env, (id, out) -> Helper.emit(id, out).count++)); // hazard
    }

    @Breach(PRODUCER_CHANGES)
    public static DataStream<String> changedInTheNextRound(StreamExecutionEnvironment env) {
        return previous(
                emitting(
                        env,
                        (id, out) -> {
                            Item older = new Item();
                            for (int round = 0; round < 2; round++) {
                                Item item = new Item(id);
                                older.count++; // hazard
                                out.collect(item);
                                older = item;
                            }
                        }));
    }

    @Breach(PRODUCER_CHANGES)
    public static DataStream<String> changedThroughALocalList(StreamExecutionEnvironment env) {
        return previous(
                emitting(
                        env,
                        (id, out) -> {
                            List<Item> batch = new ArrayList<>();
                            batch.add(new Item(id));
                            batch.forEach(out::collect);
                            batch.forEach(Item::touch); // hazard
                        }));
    }

    @Breach(PRODUCER_CHANGES)
    public static DataStream<String> legacySource(StreamExecutionEnvironment env) {
        @SuppressWarnings("deprecation")
        class Source implements SourceFunction<Item> {
            @Override
            public void run(SourceContext<Item> ctx) {
                Item item = new Item();
                for (long id = 1; id < 4; id++) {
                    ctx.collect(item.refill(id)); // hazard
                }
            }

            @Override
            public void cancel() {}
        }
        return previous(env.addSource(new Source()));
    }

    @Breach(PRODUCER_CHANGES)
    public static DataStream<String> generatorSource(StreamExecutionEnvironment env) {
        Item item = new Item();
        GeneratorFunction<Long, Item> generator = id -> item.refill(id); // hazard
        return previous(
                env.fromSource(
                        new DataGeneratorSource<>(generator, 4, Types.POJO(Item.class)),
                        WatermarkStrategy.noWatermarks(),
                        "items"));
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> strategyIsSetUpWhenAskedForAlignment(
            StreamExecutionEnvironment env) {
        class Strategy implements WatermarkStrategy<Item> {
            private transient Item[] last;

            @Override
            public WatermarkAlignmentParams getAlignmentParameters() {
                last = new Item[1];
                return WatermarkAlignmentParams.WATERMARK_ALIGNMENT_DISABLED;
            }

            @Override
            public TimestampAssigner<Item> createTimestampAssigner(
                    TimestampAssignerSupplier.Context context) {
                return (item, previous) -> {
                    long time = last[0] == null ? 0 : last[0].count;
                    last[0] = item; // hazard
                    return time;
                };
            }

            @Override
            public WatermarkGenerator<Item> createWatermarkGenerator(
                    WatermarkGeneratorSupplier.Context context) {
                return new NoWatermarksGenerator<>();
            }
        }
        GeneratorFunction<Long, Item> generator = id -> new Item(id);
        return Frames.timestamps(
                changed(
                        env.fromSource(
                                new DataGeneratorSource<>(generator, 4, Types.POJO(Item.class)),
                                new Strategy(),
                                "items")));
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> emittedTwice(StreamExecutionEnvironment env) {
        return changed(
                emitting(
                        env,
                        (id, out) -> {
                            Item item = new Item(id);
                            out.collect(item);
                            out.collect(item); // hazard
                        }));
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> emittedInALoop(StreamExecutionEnvironment env) {
        return changed(
                emitting(
                        env,
                        (id, out) -> {
                            Item item = new Item(id);
                            for (int round = 0; round < 2; round++) {
                                out.collect(item); // hazard
                            }
                        }));
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> emittedByALambdaThatRunsTwice(StreamExecutionEnvironment env) {
        return changed(
                emitting(
                        env,
                        (id, out) -> {
                            Item item = new Item(id);
                            List.of(1, 2).forEach(round -> out.collect(item)); // hazard
                        }));
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> emittedFromCopies(StreamExecutionEnvironment env) {
        return changed(
                emitting(
                        env,
                        (id, out) ->
                                Collections.nCopies(2, new Item(id))
                                        .forEach(out::collect))); // hazard
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> emittedByRecursion(StreamExecutionEnvironment env) {
        class Helper {
            static void emit(int times, Item item, Collector<Item> out) {
                if (times > 1) {
                    emit(times - 1, item, out);
                }
                out.collect(item); // hazard
            }
        }
        return changed(emitting(env, (id, out) -> Helper.emit(2, new Item(id), out)));
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> emittedThroughAStoredCollector(
            StreamExecutionEnvironment env) {
        Box<Collector<Item>> stored = new Box<>();
        return changed(
                emitting(
                        env,
                        (id, out) -> {
                            Item item = new Item(id);
                            if (stored.value != null) {
                                stored.value.collect(item); // hazard
                            }
                            out.collect(item); // hazard
                            stored.value = out;
                        }));
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> partInTwoOutputs(StreamExecutionEnvironment env) {
        return changed(
                emitting(
                        env,
                        (id, out) -> {
                            Part part = new Part();
                            for (int round = 0; round < 2; round++) {
                                out.collect(new Item(id).with(part)); // hazard
                            }
                        }));
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> partOfTheInputInTwoOutputs(StreamExecutionEnvironment env) {
        return changed(
                fresh(env)
                        .flatMap(
                                (Item item, Collector<Item> out) -> {
                                    out.collect(new Item().with(item.part));
                                    out.collect(item); // hazard
                                },
                                Types.POJO(Item.class)));
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> readAfterEmit(StreamExecutionEnvironment env) {
        int[] total = {0};
        return changed(
                emitting(
                        env,
                        (id, out) -> {
                            Item item = new Item(id + total[0]);
                            out.collect(item);
                            total[0] += item.count; // hazard
                        }));
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> readAfterTheConsumerThrows(StreamExecutionEnvironment env) {
        int[] total = {0};
        return emitting(
                        env,
                        (id, out) -> {
                            Item item = new Item(id + 10L * total[0]);
                            try {
                                out.collect(item);
                            } catch (RuntimeException e) {
                                total[0] += item.count; // hazard
                            }
                        })
                .map(item -> "quotient " + item.id / (item.id - ++item.count));
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> partFromAField(StreamExecutionEnvironment env) {
        Part part = new Part();
        return changed(ids(env).map(id -> new Item(id).with(part))); // hazard
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> partFromAConstant(StreamExecutionEnvironment env) {
        class Defaults {
            static final Part PART = new Part();
        }
        return changed(ids(env).map(id -> new Item(id).with(Defaults.PART))); // hazard
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> partFromAnEnum(StreamExecutionEnvironment env) {
        enum Defaults {
            ONLY;

            final Part part = new Part();
        }
        return changed(ids(env).map(id -> new Item(id).with(Defaults.ONLY.part))); // hazard
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> partAttachedToTheInput(StreamExecutionEnvironment env) {
        Part part = new Part();
        return changed(fresh(env).map(item -> item.with(part))); // hazard
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> partOfTheInputKeptByAFilter(StreamExecutionEnvironment env) {
        Box<Part> first = new Box<>();
        return changed(
                fresh(env)
                        .filter(
                                item -> {
                                    if (first.value == null) {
                                        first.value = item.part; // hazard
                                    }
                                    return first.value.count == 0;
                                }));
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> cloneOfATemplate(StreamExecutionEnvironment env) {
        Item template = new Item();
        return changed(ids(env).map(id -> template.shallowClone())); // hazard
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> fallbackOfAnOptional(StreamExecutionEnvironment env) {
        Item fallback = new Item();
        return changed(
                ids(env).map(
                                id ->
                                        Optional.of(new Item(id))
                                                .filter(item -> item.id == 1)
                                                .orElse(fallback))); // hazard
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> fromACache(StreamExecutionEnvironment env) {
        Map<Long, Item> cache = new HashMap<>();
        return changed(ids(env).map(id -> cache.computeIfAbsent(id % 2, Item::new))); // hazard
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> fromAThreadLocal(StreamExecutionEnvironment env) {
        class Pool {
            static final ThreadLocal<Item> ITEM = ThreadLocal.withInitial(Item::new);
        }
        return changed(ids(env).map(id -> Pool.ITEM.get())); // hazard
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> fromABuilderThatIsReused(StreamExecutionEnvironment env) {
        class Builder implements Serializable {
            private final Part part = new Part();

            Item build(long id) {
                return new Item(id).with(part); // hazard
            }
        }
        return changed(ids(env).map(new Builder()::build));
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> keptByAThrownException(StreamExecutionEnvironment env) {
        class Rejected extends RuntimeException {
            private final Item item;

            Rejected(Item item) {
                this.item = item;
            }
        }
        Box<Rejected> last = new Box<>();
        return changed(
                ids(env).map(
                                id -> {
                                    Item item =
                                            new Item(
                                                    last.value == null
                                                            ? id
                                                            : last.value.item.count);
                                    try {
                                        throw new Rejected(item); // hazard
                                    } catch (Rejected e) {
                                        last.value = e; // hazard
                                    }
                                    return item;
                                }));
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> borrowedThenForwarded(StreamExecutionEnvironment env) {
        return reused(env)
                .filter(item -> item.id > 0)
                .map(item -> new Item().with(item.part))
                .map(item -> "count " + item.part.count++); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> reachedThroughAStatic(StreamExecutionEnvironment env) {
        class Shared {
            static final Item ITEM = new Item();
        }
        return ids(env).map(id -> Shared.ITEM)
                .map(
                        item -> {
                            Shared.ITEM.count++; // hazard
                            return item.toString();
                        });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> reachedThroughAThreadLocalFurtherDown(
            StreamExecutionEnvironment env) {
        class Current {
            static final ThreadLocal<Item> ITEM = new ThreadLocal<>();
        }
        return ids(env).map(
                        id -> {
                            Item item = new Item(id);
                            Current.ITEM.set(item); // hazard
                            return item;
                        })
                .flatMap(
                        (Item item, Collector<String> out) -> {
                            out.collect("before");
                            out.collect("count " + item.count);
                        },
                        Types.STRING)
                .map(text -> text + " " + Current.ITEM.get().count++); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> reachedThroughAnAccumulator(StreamExecutionEnvironment env) {
        class Register extends RichMapFunction<Long, Item> {
            @Override
            public Item map(Long id) {
                ListAccumulator<Item> accumulator = new ListAccumulator<>();
                getRuntimeContext().addAccumulator("item " + id, accumulator);
                Item item = new Item(id);
                accumulator.add(item); // hazard
                return item;
            }
        }
        return ids(env).map(new Register())
                .map(
                        new RichMapFunction<Item, String>() {
                            @Override
                            public String map(Item item) {
                                Accumulator<Item, ArrayList<Item>> all =
                                        getRuntimeContext().getAccumulator("item " + item.id);
                                all.getLocalValue().get(0).count++; // hazard
                                return item.toString();
                            }
                        });
    }

    static DataStream<Item> emitting(
            StreamExecutionEnvironment env, FlatMapFunction<Long, Item> function) {
        return ids(env).flatMap(function, Types.POJO(Item.class));
    }
}
