package org.apache.flink.reuse.it.auto.hazards;

import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple1;
import org.apache.flink.reuse.it.auto.Breach;
import org.apache.flink.reuse.it.auto.hazards.Frames.Box;
import org.apache.flink.reuse.it.auto.hazards.Frames.Item;
import org.apache.flink.reuse.it.auto.hazards.Frames.Pair;
import org.apache.flink.reuse.it.auto.hazards.Frames.Part;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

import static org.apache.flink.reuse.it.auto.Hazard.Kind.IDENTITY;
import static org.apache.flink.reuse.it.auto.hazards.Frames.ids;

/** Consumers that neither change nor keep a record, but can tell it from its copy. */
public final class Identities {
    private Identities() {}

    @Breach(IDENTITY)
    public static DataStream<String> comparedWithAConstant(StreamExecutionEnvironment env) {
        return constant(env).map(item -> "same " + (item == Constants.ITEM)); // hazard
    }

    @Breach(IDENTITY)
    public static DataStream<String> partComparedWithAConstant(StreamExecutionEnvironment env) {
        return ids(env).map(id -> new Item(id).with(Constants.ITEM.part))
                .map(item -> "other " + (item.part != Constants.ITEM.part)); // hazard
    }

    @Breach(IDENTITY)
    public static DataStream<String> inheritedEquals(StreamExecutionEnvironment env) {
        return constant(env).map(item -> "same " + item.equals(Constants.ITEM)); // hazard
    }

    @Breach(IDENTITY)
    public static DataStream<String> inheritedEqualsOfTheOther(StreamExecutionEnvironment env) {
        return constant(env).map(item -> "same " + Objects.equals(Constants.ITEM, item)); // hazard
    }

    @Breach(IDENTITY)
    public static DataStream<String> inheritedEqualsInAList(StreamExecutionEnvironment env) {
        return constant(env).map(item -> "at " + List.of(Constants.ITEM).indexOf(item)); // hazard
    }

    @Breach(IDENTITY)
    public static DataStream<String> inheritedEqualsInAMap(StreamExecutionEnvironment env) {
        return constant(env).map(item -> "found " + Constants.NAMES.get(item)); // hazard
    }

    @Breach(IDENTITY)
    public static DataStream<String> inheritedEqualsInATuple(StreamExecutionEnvironment env) {
        return constant(env)
                .map(item -> "same " + Tuple1.of(item).equals(Tuple1.of(Constants.ITEM))); // hazard
    }

    @Breach(IDENTITY)
    public static DataStream<String> inheritedEqualsInAJavaRecord(StreamExecutionEnvironment env) {
        record Key(Item item) {}
        return constant(env)
                .map(item -> "same " + new Key(item).equals(new Key(Constants.ITEM))); // hazard
    }

    @Breach(IDENTITY)
    public static DataStream<String> compareAndSet(StreamExecutionEnvironment env) {
        return constant(env)
                .map(
                        item ->
                                "same "
                                        + new AtomicReference<>(Constants.ITEM)
                                                .compareAndSet(item, null)); // hazard
    }

    @Breach(IDENTITY)
    public static DataStream<String> twoFieldsCompared(StreamExecutionEnvironment env) {
        return twice(env).map(pair -> "same " + (pair.left == pair.right)); // hazard
    }

    @Breach(IDENTITY)
    public static DataStream<String> twoFieldsInASet(StreamExecutionEnvironment env) {
        return twice(env)
                .map(
                        pair ->
                                "size "
                                        + new HashSet<>(List.of(pair.left, pair.right))
                                                .size()); // hazard
    }

    @Breach(IDENTITY)
    public static DataStream<String> twoFieldsMadeDistinct(StreamExecutionEnvironment env) {
        return twice(env)
                .map(
                        pair ->
                                "size "
                                        + Stream.of(pair.left, pair.right)
                                                .distinct()
                                                .count()); // hazard
    }

    @Breach(IDENTITY)
    public static DataStream<String> twoFieldsInAnIdentityMap(StreamExecutionEnvironment env) {
        return twice(env)
                .map(
                        pair -> {
                            Map<Part, Integer> seen = new IdentityHashMap<>();
                            seen.put(pair.left, 1);
                            return "seen " + seen.containsKey(pair.right); // hazard
                        });
    }

    @Breach(IDENTITY)
    public static DataStream<String> equalsWithAShortCutForItself(StreamExecutionEnvironment env) {
        class Unknown {
            static final Measure VALUE = new Measure();
        }
        return ids(env).map(id -> Unknown.VALUE)
                .map(measure -> "same " + Unknown.VALUE.equals(measure)); // hazard
    }

    @Breach(IDENTITY)
    public static DataStream<String> monitor(StreamExecutionEnvironment env) {
        return SharedOutputs.emitting(
                        env,
                        (id, out) -> {
                            Item item = new Item(id);
                            synchronized (item) {
                                out.collect(item);
                            }
                        })
                .map(item -> "locked " + Thread.holdsLock(item)); // hazard
    }

    @Breach(IDENTITY)
    public static DataStream<String> singletonThroughKryo(StreamExecutionEnvironment env) {
        return ids(env).map(id -> Unit.INSTANCE)
                .map(unit -> "same " + (unit == Unit.INSTANCE)); // hazard
    }

    @Breach(IDENTITY)
    public static DataStream<String> singletonInANewRecordFurtherDown(
            StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> Tuple1.of(Unit.INSTANCE),
                        Types.<Tuple1<Unit>>TUPLE(Types.GENERIC(Unit.class)))
                .filter(tuple -> tuple.f0 != null)
                .map(tuple -> tuple.f0)
                .map(unit -> "same " + Unit.INSTANCE.equals(unit)); // hazard
    }

    @Breach(IDENTITY)
    public static DataStream<String> immutableJavaRecord(StreamExecutionEnvironment env) {
        return ids(env).map(id -> Code.NONE).map(code -> "same " + (code == Code.NONE)); // hazard
    }

    @Breach(IDENTITY)
    public static DataStream<String> emptyArray(StreamExecutionEnvironment env) {
        class Empty {
            static final int[] ARRAY = {};
        }
        return ids(env).map(id -> Empty.ARRAY)
                .map(array -> "same " + (array == Empty.ARRAY)); // hazard
    }

    @Breach(IDENTITY)
    public static DataStream<String> immutableRecordSeenTwice(StreamExecutionEnvironment env) {
        Box<Code> last = new Box<>();
        return ids(env).map(id -> Code.NONE)
                .map(
                        code -> {
                            boolean same = code == last.value; // hazard
                            last.value = code;
                            return "same " + same;
                        });
    }

    static DataStream<Item> constant(StreamExecutionEnvironment env) {
        return ids(env).map(id -> Constants.ITEM);
    }

    static DataStream<Pair> twice(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            Pair pair = new Pair();
                            pair.right = pair.left;
                            return pair;
                        });
    }

    /** Never changed, so the pipelines can share them. */
    private static final class Constants {
        static final Item ITEM = new Item();
        static final Map<Item, String> NAMES = new HashMap<>(Map.of(ITEM, "the constant"));
    }

    public static final class Unit {
        static final Unit INSTANCE = new Unit();

        private Unit() {}
    }

    public record Code(String name) {
        static final Code NONE = new Code("none");
    }

    /** Equal to itself only by the usual first line of equals, since NaN differs from NaN. */
    public static class Measure {
        public double value = Double.NaN;

        @Override
        public boolean equals(Object other) {
            return this == other || (other instanceof Measure measure && measure.value == value);
        }

        @Override
        public int hashCode() {
            return Double.hashCode(value);
        }
    }
}
