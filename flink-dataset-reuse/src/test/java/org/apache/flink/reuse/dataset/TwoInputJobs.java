package org.apache.flink.reuse.dataset;

import org.apache.flink.api.common.operators.Keys.ExpressionKeys;
import org.apache.flink.api.common.operators.base.JoinOperatorBase.JoinHint;
import org.apache.flink.api.java.DataSet;
import org.apache.flink.api.java.ExecutionEnvironment;
import org.apache.flink.api.java.operators.CoGroupRawOperator;
import org.apache.flink.api.java.operators.join.JoinOperatorSetsBase;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.optimizer.Optimizer;
import org.apache.flink.reuse.dataset.Functions.Forward;
import org.apache.flink.reuse.dataset.Job.Trait;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

import static org.apache.flink.api.common.operators.base.JoinOperatorBase.JoinHint.REPARTITION_HASH_FIRST;
import static org.apache.flink.api.common.operators.base.JoinOperatorBase.JoinHint.REPARTITION_HASH_SECOND;
import static org.apache.flink.api.common.operators.base.JoinOperatorBase.JoinHint.REPARTITION_SORT_MERGE;
import static org.apache.flink.reuse.dataset.Job.Trait.CLUSTER_ONLY;
import static org.apache.flink.reuse.dataset.Job.Trait.SPILLS;
import static org.apache.flink.reuse.dataset.Job.Trait.WRONG_ON_STOCK_FALSE;
import static org.apache.flink.reuse.dataset.Job.Trait.WRONG_ON_STOCK_TRUE;
import static org.apache.flink.reuse.dataset.Jobs.ITEM;
import static org.apache.flink.reuse.dataset.Jobs.bulkyItems;
import static org.apache.flink.reuse.dataset.Jobs.pairs;
import static org.apache.flink.reuse.dataset.Jobs.source;

/** Jobs over joins, crosses and co-groups. */
final class TwoInputJobs {
    private static final Trait[] WRONG_ON_STOCK = {WRONG_ON_STOCK_TRUE, WRONG_ON_STOCK_FALSE};

    private TwoInputJobs() {}

    static List<Job> all() {
        return Stream.of(joins(), spillingJoins(), crosses(), coGroups(), builtIns())
                .flatMap(List::stream)
                .toList();
    }

    /** With {@link #right}, has keys that match 0:1, 1:0, 1:1, 1:n, n:1 and n:m. */
    private static DataSet<Item> left(ExecutionEnvironment env) {
        return withKeys(env, "aaaabcccdefghhijklmwx");
    }

    private static DataSet<Item> right(ExecutionEnvironment env) {
        return withKeys(env, "aaabbbcdefnnopqrstwx");
    }

    private static DataSet<Item> withKeys(ExecutionEnvironment env, String keys) {
        List<Item> items = new ArrayList<>();
        for (int i = 0; i < keys.length(); i++) {
            items.add(Item.of(i, keys.length(), 0));
            items.get(i).key.setValue(keys, i, 1);
        }
        return env.fromCollection(items);
    }

    private interface JoinType {
        JoinOperatorSetsBase<Item, Item> of(DataSet<Item> left, DataSet<Item> right, JoinHint hint);
    }

    private static List<Job> joins() {
        Map<String, JoinType> types = new TreeMap<>();
        types.put("inner", DataSet::join);
        types.put("left", DataSet::leftOuterJoin);
        types.put("right", DataSet::rightOuterJoin);
        types.put("full", DataSet::fullOuterJoin);
        List<Job> jobs = new ArrayList<>();
        for (JoinHint hint :
                List.of(REPARTITION_HASH_FIRST, REPARTITION_HASH_SECOND, REPARTITION_SORT_MERGE)) {
            types.forEach(
                    (name, type) ->
                            jobs.add(
                                    Job.of(
                                            name + " join, " + hint,
                                            env -> onKey(type.of(left(env), right(env), hint)),
                                            hint == REPARTITION_SORT_MERGE
                                                    ? new Trait[0]
                                                    : WRONG_ON_STOCK)));
        }
        return jobs;
    }

    private static List<Job> spillingJoins() {
        return List.of(
                Job.of(
                        "hash join, spilling",
                        env ->
                                onKey(
                                        bulkyItems(env, 2000)
                                                .fullOuterJoin(
                                                        source(env, 2500, 2500, 0),
                                                        REPARTITION_HASH_FIRST)),
                        SPILLS,
                        WRONG_ON_STOCK_TRUE,
                        WRONG_ON_STOCK_FALSE),
                Job.of(
                        "merge join of groups larger than memory",
                        env ->
                                onKey(
                                        source(env, 6, 2, 0)
                                                .join(bulkyItems(env, 2), REPARTITION_SORT_MERGE)),
                        SPILLS));
    }

    private static DataSet<?> onKey(JoinOperatorSetsBase<Item, Item> join) {
        return join.where("key").equalTo("key").with(new Functions.Pair());
    }

    private static List<Job> crosses() {
        String blockedFirst = Optimizer.HINT_LOCAL_STRATEGY_NESTEDLOOP_BLOCKED_OUTER_FIRST;
        List<Job> jobs = new ArrayList<>();
        for (String strategy :
                List.of(
                        blockedFirst,
                        Optimizer.HINT_LOCAL_STRATEGY_NESTEDLOOP_BLOCKED_OUTER_SECOND,
                        Optimizer.HINT_LOCAL_STRATEGY_NESTEDLOOP_STREAMED_OUTER_FIRST,
                        Optimizer.HINT_LOCAL_STRATEGY_NESTEDLOOP_STREAMED_OUTER_SECOND)) {
            jobs.add(
                    Job.of(
                            "cross, " + strategy,
                            env -> cross(left(env), right(env), strategy),
                            WRONG_ON_STOCK));
        }
        jobs.add(
                Job.of(
                        "cross in several blocks",
                        env -> cross(bulkyItems(env, 9), source(env, 2, 2, 9000), blockedFirst),
                        WRONG_ON_STOCK));
        return jobs;
    }

    private static DataSet<?> cross(DataSet<Item> first, DataSet<Item> second, String strategy) {
        Configuration hints = new Configuration();
        hints.setString(Optimizer.HINT_LOCAL_STRATEGY, strategy);
        return first.cross(second).withParameters(hints);
    }

    private static List<Job> coGroups() {
        ExpressionKeys<Item> key = new ExpressionKeys<>("key", ITEM);
        return List.of(
                Job.of("co-group", env -> coGroup(left(env), right(env))),
                Job.of(
                        "co-group, spilling",
                        env -> coGroup(bulkyItems(env, 50), left(env)),
                        SPILLS),
                Job.of(
                        "raw co-group, spilling",
                        env ->
                                new CoGroupRawOperator<>(
                                        bulkyItems(env, 50),
                                        left(env),
                                        key,
                                        key,
                                        new Forward<>(),
                                        ITEM,
                                        "raw"),
                        SPILLS,
                        CLUSTER_ONLY,
                        WRONG_ON_STOCK_TRUE,
                        WRONG_ON_STOCK_FALSE));
    }

    private static DataSet<Item> coGroup(DataSet<Item> first, DataSet<Item> second) {
        return first.coGroup(second).where("key").equalTo("key").with(new Forward<>());
    }

    private static List<Job> builtIns() {
        return List.of(
                Job.of(
                        "join into tuples",
                        env ->
                                left(env)
                                        .join(right(env), REPARTITION_SORT_MERGE)
                                        .where("key")
                                        .equalTo("key"),
                        WRONG_ON_STOCK_FALSE),
                Job.of(
                        "join projection",
                        env ->
                                pairs(left(env))
                                        .join(pairs(right(env)), REPARTITION_SORT_MERGE)
                                        .where(0)
                                        .equalTo(0)
                                        .projectFirst(0, 1)
                                        .projectSecond(1),
                        WRONG_ON_STOCK_FALSE),
                Job.of(
                        "join by key selector, projecting a record and its field",
                        env ->
                                pairs(left(env))
                                        .join(right(env), REPARTITION_SORT_MERGE)
                                        .where(pair -> pair.f0)
                                        .equalTo(item -> item.key)
                                        .projectFirst()
                                        .projectFirst(1),
                        WRONG_ON_STOCK),
                Job.of(
                        "cross projection",
                        env -> pairs(left(env)).cross(right(env)).projectFirst(1).projectSecond(),
                        WRONG_ON_STOCK),
                Job.of(
                        "cross projecting a field twice",
                        env -> pairs(left(env)).cross(right(env)).projectFirst(1, 1),
                        WRONG_ON_STOCK));
    }
}
