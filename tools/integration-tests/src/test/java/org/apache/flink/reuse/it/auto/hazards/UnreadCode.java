package org.apache.flink.reuse.it.auto.hazards;

import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.cep.CEP;
import org.apache.flink.cep.PatternSelectFunction;
import org.apache.flink.cep.pattern.Pattern;
import org.apache.flink.cep.pattern.conditions.SimpleCondition;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.reuse.it.auto.Breach;
import org.apache.flink.reuse.it.auto.hazards.Frames.Box;
import org.apache.flink.reuse.it.auto.hazards.Frames.Item;
import org.apache.flink.runtime.checkpoint.MasterTriggerRestoreHook;
import org.apache.flink.streaming.api.checkpoint.ExternallyInducedSource;
import org.apache.flink.streaming.api.datastream.AsyncDataStream;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamUtils;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.async.ResultFuture;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.util.Collector;

import java.text.MessageFormat;
import java.time.Duration;
import java.time.Instant;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

import static org.apache.flink.reuse.it.auto.Hazard.Kind.CONSUMER_CHANGES;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.FLINK_OPERATOR;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.IDENTITY;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.PRODUCER_KEEPS;
import static org.apache.flink.reuse.it.auto.hazards.Frames.changed;
import static org.apache.flink.reuse.it.auto.hazards.Frames.fresh;
import static org.apache.flink.reuse.it.auto.hazards.Frames.ids;
import static org.apache.flink.reuse.it.auto.hazards.Frames.keyedInChain;
import static org.apache.flink.reuse.it.auto.hazards.Frames.timed;

/** Users' code that Flink or the JDK calls, from a place that no call in the job shows. */
@SuppressWarnings("deprecation")
public final class UnreadCode {
    private UnreadCode() {}

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> constructorReferenceEmitsItsResult(
            StreamExecutionEnvironment env) {
        int[] total = {0};
        return changed(
                ids(env).flatMap(
                                (Long id, Collector<Item> out) -> {
                                    Function<Collector<Item>, Announced> maker = Announced::new;
                                    int count = maker.apply(out).item.count; // hazard
                                    Item sum = new Item(total[0] += count);
                                    out.collect(sum);
                                },
                                Types.POJO(Item.class)));
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> checkpointTriggerSetsAField(StreamExecutionEnvironment env) {
        class Induced implements ExternallyInducedSource<Item, Void> {
            private transient Item item;

            @Override
            public void setCheckpointTrigger(CheckpointTrigger trigger) {
                item = new Item(); // hazard
            }

            @Override
            public void run(SourceContext<Item> context) {
                context.collect(item);
                context.collect(item); // hazard
            }

            @Override
            public void cancel() {}

            @Override
            public MasterTriggerRestoreHook<Void> createMasterTriggerRestoreHook() {
                return new NoHook();
            }
        }
        return changed(env.addSource(new Induced(), Types.POJO(Item.class)));
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> exceptionFillsItsStackTrace(StreamExecutionEnvironment env) {
        class Counted extends RuntimeException {
            static final Item FAILURES = new Item();

            @Override
            public Throwable fillInStackTrace() {
                FAILURES.count++; // hazard
                return this;
            }
        }
        return ids(env).map(id -> Counted.FAILURES)
                .map(item -> (new Counted() != null) + " " + item.count); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> storedStreamEmitsDuringTheNextCall(
            StreamExecutionEnvironment env) {
        class Shared {
            static final Item ITEM = new Item();
        }
        Box<Stream<Integer>> pending = new Box<>();
        int[] seen = {0};
        return ids(env).map(id -> Shared.ITEM)
                .flatMap(
                        (Item item, Collector<Integer> out) -> {
                            if (pending.value != null) {
                                pending.value.forEach(n -> {});
                            }
                            seen[0] = item.count; // hazard
                            pending.value = Stream.of(seen[0]).peek(out::collect);
                        },
                        Types.INT)
                .map(count -> count + " " + Shared.ITEM.count++); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> reduceOfATimeWindowReachesAStatic(
            StreamExecutionEnvironment env) {
        class Shared {
            static final Item ITEM = new Item();
        }
        DataStream<Integer> counts =
                timed(fresh(env))
                        .map(item -> Shared.ITEM)
                        .flatMap(
                                (Item item, Collector<Integer> out) -> {
                                    out.collect(0);
                                    out.collect(0);
                                    out.collect(item.count);
                                },
                                Types.INT);
        return DataStreamUtils.reinterpretAsKeyedStream(counts, count -> 0, Types.INT)
                .window(TumblingEventTimeWindows.of(Duration.ofDays(1)))
                .reduce((a, b) -> a + b + 0 * Shared.ITEM.count++) // hazard
                .map(count -> "count " + count);
    }

    @Breach(IDENTITY)
    public static DataStream<String> windowReducerComparesAValue(StreamExecutionEnvironment env) {
        return DataStreamUtils.reinterpretAsKeyedStream(visits(env), visit -> 0, Types.INT)
                .countWindow(2)
                .reduce((a, b) -> b.time == Instant.EPOCH ? a : b) // hazard
                .map(visit -> "id " + visit.id);
    }

    @Breach(IDENTITY)
    public static DataStream<String> asyncFunctionComparesAValue(StreamExecutionEnvironment env) {
        return AsyncDataStream.orderedWait(
                        visits(env).map(visit -> visit.time),
                        (Instant time, ResultFuture<String> result) ->
                                result.complete(List.of("" + (time == Instant.EPOCH))), // hazard
                        1,
                        TimeUnit.MINUTES)
                .returns(Types.STRING);
    }

    @Breach(IDENTITY)
    public static DataStream<String> callbackOfALibraryComparesAValue(
            StreamExecutionEnvironment env) {
        return visits(env)
                .map(
                        visit ->
                                CompletableFuture.completedFuture(visit)
                                        .thenApply(p -> "" + (p.time == Instant.EPOCH)) // hazard
                                        .join());
    }

    @Breach(IDENTITY)
    public static DataStream<String> functionInAStaticComparesAValue(
            StreamExecutionEnvironment env) {
        class Rules {
            static Predicate<Visit> rule = visit -> visit.time == Instant.EPOCH; // hazard
        }
        return visits(env).map(visit -> "same " + Rules.rule.test(visit));
    }

    @Breach(IDENTITY)
    public static DataStream<String> subclassOfAJdkClassComparesAValue(
            StreamExecutionEnvironment env) {
        class Answers extends AbstractList<String> {
            private final Visit visit;

            Answers(Visit visit) {
                this.visit = visit;
            }

            @Override
            public String get(int index) {
                return visit.time == Instant.EPOCH ? "same" : "other"; // hazard
            }

            @Override
            public int size() {
                return 1;
            }
        }
        return visits(env).map(visit -> new Answers(visit).iterator().next());
    }

    @Breach(IDENTITY)
    public static DataStream<String> toStringThatALibraryCallsComparesAValue(
            StreamExecutionEnvironment env) {
        class Label {
            Instant time;

            @Override
            public String toString() {
                return time == Instant.EPOCH ? "same" : "other"; // hazard
            }
        }
        return visits(env)
                .map(
                        visit -> {
                            Label label = new Label();
                            label.time = visit.time;
                            return new MessageFormat("{0}").format(new Object[] {label});
                        });
    }

    @Breach(IDENTITY)
    public static DataStream<String> subclassInAStaticComparesAValue(
            StreamExecutionEnvironment env) {
        class Rules {
            static Collection<Visit> special =
                    new ArrayList<>() {
                        @Override
                        public boolean contains(Object visit) {
                            return ((Visit) visit).time == Instant.EPOCH; // hazard
                        }
                    };
        }
        return visits(env).map(visit -> "same " + Rules.special.contains(visit));
    }

    @Breach(FLINK_OPERATOR)
    public static DataStream<String> keyedReduceOfTuplesKeepsItsResult(
            StreamExecutionEnvironment env) {
        return ids(env).map(id -> Tuple2.of(0, id), Types.TUPLE(Types.INT, Types.LONG))
                .keyBy(pair -> pair.f0, Types.INT)
                .reduce((a, b) -> Tuple2.of(0, a.f1 + b.f1))
                .map(sum -> "twice " + (sum.f1 *= 2)); // hazard
    }

    @Breach(FLINK_OPERATOR)
    public static DataStream<String> maximumOfTuplesIsChangedInPlace(
            StreamExecutionEnvironment env) {
        Box<Object> last = new Box<>();
        return ids(env).map(id -> Tuple2.of(0, id), Types.TUPLE(Types.INT, Types.LONG))
                .keyBy(pair -> pair.f0, Types.INT)
                .max(1)
                .map(
                        max -> {
                            String text = "after " + last.value;
                            last.value = max; // hazard
                            return text;
                        });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> keyedReduceLeaksItsState(StreamExecutionEnvironment env) {
        class Shared {
            static Tuple2<Integer, Long> last = Tuple2.of(0, 0L);
        }
        return ids(env).map(id -> Tuple2.of(0, id), Types.TUPLE(Types.INT, Types.LONG))
                .keyBy(pair -> pair.f0, Types.INT)
                .reduce((a, b) -> Shared.last = a) // hazard
                .map(sum -> Shared.last.f1++ + " " + sum.f1); // hazard
    }

    @Breach(FLINK_OPERATOR)
    public static DataStream<String> patternEmitsAnEventOfSeveralMatches(
            StreamExecutionEnvironment env) {
        Pattern<Item, Item> pattern = Pattern.<Item>begin("first").followedByAny("second");
        PatternSelectFunction<Item, Item> first = match -> match.get("first").get(0); // hazard
        return changed(
                CEP.pattern(keyedInChain(timed(fresh(env))), pattern)
                        .select(first, Types.POJO(Item.class)));
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> patternConditionSharesAnObjectWithTheFunction(
            StreamExecutionEnvironment env) {
        Item shared = new Item();
        Pattern<Item, Item> pattern =
                Pattern.<Item>begin("any")
                        .where(SimpleCondition.of(item -> shared.count == 0)); // hazard
        PatternSelectFunction<Item, Item> select = match -> shared;
        return changed(
                CEP.pattern(keyedInChain(timed(fresh(env))), pattern)
                        .select(select, Types.POJO(Item.class)));
    }

    /** Kryo's copy makes the time anew. */
    private static DataStream<Visit> visits(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            Visit visit = new Visit();
                            visit.id = id;
                            visit.time = Instant.EPOCH;
                            return visit;
                        },
                        Types.GENERIC(Visit.class));
    }

    /** Not a local class, for which javac would write a lambda in place of the reference. */
    private static final class Announced {
        final Item item = new Item();

        Announced(Collector<Item> out) {
            out.collect(item);
        }
    }

    public static class Visit {
        long id;
        Instant time;
    }

    private static final class NoHook implements MasterTriggerRestoreHook<Void> {
        @Override
        public String getIdentifier() {
            return "none";
        }

        @Override
        public CompletableFuture<Void> triggerCheckpoint(long id, long time, Executor executor) {
            return null;
        }

        @Override
        public void restoreCheckpoint(long id, Void data) {}

        @Override
        public SimpleVersionedSerializer<Void> createCheckpointDataSerializer() {
            return null;
        }
    }
}
