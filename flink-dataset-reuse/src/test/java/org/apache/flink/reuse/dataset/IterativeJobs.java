package org.apache.flink.reuse.dataset;

import org.apache.flink.api.common.functions.CoGroupFunction;
import org.apache.flink.api.common.functions.JoinFunction;
import org.apache.flink.api.common.operators.Keys.ExpressionKeys;
import org.apache.flink.api.common.operators.base.JoinOperatorBase.JoinHint;
import org.apache.flink.api.java.DataSet;
import org.apache.flink.api.java.ExecutionEnvironment;
import org.apache.flink.api.java.operators.DeltaIteration;
import org.apache.flink.api.java.operators.IterativeDataSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

import static org.apache.flink.reuse.dataset.Job.Trait.WRONG_ON_STOCK_FALSE;
import static org.apache.flink.reuse.dataset.Job.Trait.WRONG_ON_STOCK_TRUE;
import static org.apache.flink.reuse.dataset.Jobs.ITEM;
import static org.apache.flink.reuse.dataset.Jobs.source;

/** Bulk and delta iterations, each with a {@link Witness} inside the loop. */
final class IterativeJobs {
    private static final int SUPERSTEPS = 3;
    private static final int KEYS = 12;

    private IterativeJobs() {}

    static List<Job> all() {
        List<Job> jobs = new ArrayList<>(bulkIterations());
        Map<String, BinaryOperator<DataSet<Item>>> steps = new TreeMap<>();
        steps.put("join, solution first", (solution, work) -> join(solution, work, Functions::mix));
        steps.put(
                "join, solution second",
                (solution, work) -> join(work, solution, (a, b) -> Functions.mix(b, a)));
        steps.put(
                "co-group, solution first",
                (solution, work) -> coGroup(solution, work, Functions::addUp));
        steps.put(
                "co-group, solution second",
                (solution, work) ->
                        coGroup(work, solution, (a, b, out) -> Functions.addUp(b, a, out)));
        steps.forEach(
                (name, step) -> {
                    jobs.add(Job.of("delta " + name, env -> delta(env, step, false)));
                    jobs.add(Job.of("delta " + name + ", on heap", env -> delta(env, step, true)));
                });
        return jobs;
    }

    private static List<Job> bulkIterations() {
        return List.of(
                Job.of("bulk iteration with a termination criterion", IterativeJobs::untilEmpty),
                Job.of(
                        "bulk iteration with a cached union",
                        env -> bulk(env, loop -> loop.union(unique(env))),
                        WRONG_ON_STOCK_FALSE),
                Job.of(
                        "bulk iteration with a cached first build side",
                        env ->
                                bulk(
                                        env,
                                        loop ->
                                                hashJoin(
                                                        uneven(env),
                                                        loop,
                                                        JoinHint.REPARTITION_HASH_FIRST)),
                        WRONG_ON_STOCK_TRUE,
                        WRONG_ON_STOCK_FALSE),
                Job.of(
                        "bulk iteration with a cached second build side",
                        env ->
                                bulk(
                                        env,
                                        loop ->
                                                hashJoin(
                                                        loop,
                                                        uneven(env),
                                                        JoinHint.REPARTITION_HASH_SECOND)),
                        WRONG_ON_STOCK_TRUE,
                        WRONG_ON_STOCK_FALSE));
    }

    private static DataSet<Item> unique(ExecutionEnvironment env) {
        return source(env, KEYS, KEYS, 0);
    }

    /** Half of the keys occur twice. */
    private static DataSet<Item> uneven(ExecutionEnvironment env) {
        return source(env, KEYS + KEYS / 2, KEYS, 0);
    }

    private static DataSet<Item> bulk(ExecutionEnvironment env, UnaryOperator<DataSet<Item>> step) {
        IterativeDataSet<Item> loop = unique(env).iterate(SUPERSTEPS);
        return loop.closeWith(witnessed(step.apply(loop)));
    }

    private static DataSet<Item> untilEmpty(ExecutionEnvironment env) {
        IterativeDataSet<Item> loop = unique(env).iterate(10 * SUPERSTEPS);
        DataSet<Item> next = witnessed(loop);
        return loop.closeWith(next, next.filter(item -> item.day.getTime() < 1000 * SUPERSTEPS));
    }

    private static DataSet<Item> delta(
            ExecutionEnvironment env, BinaryOperator<DataSet<Item>> step, boolean onHeap) {
        // iterateDelta takes only positions in tuples.
        DeltaIteration<Item, Item> loop =
                new DeltaIteration<>(
                        env,
                        ITEM,
                        unique(env),
                        unique(env),
                        new ExpressionKeys<>("key", ITEM),
                        SUPERSTEPS);
        loop.setSolutionSetUnManaged(onHeap);
        DataSet<Item> delta = witnessed(step.apply(loop.getSolutionSet(), loop.getWorkset()));
        return loop.closeWith(delta, delta);
    }

    /** Undoes the witness's change to the key, so that the next superstep matches again. */
    private static DataSet<Item> witnessed(DataSet<Item> items) {
        return Witness.behind(items)
                .map(
                        item -> {
                            item.key.setLength(item.key.length() - 1);
                            return item;
                        });
    }

    private static DataSet<Item> hashJoin(
            DataSet<Item> first, DataSet<Item> second, JoinHint hint) {
        return first.join(second, hint).where("key").equalTo("key").with(Functions::mix);
    }

    private static DataSet<Item> join(
            DataSet<Item> first, DataSet<Item> second, JoinFunction<Item, Item, Item> function) {
        return first.join(second).where("key").equalTo("key").with(function);
    }

    private static DataSet<Item> coGroup(
            DataSet<Item> first, DataSet<Item> second, CoGroupFunction<Item, Item, Item> function) {
        return first.coGroup(second).where("key").equalTo("key").with(function).returns(ITEM);
    }
}
