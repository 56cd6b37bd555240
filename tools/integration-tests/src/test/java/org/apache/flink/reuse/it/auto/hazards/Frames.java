package org.apache.flink.reuse.it.auto.hazards;

import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamUtils;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;

import java.io.Serializable;

/**
 * The plain half of a hazard. Each of these is harmless alone, so a hazard pairs one with a
 * function that hides the other half, and AUTO must find exactly that to keep the copy.
 */
public final class Frames {
    private Frames() {}

    static DataStream<Long> ids(StreamExecutionEnvironment env) {
        return env.fromSequence(1, 4);
    }

    /** A new item for each id. */
    static SingleOutputStreamOperator<Item> fresh(StreamExecutionEnvironment env) {
        return ids(env).map(id -> new Item(id));
    }

    /** One item, refilled with each id. Its counts are never reset, so writes to them add up. */
    static SingleOutputStreamOperator<Item> reused(StreamExecutionEnvironment env) {
        Item item = new Item();
        return ids(env).map(id -> item.refill(id));
    }

    /** The same object for each id. */
    static <T> DataStream<T> repeated(
            StreamExecutionEnvironment env, T value, TypeInformation<T> type) {
        return ids(env).map(id -> value, type);
    }

    /** Changes each item and its part, and shows it. */
    static DataStream<String> changed(DataStream<Item> items) {
        return items.map(
                item -> {
                    item.count++;
                    item.part.count++;
                    return item.toString();
                });
    }

    /** Keeps each item, and shows it when the next one arrives. */
    static DataStream<String> previous(DataStream<Item> items) {
        Box<Item> last = new Box<>();
        return items.map(
                item -> {
                    String text = "after " + last.value;
                    last.value = item;
                    return text;
                });
    }

    /** Only reads each item. */
    static DataStream<String> shown(DataStream<Item> items) {
        return items.map(item -> item.toString());
    }

    static <T> DataStream<String> timestamps(DataStream<T> records) {
        return records.process(
                new ProcessFunction<T, String>() {
                    @Override
                    public void processElement(T value, Context ctx, Collector<String> out) {
                        out.collect("at " + ctx.timestamp());
                    }
                });
    }

    /** Gives each item its id as timestamp. */
    static DataStream<Item> timed(DataStream<Item> items) {
        return items.assignTimestampsAndWatermarks(
                WatermarkStrategy.<Item>forMonotonousTimestamps()
                        .withTimestampAssigner((item, previous) -> item.id));
    }

    /** One key for all items, without a shuffle, so the keyed operator stays in the chain. */
    static KeyedStream<Item, Integer> keyedInChain(DataStream<Item> items) {
        return DataStreamUtils.reinterpretAsKeyedStream(items, item -> 0, Types.INT);
    }

    /** Stands for a field of the lambda that captures it. */
    static final class Box<T> implements Serializable {
        T value;
    }

    public static class Item implements Serializable, Cloneable {
        public long id;
        public int count;
        public Part part = new Part();

        public Item() {}

        Item(long id) {
            refill(id);
        }

        Item refill(long newId) {
            id = newId;
            part.id = newId;
            return this;
        }

        Item with(Part newPart) {
            part = newPart;
            return this;
        }

        public Part getPart() {
            return part;
        }

        public void setCount(int count) {
            this.count = count;
        }

        void touch() {
            count++;
        }

        Item shallowClone() throws CloneNotSupportedException {
            return (Item) clone();
        }

        @Override
        public String toString() {
            return "item " + id + "*" + count + " " + part;
        }
    }

    public static class Part implements Serializable {
        public long id;
        public int count;

        @Override
        public String toString() {
            return "part " + id + "*" + count;
        }
    }

    public static class Pair implements Serializable {
        public Part left = new Part();
        public Part right = new Part();
    }
}
