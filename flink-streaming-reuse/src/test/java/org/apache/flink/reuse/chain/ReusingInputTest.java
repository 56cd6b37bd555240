package org.apache.flink.reuse.chain;

import org.apache.flink.api.common.JobStatus;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExternalizedCheckpointRetention;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.runtime.checkpoint.CompletedCheckpointStats;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.testutils.CommonTestUtils;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.MultipleConnectedStreams;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.streaming.api.functions.co.CoMapFunction;
import org.apache.flink.streaming.api.transformations.MultipleInputTransformation;
import org.apache.flink.test.junit5.InjectMiniCluster;
import org.apache.flink.testutils.logging.LoggerAuditingExtension;
import org.apache.flink.util.Collector;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.event.Level;

import javax.annotation.Nullable;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

import static org.assertj.core.api.Assertions.assertThat;

/** Reuse at deserialization, over real network channels. */
@SuppressWarnings("deprecation")
class ReusingInputTest extends JobTestBase {
    private static final TypeInformation<Tuple2<Long, long[]>> TYPE =
            Types.TUPLE(Types.LONG, Types.PRIMITIVE_ARRAY(Types.LONG));
    private static final int RECOVERED_RECORDS = 40_000;
    private static final int KEYS = 8;

    @RegisterExtension
    final LoggerAuditingExtension log = new LoggerAuditingExtension(PlanLog.class, Level.INFO);

    private static Tuple2<Long, long[]> record(long id, int length) {
        long[] payload = new long[length];
        Arrays.fill(payload, id);
        return Tuple2.of(id, payload);
    }

    private static boolean isIntact(Tuple2<Long, long[]> record) {
        return LongStream.of(record.f1).allMatch(n -> n == record.f0);
    }

    private static int instancesAt(String place) {
        Set<Object> instances = Collections.newSetFromMap(new IdentityHashMap<>());
        instances.addAll(Seen.at(place));
        return instances.size();
    }

    @ParameterizedTest
    @CsvSource({"FULL_REUSE, 1", "DEFAULT, 50", "true, 50", "AUTO, 50", "COPY_PER_OPERATOR, 50"})
    void onlyFullReuseHandsOutTheSameInstanceAgain(String setting, int instances) throws Exception {
        StreamExecutionEnvironment env = environment(setting);
        DataStream<Tuple2<Long, long[]>> records =
                env.fromSequence(1, 50).map(n -> record(n, 2), TYPE);
        records.rebalance().map(r -> Seen.at("one input", r).f0);
        records.keyBy(r -> r.f0 % 3).map(r -> Seen.at("keyed", r).f0);
        records.connect(records).map(new BothInputs());
        MultipleInputTransformation<Tuple2<Long, long[]>> multi =
                new MultipleInputTransformation<>(
                        "multi", new ForwardAllInputs.Factory<>(3, "multi"), TYPE, 1);
        for (int input = 0; input < 3; input++) {
            multi.addInput(records.getTransformation());
        }
        new MultipleConnectedStreams(env).transform(multi).map(r -> r.f0);
        env.execute();

        for (String place : List.of("one input", "keyed", "first input", "second input")) {
            assertThat(instancesAt(place)).as(place).isEqualTo(instances);
        }
        assertThat(instancesAt("multi")).isEqualTo(3 * instances);
    }

    @Test
    void anInputThatCannotReuseSaysWhy() throws Exception {
        StreamExecutionEnvironment env = environment("FULL_REUSE");
        env.fromData(Tuple2.of("k", 1), Tuple2.of("k", 2), Tuple2.of("k", 4))
                .keyBy(r -> r.f0)
                .sum(1)
                .map(r -> Seen.at("sums", r.f1));
        env.execute();

        assertThat(Seen.at("sums")).containsExactly(1, 3, 7);
        assertThat(log.getMessages()).anyMatch(l -> l.matches(".*input 1 reads fresh objects: .+"));
    }

    @Test
    void recordsThatSpanBuffersArriveWholeAmongControlElements() throws Exception {
        StreamExecutionEnvironment env = environment("FULL_REUSE").setParallelism(2);
        env.getConfig().setLatencyTrackingInterval(1).setAutoWatermarkInterval(1);
        env.fromSequence(0, 2_999)
                // Up to 80 KB, and every 1000th record large enough to be spilled to a file.
                .map(n -> record(n, n % 1000 == 999 ? 700_000 : (int) (n * 7919 % 10_000)), TYPE)
                .assignTimestampsAndWatermarks(
                        WatermarkStrategy.<Tuple2<Long, long[]>>forMonotonousTimestamps()
                                .withIdleness(Duration.ofMillis(1))
                                .withTimestampAssigner((r, previous) -> r.f0))
                .rebalance()
                .process(new NoteIntactRecords());
        env.execute();

        assertThat(Seen.<Long>at("intact").stream().sorted())
                .containsExactlyElementsOf(LongStream.range(0, 3_000).boxed().toList());
    }

    @Test
    void inFlightRecordsSurviveRescalingAndReuseResumes(
            @InjectMiniCluster MiniCluster cluster, @TempDir Path checkpoints) throws Exception {
        JobClient first = sumPerKey(2, checkpoints, Map.of(), true).executeAsync();
        CommonTestUtils.waitForAllTaskRunning(cluster, first.getJobID(), false);
        CommonTestUtils.waitUntilCondition(() -> Seen.at("instances").size() > 100);
        String checkpoint = cluster.triggerCheckpoint(first.getJobID()).get();
        // The statistics follow a moment after the checkpoint itself.
        CommonTestUtils.waitUntilCondition(() -> latestCheckpoint(cluster, first) != null);
        assertThat(latestCheckpoint(cluster, first).getPersistedData()).isPositive();
        first.cancel().get();
        CommonTestUtils.waitUntilCondition(() -> first.getJobStatus().get() == JobStatus.CANCELED);
        Seen.clear();

        sumPerKey(3, checkpoints, Map.of("execution.state-recovery.path", checkpoint), false)
                .execute();

        Long[] expected = new Long[KEYS];
        Arrays.setAll(
                expected,
                key -> LongStream.range(0, RECOVERED_RECORDS).filter(n -> n % KEYS == key).sum());
        assertThat(Seen.at("totals")).containsExactlyInAnyOrder((Object[]) expected);
        assertThat(instancesAt("instances")).isLessThan(Seen.at("instances").size() / 2);
    }

    @Nullable
    private static CompletedCheckpointStats latestCheckpoint(MiniCluster cluster, JobClient job)
            throws Exception {
        return cluster.getExecutionGraph(job.getJobID())
                .get()
                .getCheckpointStatsSnapshot()
                .getHistory()
                .getLatestCompletedCheckpoint();
    }

    private static StreamExecutionEnvironment sumPerKey(
            int parallelism, Path checkpoints, Map<String, String> recovery, boolean slow) {
        StreamExecutionEnvironment env = environment("FULL_REUSE").setParallelism(parallelism);
        env.configure(Configuration.fromMap(recovery));
        env.enableCheckpointing(3_600_000).setMaxParallelism(16);
        env.getCheckpointConfig().enableUnalignedCheckpoints();
        env.getCheckpointConfig().setCheckpointStorage(checkpoints.toUri());
        env.getCheckpointConfig()
                .setExternalizedCheckpointRetention(
                        ExternalizedCheckpointRetention.RETAIN_ON_CANCELLATION);
        env.fromSequence(0, RECOVERED_RECORDS - 1)
                .setParallelism(1)
                .map(n -> record(n, 100), TYPE)
                .setParallelism(1)
                .keyBy(r -> r.f0 % KEYS)
                .map(new Total(slow));
        return env;
    }

    private static final class BothInputs
            implements CoMapFunction<Tuple2<Long, long[]>, Tuple2<Long, long[]>, Long> {
        @Override
        public Long map1(Tuple2<Long, long[]> record) {
            return Seen.at("first input", record).f0;
        }

        @Override
        public Long map2(Tuple2<Long, long[]> record) {
            return Seen.at("second input", record).f0;
        }
    }

    private static final class NoteIntactRecords
            extends ProcessFunction<Tuple2<Long, long[]>, Long> {
        @Override
        public void processElement(
                Tuple2<Long, long[]> record, Context context, Collector<Long> out) {
            if (isIntact(record) && record.f0.equals(context.timestamp())) {
                Seen.at("intact", record.f0);
            }
        }
    }

    /** Notes a key's sum at its last record, which arrives last since there is one source. */
    private static final class Total extends RichMapFunction<Tuple2<Long, long[]>, Long> {
        private final boolean slow;

        Total(boolean slow) {
            this.slow = slow;
        }

        @Override
        public Long map(Tuple2<Long, long[]> record) throws Exception {
            Seen.at("instances", record);
            if (slow) {
                Thread.sleep(5);
            }
            ValueState<Long> sum =
                    getRuntimeContext().getState(new ValueStateDescriptor<>("sum", Types.LONG, 0L));
            sum.update(sum.value() + (isIntact(record) ? record.f0 : -1));
            if (record.f0 >= RECOVERED_RECORDS - KEYS) {
                Seen.at("totals", sum.value());
            }
            return record.f0;
        }
    }
}
