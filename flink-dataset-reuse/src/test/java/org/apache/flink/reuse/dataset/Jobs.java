package org.apache.flink.reuse.dataset;

import org.apache.flink.api.common.typeinfo.TypeHint;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.DataSet;
import org.apache.flink.api.java.ExecutionEnvironment;
import org.apache.flink.api.java.io.DiscardingOutputFormat;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.types.LongValue;
import org.apache.flink.types.StringValue;

import java.util.List;
import java.util.stream.Stream;

/** All jobs of the differential suite, and their inputs. */
final class Jobs {
    static final TypeInformation<Item> ITEM = TypeInformation.of(Item.class);

    private Jobs() {}

    static List<Job> all() {
        return Stream.of(OneInputJobs.all(), TwoInputJobs.all(), IterativeJobs.all())
                .flatMap(List::stream)
                .toList();
    }

    static Job named(String name) {
        return all().stream().filter(job -> job.name().equals(name)).findFirst().orElseThrow();
    }

    /** Items in a fixed order, from one task. */
    static DataSet<Item> source(ExecutionEnvironment env, int count, int keys, int paddingBytes) {
        return env.generateSequence(0, count - 1)
                .setParallelism(1)
                .map(index -> Item.of(index, keys, paddingBytes))
                .setParallelism(1);
    }

    /** Items behind a shuffle, so that they are reused objects where the mode allows. */
    static DataSet<Item> items(ExecutionEnvironment env) {
        return source(env, 120, 7, 0).rebalance();
    }

    /** Items with a second consumer, so that no driver is chained to them. */
    static DataSet<Item> unchainableItems(ExecutionEnvironment env) {
        DataSet<Item> items = items(env);
        items.output(new DiscardingOutputFormat<>());
        return items;
    }

    /** About three times a slot's managed memory. */
    static DataSet<Item> bulkyItems(ExecutionEnvironment env, int keys) {
        return source(env, 3000, keys, 2000);
    }

    static DataSet<Tuple2<StringValue, LongValue>> pairs(DataSet<Item> items) {
        return items.map(Functions::keyAndAmount).returns(new TypeHint<>() {});
    }
}
