package org.apache.flink.reuse.it.contract;

import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.io.DelimitedInputFormat;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.streaming.api.datastream.AsyncDataStream;
import org.apache.flink.streaming.api.datastream.BroadcastStream;
import org.apache.flink.streaming.api.datastream.ConnectedStreams;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.async.AsyncFunction;
import org.apache.flink.streaming.api.functions.async.ResultFuture;
import org.apache.flink.streaming.api.functions.source.FileProcessingMode;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.types.LongValue;
import org.apache.flink.util.LongValueSequenceIterator;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

import static org.apache.flink.reuse.it.contract.Sources.ITEM;
import static org.apache.flink.reuse.it.contract.Sources.ordered;
import static org.apache.flink.reuse.it.contract.Sources.reused;
import static org.apache.flink.reuse.it.contract.Sources.shuffled;
import static org.apache.flink.reuse.it.contract.Sources.tuples;
import static org.apache.flink.streaming.api.datastream.DataStreamUtils.reinterpretAsKeyedStream;

/** Sources, sinks, and the operators that take one record at a time. */
@SuppressWarnings("deprecation")
final class RecordPipelines {
    private RecordPipelines() {}

    static void addTo(Job job, Path textFile) {
        sources(job, textFile);
        oneInput(job);
        twoInputs(job);
        job.add(
                "sink writer and committer",
                () -> shuffled(job).sinkTo(new CommittingSink(job.newOutput())));
        job.add(
                "collecting sink",
                () -> job.collect(shuffled(job).keyBy(i -> i.group).sum("amount")));
    }

    private static void sources(Job job, Path textFile) {
        job.addIfStreaming("InputFormat", () -> job.probe(reused(job)));
        job.addIfStreaming(
                "InputFormat into a keyed sum",
                () -> job.probe(reinterpretAsKeyedStream(reused(job), i -> i.group).sum("amount")));
        job.addIfStreaming(
                "iterator",
                () ->
                        job.watch(
                                job.env.fromParallelCollection(
                                        new LongValueSequenceIterator(1, 9), LongValue.class)));
        job.add(
                "file reader",
                () ->
                        job.probe(
                                job.env.readFile(
                                        new Lines(),
                                        textFile.toString(),
                                        FileProcessingMode.PROCESS_ONCE,
                                        -1,
                                        ITEM)));
        job.addIfStreaming(
                "watermark generator of an operator",
                () ->
                        probeWatermarks(
                                job,
                                job.env
                                        .fromData(Item.sample(0), ITEM)
                                        .assignTimestampsAndWatermarks(readingItems())));
        job.addIfStreaming(
                "watermark generator of a source",
                () -> {
                    var source = new DataGeneratorSource<>(n -> Item.of(10 * n, 0, n), 24, ITEM);
                    probeWatermarks(job, job.env.fromSource(source, readingItems(), "items"));
                });
    }

    private static WatermarkStrategy<Item> readingItems() {
        return WatermarkStrategy.forGenerator(context -> new Sources.AfterEachItem());
    }

    /** Changes the field that the generator is about to read. */
    private static void probeWatermarks(Job job, DataStream<Item> items) {
        job.probe(items.process(new Relays.StampWatermark()));
    }

    private static void oneInput(Job job) {
        job.add(
                "map, filter and flatMap",
                () ->
                        job.probe(
                                shuffled(job)
                                        .map(item -> item.add(1))
                                        .filter(item -> item.add(2).amount % 3 > 0)
                                        .flatMap(new Relays.Relay())));
        job.add(
                "timestamps of immutable values",
                () ->
                        job.probe(
                                shuffled(job)
                                        .<Long>flatMap(
                                                (item, out) ->
                                                        List.of(1L, 2L).forEach(out::collect),
                                                Types.LONG)
                                        .filter(n -> n > 0)));
        job.add(
                "process with a side output",
                () -> {
                    var main = shuffled(job).process(new Relays.Process());
                    job.probe(main);
                    job.probe(main.getSideOutput(Relays.SIDE));
                });
        job.add("project", () -> job.probe(tuples(job).rebalance().project(2, 1)));
        job.add(
                "fan-out",
                () -> {
                    DataStream<Item> items = shuffled(job).map(item -> item.add(1));
                    job.watch(items);
                    job.probe(items.map(Item::copy));
                    job.probe(items.rebalance());
                    job.watch(items);
                });
        job.addIfStreaming(
                "fan-out into an aggregation that changes its input",
                () -> {
                    DataStream<Item> items = ordered(job);
                    job.watch(items);
                    job.probe(reinterpretAsKeyedStream(items, item -> item.group).max("amount"));
                });
        job.add("async", () -> job.probe(later(shuffled(job))));
        job.add(
                "async in a chain",
                () -> job.probe(later(shuffled(job).flatMap(new Relays.Relay()))));
        job.add(
                "custom operator that keeps envelopes",
                () ->
                        job.probe(
                                ordered(job)
                                        .flatMap(new Relays.Relay())
                                        .transform("buffer", ITEM, new Buffer())));
    }

    private static DataStream<Item> later(DataStream<Item> items) {
        return AsyncDataStream.orderedWait(items, new Later(), 10, TimeUnit.MINUTES, 5);
    }

    private static void twoInputs(Job job) {
        job.add("coMap", () -> job.probe(both(job).map(new Relays.CoMap())));
        job.add("coFlatMap", () -> job.probe(both(job).flatMap(new Relays.CoFlatMap())));
        job.add("coProcess", () -> job.probe(both(job).process(new Relays.CoProcess())));
        job.add(
                "keyed coProcess",
                () ->
                        job.probe(
                                both(job)
                                        .keyBy(a -> a.key, b -> b.key)
                                        .process(new Relays.KeyedCoProcess<>())));
        job.add(
                "keyed coProcess, old interface",
                () ->
                        job.probe(
                                both(job)
                                        .keyBy(a -> a.group, b -> b.group)
                                        .process(new Relays.CoProcess())));
        if (job.setup == Setup.BATCH_ROCKSDB) {
            // In BATCH, Flink cannot run a broadcast without sorted inputs.
            return;
        }
        job.add(
                "broadcast",
                () -> job.probe(ordered(job).connect(rules(job)).process(new Relays.Broadcast())));
        job.add(
                "keyed broadcast",
                () ->
                        job.probe(
                                ordered(job)
                                        .keyBy(item -> item.group)
                                        .connect(rules(job))
                                        .process(new Relays.KeyedBroadcast<String>())));
    }

    private static ConnectedStreams<Item, Item> both(Job job) {
        return ordered(job).connect(ordered(job));
    }

    private static BroadcastStream<Item> rules(Job job) {
        return ordered(job).broadcast(new MapStateDescriptor<>("rules", Types.STRING, ITEM));
    }

    /**
     * Each item goes round until its amount is 30. Cancelled, since a time limit could lose some.
     */
    static void addIteration(Job job) {
        job.add(
                "iteration",
                () -> {
                    job.env.setBufferTimeout(0);
                    var loop = ordered(job).iterate();
                    DataStream<Item> next = loop.map(item -> item.add(1));
                    loop.closeWith(next.filter(item -> item.amount < 30));
                    job.watch(next);
                    job.cancelAfterReports(
                            Item.sample(0).stream().mapToInt(i -> 30 - (int) i.amount).sum());
                });
    }

    private static final class Lines extends DelimitedInputFormat<Item> {
        private static final long serialVersionUID = 1L;

        @Override
        public Item readRecord(Item reuse, byte[] bytes, int offset, int length) {
            return Sources.fill(reuse, length);
        }
    }

    /** Uses its input on another thread, which async I/O allows in every mode. */
    private static final class Later implements AsyncFunction<Item, Item> {
        private static final long serialVersionUID = 1L;

        @Override
        public void asyncInvoke(Item item, ResultFuture<Item> result) {
            CompletableFuture.delayedExecutor(1, TimeUnit.MILLISECONDS)
                    .execute(() -> result.complete(List.of(item.copy(), item.add(1))));
        }
    }

    private static final class Buffer extends AbstractStreamOperator<Item>
            implements OneInputStreamOperator<Item, Item>, BoundedOneInput {
        private static final long serialVersionUID = 1L;
        private final ArrayList<StreamRecord<Item>> records = new ArrayList<>();

        Buffer() {
            setChainingStrategy(ChainingStrategy.ALWAYS);
        }

        @Override
        public void processElement(StreamRecord<Item> record) {
            records.add(Run.mayKeepInput() ? record : record.copy(record.getValue().copy()));
        }

        @Override
        public void endInput() {
            records.forEach(output::collect);
        }
    }
}
