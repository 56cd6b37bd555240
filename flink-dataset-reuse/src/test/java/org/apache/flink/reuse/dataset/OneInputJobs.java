package org.apache.flink.reuse.dataset;

import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.operators.Order;
import org.apache.flink.api.common.operators.base.ReduceOperatorBase.CombineHint;
import org.apache.flink.api.common.typeinfo.TypeHint;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.DataSet;
import org.apache.flink.api.java.ExecutionEnvironment;
import org.apache.flink.api.java.tuple.Tuple1;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.utils.DataSetUtils;
import org.apache.flink.reuse.dataset.Functions.CombiningForward;
import org.apache.flink.reuse.dataset.Functions.Forward;
import org.apache.flink.types.LongValue;
import org.apache.flink.types.StringValue;

import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.stream.Stream;

import static org.apache.flink.reuse.dataset.Job.Trait.CLUSTER_ONLY;
import static org.apache.flink.reuse.dataset.Job.Trait.SPILLS;
import static org.apache.flink.reuse.dataset.Job.Trait.WRONG_ON_STOCK_FALSE;
import static org.apache.flink.reuse.dataset.Job.Trait.WRONG_ON_STOCK_TRUE;
import static org.apache.flink.reuse.dataset.Jobs.ITEM;
import static org.apache.flink.reuse.dataset.Jobs.bulkyItems;
import static org.apache.flink.reuse.dataset.Jobs.items;
import static org.apache.flink.reuse.dataset.Jobs.pairs;
import static org.apache.flink.reuse.dataset.Jobs.source;
import static org.apache.flink.reuse.dataset.Jobs.unchainableItems;

/** Jobs over sources, the drivers with one input, and Flink's own functions for them. */
final class OneInputJobs {
    private OneInputJobs() {}

    static List<Job> all() {
        return Stream.of(maps(), reduces(), groups(), builtIns()).flatMap(List::stream).toList();
    }

    private static List<Job> maps() {
        FlatMapFunction<Item, Item> forward = (item, out) -> out.collect(item);
        return List.of(
                Job.of("map", Jobs::unchainableItems),
                Job.of(
                        "flat map and filter",
                        env ->
                                unchainableItems(env)
                                        .flatMap(forward)
                                        .returns(ITEM)
                                        .filter(item -> item.amount.getValue() % 2 == 0)),
                Job.of("map partition", env -> items(env).mapPartition(new Forward<>())),
                Job.of(
                        "sort partition, spilling",
                        env -> bulkyItems(env, 50).sortPartition("key", Order.ASCENDING),
                        SPILLS));
    }

    private static List<Job> reduces() {
        List<Job> jobs = new ArrayList<>();
        jobs.add(
                Job.of(
                        "all-reduce",
                        env -> items(env).reduce(Functions::larger),
                        WRONG_ON_STOCK_TRUE));
        jobs.add(
                Job.of(
                        "all-reduce of flat tuples",
                        env -> flatPairs(env).maxBy(1),
                        WRONG_ON_STOCK_TRUE));
        jobs.add(
                Job.of(
                        "all-reduce that keeps fields",
                        env -> unchainableItems(env).reduce(Functions::largerInPlace),
                        WRONG_ON_STOCK_TRUE));
        jobs.add(Job.of("reduce of flat tuples", env -> flatPairs(env).groupBy(0).maxBy(1)));
        jobs.add(
                Job.of(
                        "reduce by key selector",
                        env -> items(env).groupBy(item -> item.key).reduce(Functions::larger),
                        WRONG_ON_STOCK_TRUE));
        jobs.add(
                Job.of(
                        "reduce into a new record",
                        env -> items(env).groupBy("key").reduce(Functions::largerRewrapped),
                        WRONG_ON_STOCK_TRUE));
        for (CombineHint hint : List.of(CombineHint.SORT, CombineHint.HASH)) {
            jobs.add(
                    Job.of(
                            "reduce, chained " + hint + " combiner",
                            env -> largestPerKey(items(env), hint),
                            WRONG_ON_STOCK_TRUE));
            jobs.add(
                    Job.of(
                            "reduce, unchained " + hint + " combiner",
                            env -> largestPerKey(unchainableItems(env), hint),
                            WRONG_ON_STOCK_TRUE));
        }
        jobs.add(
                Job.of(
                        "reduce, spilling",
                        env -> largestPerKey(bulkyItems(env, 2000), CombineHint.SORT),
                        SPILLS,
                        WRONG_ON_STOCK_TRUE));
        jobs.add(
                Job.of(
                        "reduce, overflowing hash combiner",
                        env ->
                                bulkyItems(env, 250)
                                        .groupBy("key")
                                        .reduce(Functions::appendToSecond)
                                        .setCombineHint(CombineHint.HASH),
                        WRONG_ON_STOCK_TRUE,
                        WRONG_ON_STOCK_FALSE));
        return jobs;
    }

    private static List<Job> groups() {
        return List.of(
                Job.of("all-group reduce", env -> items(env).reduceGroup(new CombiningForward())),
                Job.of("all-group combine", env -> items(env).combineGroup(new CombiningForward())),
                Job.of(
                        "group reduce, unchained combiner",
                        env ->
                                unchainableItems(env)
                                        .groupBy("key")
                                        .reduceGroup(new CombiningForward())),
                Job.of(
                        "group combine",
                        env -> items(env).groupBy("key").combineGroup(new CombiningForward())),
                Job.of(
                        "group reduce by key selector, spilling",
                        env ->
                                bulkyItems(env, 50)
                                        .groupBy(item -> item.key)
                                        .reduceGroup(new CombiningForward()),
                        SPILLS),
                Job.of(
                        "group by date",
                        env ->
                                items(env)
                                        .groupBy("day")
                                        .sortGroup("amount", Order.ASCENDING)
                                        .reduceGroup(new Functions.Number<>()),
                        WRONG_ON_STOCK_TRUE,
                        WRONG_ON_STOCK_FALSE),
                Job.of(
                        "group by array",
                        env ->
                                items(env)
                                        .map(item -> Tuple1.of(new int[] {item.key.hashCode()}))
                                        .returns(new TypeHint<Tuple1<int[]>>() {})
                                        .groupBy(0)
                                        .reduceGroup(new Functions.Number<>()),
                        WRONG_ON_STOCK_TRUE,
                        WRONG_ON_STOCK_FALSE));
    }

    private static List<Job> builtIns() {
        return List.of(
                Job.of("project", env -> pairs(items(env)).project(1, 0), WRONG_ON_STOCK_FALSE),
                Job.of(
                        "project a field twice",
                        env -> pairs(items(env)).project(1, 1),
                        WRONG_ON_STOCK_TRUE,
                        WRONG_ON_STOCK_FALSE),
                Job.of("largest Value per key", env -> pairs(items(env)).groupBy(0).max(1)),
                Job.of("sum", env -> pairs(items(env)).groupBy(0).sum(1)),
                Job.of(
                        "latest date per key",
                        env -> dates(items(env)).groupBy(0).max(1),
                        WRONG_ON_STOCK_TRUE),
                Job.of(
                        "latest date per key, spilling",
                        OneInputJobs::latestOfBulkyDates,
                        SPILLS,
                        WRONG_ON_STOCK_TRUE),
                Job.of(
                        "latest date",
                        env -> dates(items(env)).<Tuple1<Date>>project(1).max(0),
                        WRONG_ON_STOCK_TRUE),
                Job.of(
                        "distinct",
                        env -> pairs(items(env)).<Tuple1<StringValue>>project(0).distinct()),
                Job.of(
                        "first",
                        env ->
                                items(env)
                                        .groupBy("key")
                                        .sortGroup("amount", Order.DESCENDING)
                                        .first(2)),
                Job.of(
                        "sample with replacement",
                        env -> DataSetUtils.sample(inOneTask(env), true, 2, 1),
                        WRONG_ON_STOCK_TRUE,
                        WRONG_ON_STOCK_FALSE),
                Job.of(
                        "sample of a size",
                        env -> DataSetUtils.sampleWithSize(inOneTask(env), false, 10, 1),
                        WRONG_ON_STOCK_TRUE),
                Job.of(
                        "range partition",
                        env ->
                                DataSetUtils.countElementsPerPartition(
                                        source(env, 120, 7, 0).partitionByRange("amount")),
                        CLUSTER_ONLY,
                        WRONG_ON_STOCK_TRUE),
                Job.of(
                        "CSV with Value fields",
                        env ->
                                env.readCsvFile(Jobs.class.getResource("pairs.csv").toString())
                                        .types(StringValue.class, LongValue.class),
                        WRONG_ON_STOCK_FALSE));
    }

    private static DataSet<Item> largestPerKey(DataSet<Item> items, CombineHint hint) {
        return items.groupBy("key").reduce(Functions::largerInPlace).setCombineHint(hint);
    }

    private static DataSet<Tuple2<String, Long>> flatPairs(ExecutionEnvironment env) {
        return source(env, 120, 7, 0)
                .map(item -> Tuple2.of(item.key.getValue(), item.amount.getValue()))
                .returns(Types.TUPLE(Types.STRING, Types.LONG))
                .rebalance();
    }

    private static DataSet<Tuple2<String, Date>> dates(DataSet<Item> items) {
        return items.map(Functions::keyAndDate).returns(new TypeHint<>() {});
    }

    /** Partitioned beforehand, so that only the spilling sorter combines. */
    private static DataSet<?> latestOfBulkyDates(ExecutionEnvironment env) {
        return dates(source(env, 3000, 20, 0))
                .map(pair -> Tuple2.of(pair.f0.repeat(600), pair.f1))
                .returns(new TypeHint<Tuple2<String, Date>>() {})
                .partitionByHash(0)
                .groupBy(0)
                .max(1);
    }

    /** Seeded samples repeat only if each task gets the same records each time. */
    private static DataSet<Item> inOneTask(ExecutionEnvironment env) {
        env.setParallelism(1);
        return source(env, 120, 7, 0);
    }
}
