package org.apache.flink.reuse.it.auto.hazards;

import org.apache.flink.api.common.eventtime.BoundedOutOfOrdernessWatermarks;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.reuse.it.auto.Breach;
import org.apache.flink.reuse.it.auto.hazards.Frames.Box;
import org.apache.flink.reuse.it.auto.hazards.Frames.Item;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamUtils;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.AssignerWithPunctuatedWatermarks;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;

import java.io.Serializable;
import java.time.Duration;

import static org.apache.flink.reuse.it.auto.Hazard.Kind.CONSUMER_CHANGES;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.CONSUMER_KEEPS;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.ENVELOPE;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.PRODUCER_KEEPS;
import static org.apache.flink.reuse.it.auto.hazards.Frames.fresh;
import static org.apache.flink.reuse.it.auto.hazards.Frames.ids;
import static org.apache.flink.reuse.it.auto.hazards.Frames.reused;
import static org.apache.flink.reuse.it.auto.hazards.Frames.shown;
import static org.apache.flink.reuse.it.auto.hazards.Frames.timestamps;

/** Timestamp assigners, watermark generators and the envelope that carries the timestamp. */
public final class Timestamps {
    private Timestamps() {}

    @Breach(ENVELOPE)
    public static DataStream<String> twoRecordsIntoAnAssigner(StreamExecutionEnvironment env) {
        return timestamps(emittedTwice(env).assignTimestampsAndWatermarks(later())); // hazard
    }

    @Breach(ENVELOPE)
    public static DataStream<String> twoRecordsThroughAMapIntoAnAssigner(
            StreamExecutionEnvironment env) {
        return timestamps(
                emittedTwice(env)
                        .map(id -> id + 1)
                        .filter(id -> id > 0)
                        .assignTimestampsAndWatermarks(later())); // hazard
    }

    @Breach(ENVELOPE)
    public static DataStream<String> twoRecordsIntoAnEvictingWindow(
            StreamExecutionEnvironment env) {
        DataStream<Long> both =
                ids(env).flatMap(
                                (Long id, Collector<Long> out) -> {
                                    out.collect(id);
                                    out.collect(-id);
                                },
                                Types.LONG);
        return DataStreamUtils.reinterpretAsKeyedStream(both, id -> 0, Types.INT)
                .countWindow(2, 2) // hazard
                .reduce(Long::sum)
                .map(sum -> "sum " + sum);
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> assignerChanges(StreamExecutionEnvironment env) {
        return shown(
                reused(env)
                        .assignTimestampsAndWatermarks(
                                WatermarkStrategy.<Item>noWatermarks()
                                        .withTimestampAssigner(
                                                (item, previous) -> item.count++))); // hazard
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> assignerKeeps(StreamExecutionEnvironment env) {
        Box<Item> first = new Box<>();
        return timestamps(
                reused(env)
                        .assignTimestampsAndWatermarks(
                                WatermarkStrategy.<Item>noWatermarks()
                                        .withTimestampAssigner(
                                                (item, previous) -> {
                                                    if (first.value == null) {
                                                        first.value = item; // hazard
                                                    }
                                                    return first.value.id;
                                                })));
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> generatorChanges(StreamExecutionEnvironment env) {
        return shown(
                reused(env)
                        .assignTimestampsAndWatermarks(generating(item -> item.count++))); // hazard
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> generatorReadsAfterEmit(StreamExecutionEnvironment env) {
        return watermarksAfterChange(
                fresh(env)
                        .assignTimestampsAndWatermarks(
                                generating(item -> item.id + 100 * item.count))); // hazard
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> generatorBehindIdlenessReadsAfterEmit(
            StreamExecutionEnvironment env) {
        return watermarksAfterChange(
                fresh(env)
                        .assignTimestampsAndWatermarks(
                                generating(item -> item.id + 100 * item.count) // hazard
                                        .withIdleness(Duration.ofHours(1))
                                        .withTimestampAssigner((item, previous) -> item.id)));
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> generatorOfASourceReadsAfterEmit(
            StreamExecutionEnvironment env) {
        return watermarksAfterChange(
                env.fromSource(
                        new DataGeneratorSource<>(id -> new Item(id), 4, Types.POJO(Item.class)),
                        generating(item -> item.id + 100 * item.count), // hazard
                        "items"));
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> subclassOfABuiltInGenerator(StreamExecutionEnvironment env) {
        WatermarkStrategy<Item> strategy =
                context ->
                        new BoundedOutOfOrdernessWatermarks<>(Duration.ZERO) {
                            @Override
                            public void onEvent(Item item, long timestamp, WatermarkOutput output) {
                                output.emitWatermark(
                                        new Watermark(item.id + 100 * item.count)); // hazard
                            }
                        };
        return watermarksAfterChange(fresh(env).assignTimestampsAndWatermarks(strategy));
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> legacyPunctuatedAssigner(StreamExecutionEnvironment env) {
        @SuppressWarnings("deprecation")
        class Punctuated implements AssignerWithPunctuatedWatermarks<Item> {
            @Override
            public long extractTimestamp(Item item, long previous) {
                return item.id;
            }

            @Override
            public org.apache.flink.streaming.api.watermark.Watermark checkAndGetNextWatermark(
                    Item item, long time) {
                long mark = time + 100 * item.count; // hazard
                return new org.apache.flink.streaming.api.watermark.Watermark(mark);
            }
        }
        return watermarksAfterChange(fresh(env).assignTimestampsAndWatermarks(new Punctuated()));
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> assignerOfASourceKeeps(StreamExecutionEnvironment env) {
        Box<Item> last = new Box<>();
        WatermarkStrategy<Item> strategy =
                WatermarkStrategy.<Item>noWatermarks()
                        .withTimestampAssigner(
                                (item, previous) -> {
                                    long time = last.value == null ? 0 : last.value.count;
                                    last.value = item; // hazard
                                    return time;
                                });
        return timestamps(
                env.fromSource(
                                new DataGeneratorSource<>(
                                        id -> new Item(id), 4, Types.POJO(Item.class)),
                                strategy,
                                "items")
                        .map(item -> item.count++));
    }

    private static DataStream<Long> emittedTwice(StreamExecutionEnvironment env) {
        return ids(env).assignTimestampsAndWatermarks(
                        WatermarkStrategy.<Long>noWatermarks()
                                .withTimestampAssigner((id, previous) -> 5))
                .flatMap(
                        (Long id, Collector<Long> out) -> {
                            out.collect(id);
                            out.collect(id);
                        },
                        Types.LONG);
    }

    private static WatermarkStrategy<Long> later() {
        return WatermarkStrategy.<Long>noWatermarks()
                .withTimestampAssigner((id, previous) -> previous + 100);
    }

    /** Emits a watermark after each item. */
    private static WatermarkStrategy<Item> generating(Mark mark) {
        return context ->
                new WatermarkGenerator<>() {
                    @Override
                    public void onEvent(Item item, long timestamp, WatermarkOutput output) {
                        output.emitWatermark(new Watermark(mark.of(item)));
                    }

                    @Override
                    public void onPeriodicEmit(WatermarkOutput output) {}
                };
    }

    static DataStream<String> watermarksAfterChange(DataStream<Item> items) {
        return items.process(
                new ProcessFunction<Item, String>() {
                    @Override
                    public void processElement(Item item, Context ctx, Collector<String> out) {
                        item.count++;
                        out.collect("watermark " + ctx.timerService().currentWatermark());
                    }
                });
    }

    private interface Mark extends Serializable {
        long of(Item item);
    }
}
