package org.apache.flink.reuse.it.contract;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A POJO that is mutable at every level, with one immutable and one mutable field to key by. */
public class Item {
    public long time;
    public String group;
    public Key key;
    public long amount;
    public long[] parts;

    /** A mutable key. */
    public static class Key {
        public int id;

        @Override
        public boolean equals(Object other) {
            return other instanceof Key key && key.id == id;
        }

        @Override
        public int hashCode() {
            return id;
        }
    }

    static Item of(long time, int group, long amount) {
        Item item = new Item();
        item.time = time;
        item.group = "g" + group;
        item.key = new Key();
        item.key.id = group;
        item.amount = amount;
        item.parts = new long[] {amount, time};
        return item;
    }

    /** Items of three groups, 10 ms apart, of which every seventh is {@code delay} ms late. */
    static List<Item> sample(long delay) {
        return IntStream.range(0, 48)
                .mapToObj(i -> of(1000 + 10L * i - (i % 7 == 6 ? delay : 0), i % 3, i * 17L % 23))
                .toList();
    }

    Item copy() {
        Item copy = of(time, key.id, amount);
        copy.group = group;
        copy.parts = parts.clone();
        return copy;
    }

    /** Changes this item, but not its keys or time. */
    Item add(long more) {
        amount += more;
        parts[0] += more;
        return this;
    }

    @Override
    public String toString() {
        return time + "/" + group + "/" + key.id + "/" + amount + Arrays.toString(parts);
    }
}
