package org.apache.flink.reuse.dataset;

import org.apache.flink.api.common.functions.CoGroupFunction;
import org.apache.flink.api.common.functions.GroupCombineFunction;
import org.apache.flink.api.common.functions.GroupReduceFunction;
import org.apache.flink.api.common.functions.JoinFunction;
import org.apache.flink.api.common.functions.MapPartitionFunction;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.types.LongValue;
import org.apache.flink.types.StringValue;
import org.apache.flink.util.Collector;

import java.util.Date;

/** Functions whose results do not depend on the order or partitioning of their input. */
final class Functions {
    private Functions() {}

    static Item larger(Item a, Item b) {
        return a.amount.compareTo(b.amount) > 0 ? a : b;
    }

    /** A new record made of the larger argument's fields. */
    static Item largerRewrapped(Item a, Item b) {
        return takeFields(new Item(), larger(a, b));
    }

    /** The first argument, given the larger one's fields. */
    static Item largerInPlace(Item a, Item b) {
        return takeFields(a, larger(a, b));
    }

    /** Adds to the second argument, which grows as it does. */
    static Item appendToSecond(Item a, Item b) {
        b.amount.setValue(a.amount.getValue() + b.amount.getValue());
        b.padding = new byte[a.padding.length + b.padding.length];
        return b;
    }

    private static Item takeFields(Item target, Item source) {
        target.key = source.key;
        target.amount = source.amount;
        target.day = source.day;
        target.padding = source.padding;
        return target;
    }

    /** Emits every record that it is handed, so that a {@link Witness} gets them. */
    static class Forward<T>
            implements MapPartitionFunction<T, T>,
                    GroupReduceFunction<T, T>,
                    CoGroupFunction<T, T, T> {
        private static final long serialVersionUID = 1L;

        @Override
        public void mapPartition(Iterable<T> records, Collector<T> out) {
            records.forEach(out::collect);
        }

        @Override
        public void reduce(Iterable<T> records, Collector<T> out) {
            mapPartition(records, out);
        }

        @Override
        public void coGroup(Iterable<T> first, Iterable<T> second, Collector<T> out) {
            mapPartition(first, out);
            mapPartition(second, out);
        }
    }

    /** {@link Forward} as a combiner too. */
    static final class CombiningForward extends Forward<Item>
            implements GroupCombineFunction<Item, Item> {
        private static final long serialVersionUID = 1L;

        @Override
        public void combine(Iterable<Item> records, Collector<Item> out) {
            mapPartition(records, out);
        }
    }

    /** Emits every record with its position in the group, which shows where groups end. */
    static final class Number<T> implements GroupReduceFunction<T, Tuple2<Integer, T>> {
        private static final long serialVersionUID = 1L;

        @Override
        public void reduce(Iterable<T> records, Collector<Tuple2<Integer, T>> out) {
            int position = 0;
            for (T record : records) {
                out.collect(Tuple2.of(position++, record));
            }
        }
    }

    /** Emits both sides of an outer join. */
    static final class Pair implements JoinFunction<Item, Item, Tuple2<Item, Item>> {
        private static final long serialVersionUID = 1L;

        @Override
        public Tuple2<Item, Item> join(Item first, Item second) {
            return Tuple2.of(first, second);
        }
    }

    /** Emits the entry of a solution set with the amounts of its group of the workset added. */
    static void addUp(Iterable<Item> solution, Iterable<Item> workset, Collector<Item> out) {
        long sum = 0;
        for (Item item : workset) {
            sum += item.amount.getValue();
        }
        for (Item entry : solution) {
            entry.amount.setValue(entry.amount.getValue() + sum);
            out.collect(entry);
        }
    }

    /** One record from the parts of two. */
    static Item mix(Item first, Item second) {
        Item mixed = takeFields(new Item(), first);
        mixed.amount = second.amount;
        return mixed;
    }

    static Tuple2<StringValue, LongValue> keyAndAmount(Item item) {
        return Tuple2.of(item.key, item.amount);
    }

    static Tuple2<String, Date> keyAndDate(Item item) {
        return Tuple2.of(item.key.getValue(), new Date(item.amount.getValue()));
    }
}
