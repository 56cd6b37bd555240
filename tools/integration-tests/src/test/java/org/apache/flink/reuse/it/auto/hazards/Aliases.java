package org.apache.flink.reuse.it.auto.hazards;

import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple1;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.reuse.it.auto.Breach;
import org.apache.flink.reuse.it.auto.hazards.Frames.Item;
import org.apache.flink.reuse.it.auto.hazards.Frames.Pair;
import org.apache.flink.reuse.it.auto.hazards.Frames.Part;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import static org.apache.flink.reuse.it.auto.Hazard.Kind.NORMALISATION;
import static org.apache.flink.reuse.it.auto.hazards.Frames.fresh;
import static org.apache.flink.reuse.it.auto.hazards.Frames.ids;

/** New records that hold one object twice. Flink's copy makes two objects of it. */
public final class Aliases {
    private Aliases() {}

    @Breach(NORMALISATION)
    public static DataStream<String> inTwoFields(StreamExecutionEnvironment env) {
        return leftChanged(
                ids(env).map(
                                id -> {
                                    Pair pair = new Pair();
                                    pair.right = pair.left; // hazard
                                    return pair;
                                }));
    }

    @Breach(NORMALISATION)
    public static DataStream<String> madeInTheInput(StreamExecutionEnvironment env) {
        return leftChanged(
                ids(env).map(id -> new Pair())
                        .filter(
                                pair -> {
                                    pair.left = pair.right; // hazard
                                    return true;
                                }));
    }

    @Breach(NORMALISATION)
    public static DataStream<String> madeByAHelperGivenOneObjectTwice(
            StreamExecutionEnvironment env) {
        class Helper {
            static Pair of(Part left, Part right) {
                Pair pair = new Pair();
                pair.left = left;
                pair.right = right;
                return pair;
            }
        }
        return leftChanged(fresh(env).map(item -> Helper.of(item.part, item.getPart()))); // hazard
    }

    @Breach(NORMALISATION)
    public static DataStream<String> fromTwoLookUps(StreamExecutionEnvironment env) {
        return leftChanged(
                ids(env).map(
                                id -> {
                                    Map<Long, Part> parts = new HashMap<>();
                                    Pair pair = new Pair();
                                    pair.left = parts.computeIfAbsent(id, key -> new Part());
                                    pair.right =
                                            parts.computeIfAbsent(id, key -> new Part()); // hazard
                                    return pair;
                                }));
    }

    @Breach(NORMALISATION)
    public static DataStream<String> survivesABorrowingOperator(StreamExecutionEnvironment env) {
        return leftChanged(
                ids(env).map(
                                id -> {
                                    Pair pair = new Pair();
                                    pair.right = pair.left; // hazard
                                    return pair;
                                })
                        .filter(pair -> pair.left.count == 0));
    }

    @Breach(NORMALISATION)
    public static DataStream<String> survivesKryo(StreamExecutionEnvironment env) {
        return leftChanged(throughKryo(env).map(pair -> pair, Types.POJO(Pair.class))); // hazard
    }

    @Breach(NORMALISATION)
    public static DataStream<String> survivesKryoOnTheNetwork(StreamExecutionEnvironment env) {
        return leftChanged(
                throughKryo(env).rebalance().map(pair -> pair, Types.POJO(Pair.class))); // hazard
    }

    @Breach(NORMALISATION)
    public static DataStream<String> atTwoDepths(StreamExecutionEnvironment env) {
        return fresh(env)
                .map(
                        item -> Tuple2.of(item, item.part), // hazard
                        Types.<Tuple2<Item, Part>>TUPLE(
                                Types.POJO(Item.class), Types.POJO(Part.class)))
                .map(both -> both.f1.count++ + " " + both.f0);
    }

    @Breach(NORMALISATION)
    public static DataStream<String> addedToAListInALoop(StreamExecutionEnvironment env) {
        return firstChanged(
                ids(env).map(
                                id -> {
                                    Part part = new Part();
                                    List<Part> parts = new ArrayList<>();
                                    for (int round = 0; round < 2; round++) {
                                        parts.add(part); // hazard
                                    }
                                    return parts;
                                },
                                Types.LIST(Types.POJO(Part.class))));
    }

    @Breach(NORMALISATION)
    public static DataStream<String> listAddedToItself(StreamExecutionEnvironment env) {
        return firstChanged(
                ids(env).map(
                                id -> {
                                    List<Part> parts = new ArrayList<>();
                                    parts.add(new Part());
                                    parts.addAll(new ArrayList<>(parts)); // hazard
                                    return parts;
                                },
                                Types.LIST(Types.POJO(Part.class))));
    }

    @Breach(NORMALISATION)
    public static DataStream<String> mappedToOneObjectByAStream(StreamExecutionEnvironment env) {
        return firstChanged(
                fresh(env)
                        .map(
                                item ->
                                        Stream.of(1, 2)
                                                .map(n -> item.part)
                                                .collect(Collectors.toList()), // hazard
                                Types.LIST(Types.POJO(Part.class))));
    }

    @Breach(NORMALISATION)
    public static DataStream<String> filledIntoAnArray(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            int[][] grid = new int[2][];
                            Arrays.fill(grid, new int[1]); // hazard
                            return grid;
                        })
                .map(grid -> grid[0][0]++ + " " + grid[1][0]);
    }

    @Breach(NORMALISATION)
    public static DataStream<String> shiftedWithinAnArray(StreamExecutionEnvironment env) {
        return ids(env).map(id -> new int[2][1])
                .map(
                        grid -> {
                            System.arraycopy(grid, 0, grid, 1, 1); // hazard
                            return grid;
                        })
                .map(grid -> grid[0][0]++ + " " + grid[1][0]);
    }

    @Breach(NORMALISATION)
    public static DataStream<String> byProjection(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> Tuple1.of(new Part()),
                        Types.<Tuple1<Part>>TUPLE(Types.POJO(Part.class)))
                .<Tuple2<Part, Part>>project(0, 0) // hazard
                .map(both -> both.f0.count++ + " " + both.f1);
    }

    @Breach(NORMALISATION)
    public static DataStream<String> acrossTwoKryoFields(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            Part part = new Part();
                            return Tuple2.of(part, part); // hazard
                        },
                        Types.<Tuple2<Part, Part>>TUPLE(
                                Types.GENERIC(Part.class), Types.GENERIC(Part.class)))
                .map(both -> both.f0.count++ + " " + both.f1);
    }

    static DataStream<String> leftChanged(DataStream<Pair> pairs) {
        return pairs.map(pair -> pair.left.count++ + " " + pair.right);
    }

    static DataStream<String> firstChanged(DataStream<List<Part>> lists) {
        return lists.map(parts -> parts.get(0).count++ + " " + parts.get(1));
    }

    private static DataStream<Pair> throughKryo(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            Pair pair = new Pair();
                            pair.right = pair.left;
                            return pair;
                        },
                        Types.GENERIC(Pair.class));
    }
}
