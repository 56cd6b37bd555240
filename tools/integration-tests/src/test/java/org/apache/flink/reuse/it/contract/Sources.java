package org.apache.flink.reuse.it.contract;

import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.io.GenericInputFormat;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.streaming.api.datastream.DataStream;

/** The streams that pipelines start from. Each call makes a source of its own. */
final class Sources {
    static final TypeInformation<Item> ITEM = Types.POJO(Item.class);

    private Sources() {}

    /** Items in the order of their timestamps. */
    static DataStream<Item> ordered(Job job) {
        return job.env
                .fromData(Item.sample(0), ITEM)
                .assignTimestampsAndWatermarks(
                        WatermarkStrategy.<Item>forMonotonousTimestamps()
                                .withTimestampAssigner((item, previous) -> item.time));
    }

    /** Ordered items that the next operator reads from the network. */
    static DataStream<Item> shuffled(Job job) {
        return ordered(job).rebalance();
    }

    /** Items of which some are late, with a watermark after each. */
    static DataStream<Item> disordered(Job job) {
        return job.env
                .fromData(Item.sample(130), ITEM)
                .assignTimestampsAndWatermarks(
                        WatermarkStrategy.<Item>forGenerator(context -> new AfterEachItem())
                                .withTimestampAssigner((item, previous) -> item.time));
    }

    /** Group, amount and parts of each item. */
    static DataStream<Tuple3<String, Long, long[]>> tuples(Job job) {
        return ordered(job)
                .map(
                        item -> Tuple3.of(item.group, item.amount, item.parts),
                        Types.TUPLE(Types.STRING, Types.LONG, Types.PRIMITIVE_ARRAY(Types.LONG)));
    }

    /** One object for all items, from an InputFormat. */
    static DataStream<Item> reused(Job job) {
        return job.env.createInput(new Counting(), ITEM);
    }

    /** Sets every field but the amount, as a format that reads some columns only would. */
    static Item fill(Item reuse, int number) {
        reuse.time = number;
        reuse.group = "g" + number % 3;
        reuse.key.id = number % 3;
        reuse.parts = new long[] {number};
        return reuse;
    }

    /** Reads the item itself, and not only its timestamp. */
    static final class AfterEachItem implements WatermarkGenerator<Item> {
        @Override
        public void onEvent(Item item, long timestamp, WatermarkOutput output) {
            output.emitWatermark(new Watermark(item.time - 1));
        }

        @Override
        public void onPeriodicEmit(WatermarkOutput output) {}
    }

    private static final class Counting extends GenericInputFormat<Item> {
        private static final long serialVersionUID = 1L;
        private int count;

        @Override
        public boolean reachedEnd() {
            return count == 24;
        }

        @Override
        public Item nextRecord(Item reuse) {
            return fill(reuse, count++);
        }
    }
}
