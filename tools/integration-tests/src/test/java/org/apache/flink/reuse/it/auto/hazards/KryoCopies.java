package org.apache.flink.reuse.it.auto.hazards;

import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.reuse.it.auto.Breach;
import org.apache.flink.reuse.it.auto.hazards.ChangedContainers.Basket;
import org.apache.flink.reuse.it.auto.hazards.Frames.Box;
import org.apache.flink.reuse.it.auto.hazards.Frames.Pair;
import org.apache.flink.reuse.it.auto.hazards.Frames.Part;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;

import static org.apache.flink.reuse.it.auto.Hazard.Kind.CONSUMER_CHANGES;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.CONSUMER_KEEPS;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.IDENTITY;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.NORMALISATION;
import static org.apache.flink.reuse.it.auto.hazards.Frames.ids;
import static org.apache.flink.reuse.it.auto.hazards.Frames.reused;

/**
 * Kryo's copy is not always deep, keeps aliases, and falls back to serializing. So does its read.
 */
public final class KryoCopies {
    private static final TypeInformation<Pair> KRYO_PAIR = Types.GENERIC(Pair.class);

    private KryoCopies() {}

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> singletonListIsNotCopied(StreamExecutionEnvironment env) {
        return reused(env)
                .map(
                        item -> {
                            Basket basket = new Basket();
                            basket.parts = Collections.singletonList(item.part); // hazard
                            return basket;
                        })
                .map(basket -> "count " + basket.parts.get(0).count++); // hazard
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> singletonMapIsNotCopied(StreamExecutionEnvironment env) {
        Box<Index> last = new Box<>();
        return reused(env)
                .map(
                        item -> {
                            Index index = new Index();
                            index.parts = Collections.singletonMap("only", item.part); // hazard
                            return index;
                        })
                .map(
                        index -> {
                            String text =
                                    last.value == null
                                            ? "first"
                                            : "after " + last.value.parts.get("only");
                            last.value = index; // hazard
                            return text;
                        });
    }

    @Breach(NORMALISATION)
    public static DataStream<String> aliasReachesAKryoCopy(StreamExecutionEnvironment env) {
        return Aliases.leftChanged(Identities.twice(env).map(pair -> pair, KRYO_PAIR)); // hazard
    }

    @Breach(NORMALISATION)
    public static DataStream<String> aliasReachesAKryoField(StreamExecutionEnvironment env) {
        return Identities.twice(env)
                .map(
                        pair -> {
                            Basket basket = new Basket();
                            basket.parts.add(pair.left);
                            basket.parts.add(pair.right); // hazard
                            return basket;
                        })
                .map(basket -> basket.parts.get(0).count++ + " " + basket.parts.get(1));
    }

    @Breach(NORMALISATION)
    public static DataStream<String> aliasReachesKryoOnTheNetwork(StreamExecutionEnvironment env) {
        return Aliases.leftChanged(
                Identities.twice(env).map(pair -> pair, KRYO_PAIR).rebalance()); // hazard
    }

    @Breach(NORMALISATION)
    public static DataStream<String> inputMeetsItselfInAKryoRecord(StreamExecutionEnvironment env) {
        class Shared {
            static final Part PART = new Part();
        }
        return Aliases.leftChanged(
                ids(env).map(id -> Shared.PART)
                        .map(
                                part -> {
                                    Pair pair = new Pair();
                                    pair.left = part;
                                    pair.right = Shared.PART; // hazard
                                    return pair;
                                },
                                KRYO_PAIR)
                        .rebalance());
    }

    @Breach(NORMALISATION)
    public static DataStream<String> uuidMakesTheCopySerialize(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            Traced traced = new Traced();
                            traced.trace = new UUID(0, id);
                            traced.memo = "set"; // hazard
                            return traced;
                        },
                        Types.GENERIC(Traced.class))
                .map(traced -> "memo " + traced.memo);
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> readLeavesATransientDefault(StreamExecutionEnvironment env) {
        return ids(env).map(id -> new Styled(), Types.GENERIC(Styled.class))
                .rebalance()
                .filter(styled -> styled.id == 0)
                .map(styled -> "count " + styled.style.count++); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> givenElementsHaveATransientDefault(
            StreamExecutionEnvironment env) {
        return env.fromData(Types.GENERIC(Themed.class), new Themed(), new Themed())
                .map(themed -> "count " + themed.theme.count++); // hazard
    }

    @Breach(IDENTITY)
    public static DataStream<String> recreatedValueInAnIdentityMap(StreamExecutionEnvironment env) {
        Map<Instant, String> seen = new IdentityHashMap<>();
        return ids(env).map(id -> Instant.EPOCH, Types.GENERIC(Instant.class))
                .map(time -> "seen " + seen.put(time, "before")); // hazard
    }

    @Breach(IDENTITY)
    public static DataStream<String> recreatedValueInACompareAndSet(
            StreamExecutionEnvironment env) {
        return ids(env).map(id -> Instant.EPOCH, Types.GENERIC(Instant.class))
                .map(
                        time ->
                                "same "
                                        + new AtomicReference<>(Instant.EPOCH)
                                                .compareAndSet(time, null)); // hazard
    }

    @Breach(NORMALISATION)
    public static DataStream<String> mapThatOccursTwiceIsSplit(StreamExecutionEnvironment env) {
        return leftMapChanged(twoMaps(env, true)); // hazard
    }

    @Breach(NORMALISATION)
    public static DataStream<String> mapThatOccursTwiceSurvivesTheNetwork(
            StreamExecutionEnvironment env) {
        return leftMapChanged(twoMaps(env, true).rebalance().filter(maps -> true)); // hazard
    }

    @Breach(NORMALISATION)
    public static DataStream<String> mapThatOccursTwiceReachesTheNetwork(
            StreamExecutionEnvironment env) {
        return leftMapChanged(twoMaps(env, true).filter(maps -> true).rebalance()); // hazard
    }

    @Breach(NORMALISATION)
    public static DataStream<String> emptyMapIsSplitOnceItIsFilled(StreamExecutionEnvironment env) {
        return leftMapChanged(
                twoMaps(env, false).filter(maps -> maps.left.put("k", "filled") == null)); // hazard
    }

    @Breach(NORMALISATION)
    public static DataStream<String> arrayThatOccursTwiceIsSplit(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            Shelves shelves = new Shelves();
                            shelves.top = new Part[] {new Part()};
                            shelves.bottom = shelves.top; // hazard
                            return shelves;
                        },
                        Types.GENERIC(Shelves.class))
                .map(shelves -> (shelves.top[0] = null) + " " + shelves.bottom[0]);
    }

    @Breach(IDENTITY)
    public static DataStream<String> uuidMakesTheCopyRenewStrings(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            Labelled labelled = new Labelled();
                            labelled.id = new UUID(0, id);
                            labelled.label = "label";
                            return labelled;
                        },
                        Types.GENERIC(Labelled.class))
                .map(labelled -> "same " + (labelled.label == "label")); // hazard
    }

    private static DataStream<Maps> twoMaps(StreamExecutionEnvironment env, boolean filled) {
        return ids(env).map(
                        id -> {
                            Maps maps = new Maps();
                            maps.left = new HashMap<>();
                            maps.right = maps.left;
                            if (filled) {
                                maps.left.put("k", "first");
                            }
                            return maps;
                        },
                        Types.GENERIC(Maps.class));
    }

    private static DataStream<String> leftMapChanged(DataStream<Maps> records) {
        return records.map(maps -> maps.left.put("k", "changed") + " " + maps.right.get("k"));
    }

    public static class Maps {
        Map<String, String> left;
        Map<String, String> right;
    }

    public static class Shelves {
        Part[] top;
        Part[] bottom;
    }

    public static class Labelled {
        UUID id;
        String label;
    }

    public static class Index {
        public Map<String, Part> parts;
    }

    public static class Traced {
        UUID trace;
        transient String memo;
    }

    public static class Styled {
        private static final Part DEFAULT = new Part();

        long id;
        transient Part style = DEFAULT;
    }

    public static class Themed {
        private static final Part DEFAULT = new Part();

        transient Part theme = DEFAULT;
    }
}
