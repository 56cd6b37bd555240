package org.apache.flink.reuse.it.contract;

import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.serialization.SimpleStringEncoder;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.core.fs.Path;
import org.apache.flink.reuse.plan.HandOver;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.operators.StreamMap;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

import static org.apache.flink.api.common.ObjectReuseMode.DEFAULT;
import static org.apache.flink.api.common.ObjectReuseMode.FULL_REUSE;
import static org.apache.flink.reuse.it.contract.Sources.ordered;
import static org.apache.flink.reuse.it.contract.Sources.shuffled;
import static org.assertj.core.api.Assertions.assertThat;

/** The plans copy no more than the contract demands, which equal results cannot show. */
class ContractPlanTest {

    @Test
    void anOrdinaryChainSharesValuesAndEnvelopes() {
        WatermarkStrategy<Item> watermarks =
                WatermarkStrategy.<Item>forBoundedOutOfOrderness(Duration.ofSeconds(1))
                        .withIdleness(Duration.ofSeconds(1))
                        .withTimestampAssigner((item, previous) -> item.time);
        Chains chains =
                chains(
                        DEFAULT,
                        job ->
                                ordered(job)
                                        .map(item -> item)
                                        .assignTimestampsAndWatermarks(watermarks)
                                        .filter(item -> true)
                                        .flatMap(new Relays.Relay())
                                        .map(item -> item)
                                        .print());

        assertThat(chains.reasonsFor(HandOver.SAME_RECORD)).hasSize(7);
        assertThat(chains.inputs()).isEmpty();
    }

    @Test
    void aTimestampAssignerGetsItsOwnEnvelopeBehindACollector() {
        Chains chains =
                chains(
                        DEFAULT,
                        job ->
                                job.probe(
                                        ordered(job)
                                                .flatMap(new Relays.Relay())
                                                .filter(item -> true)));

        assertThat(chains.reasonsFor(HandOver.NEW_ENVELOPE))
                .containsExactly(
                        "the mode is DEFAULT; Flat Map emits the same StreamRecord again, and Timestamps/Watermarks sets the timestamp");
    }

    @ParameterizedTest
    @CsvSource({
        "keyed reduce,           STREAMING_HEAP,    1, false",
        "keyed reduce,           STREAMING_ROCKSDB, 0, true",
        "keyed reduce,           BATCH_HEAP,        0, false",
        "keyed process,          STREAMING_HEAP,    0, true",
        "'keyed process, mutable key', STREAMING_ROCKSDB, 1, false",
        "tumbling reduce,        STREAMING_HEAP,    0, false",
        "tumbling reduce,        STREAMING_ROCKSDB, 0, true",
        "session,                STREAMING_HEAP,    0, false",
        "count window,           STREAMING_HEAP,    0, false",
        "sliding,                STREAMING_HEAP,    1, false",
        "sliding,                STREAMING_ROCKSDB, 0, true",
        "early trigger,          STREAMING_HEAP,    1, false",
        "early trigger,          STREAMING_ROCKSDB, 0, true",
        "evictor,                STREAMING_ROCKSDB, 1, true",
        "CEP,                    STREAMING_ROCKSDB, 1, false",
        "mapPartition,           STREAMING_HEAP,    0, false",
    })
    void backendTriggerAndKeyDecide(String pipeline, Setup setup, int copies, boolean reuses) {
        Job job = new Job(setup, pipeline::equals).with(KeyedPipelines::addTo);

        assertThat(new Chains(job, DEFAULT).reasonsFor(HandOver.COPY)).hasSize(copies);
        assertThat(new Chains(job, FULL_REUSE).inputs())
                .first()
                .asString()
                .startsWith(reuses ? "reuses objects" : "reads fresh objects");
    }

    @Test
    void heapStateIsNotCopiedForThoseWhoOnlyReadIt() {
        Consumer<Job> readers =
                job -> {
                    DataStream<Item> sums = ordered(job).keyBy(item -> item.group).sum("amount");
                    sums.print();
                    sums.sinkTo(new DiscardingSink<>());
                    job.probe(sums.rebalance());
                };

        assertThat(chains(DEFAULT, readers).reasonsFor(HandOver.COPY)).isEmpty();
    }

    @Test
    void heapStateIsNotCopiedForAFunctionThatIsProvenOnlyToReadIt() {
        Job job =
                new Job(Setup.STREAMING_HEAP, "keyed reduce into a reader"::equals)
                        .with(KeyedPipelines::addTo);

        assertThat(new Chains(job, DEFAULT).reasonsFor(HandOver.COPY)).isEmpty();
    }

    @Test
    void aCopyNamesBothOperators() {
        Consumer<Job> sumThenMap =
                job ->
                        ordered(job)
                                .keyBy(item -> item.group)
                                .sum("amount")
                                .name("Sum")
                                .map(item -> item.add(1))
                                .name("Enrich")
                                .print();

        assertThat(chains(DEFAULT, sumThenMap).reasonsFor(HandOver.COPY))
                .containsExactly(
                        "Sum emits the object that is in its heap state, and Enrich hands its input to a function");
    }

    @Test
    void aReusedTupleIsCopiedOnlyForFunctionsThatMayKeepIt() {
        Consumer<Job> project = job -> job.probe(Sources.tuples(job).project(1));

        assertThat(chains(DEFAULT, project).reasonsFor(HandOver.COPY)).hasSize(1);
        assertThat(chains(FULL_REUSE, project).reasonsFor(HandOver.COPY)).isEmpty();
    }

    @Test
    void aKeeperDownTheChainStopsReuseUnlessNoRecordReachesIt() {
        assertThat(inputs(job -> shuffled(job).map(item -> item).sinkTo(files())))
                .contains("reads fresh objects: Sink: Writer may keep its input in FileSink");
        assertThat(inputs(job -> shuffled(job).map(item -> item.group).sinkTo(files())))
                .first()
                .asString()
                .startsWith("reuses objects");
    }

    @Test
    void aSubclassOfFlinksOperatorIsUnknown() {
        assertThat(
                        inputs(
                                job ->
                                        shuffled(job)
                                                .transform(
                                                        "Mine",
                                                        Sources.ITEM,
                                                        new MyMap(item -> item))
                                                .print()))
                .containsExactly(
                        "reads fresh objects: Mine is not in the catalogue (ContractPlanTest$MyMap)");
    }

    private static <T> FileSink<T> files() {
        return FileSink.forRowFormat(new Path("unused"), new SimpleStringEncoder<T>()).build();
    }

    private static List<String> inputs(Consumer<Job> pipeline) {
        return chains(FULL_REUSE, pipeline).inputs();
    }

    private static Chains chains(ObjectReuseMode mode, Consumer<Job> pipeline) {
        return new Chains(new Job(Setup.STREAMING_HEAP, name -> true).with(pipeline), mode);
    }

    private static final class MyMap extends StreamMap<Item, Item> {
        private static final long serialVersionUID = 1L;

        MyMap(MapFunction<Item, Item> function) {
            super(function);
        }
    }
}
