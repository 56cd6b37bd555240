package org.apache.flink.reuse.chain;

import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.metrics.groups.OperatorIOMetricGroup;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamUtils;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.streaming.api.operators.StreamMap;
import org.apache.flink.streaming.api.operators.TimestampedCollector;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.tasks.ExceptionInChainedOperatorException;
import org.apache.flink.util.Collector;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.OutputTag;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.util.Set;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

/** An edge that takes its operator's step itself must be indistinguishable from the operator. */
@SuppressWarnings("deprecation")
class FusedEdgeTest extends JobTestBase {

    private static DataStream<Long> stamped(StreamExecutionEnvironment env, long count) {
        return env.fromSequence(1, count)
                .assignTimestampsAndWatermarks(
                        WatermarkStrategy.<Long>forGenerator(context -> new AfterEachEvent())
                                .withTimestampAssigner((n, previous) -> 5 * n));
    }

    private static DataStream<Long> plus100(DataStream<Long> input) {
        return input.assignTimestampsAndWatermarks(
                WatermarkStrategy.<Long>noWatermarks().withTimestampAssigner((n, t) -> t + 100));
    }

    private static void emitTwice(Long n, Collector<Long> out) {
        out.collect(n);
        out.collect(n);
    }

    @ParameterizedTest
    @EnumSource(ObjectReuseMode.class)
    void timestampsAndWatermarksArriveInOrder(ObjectReuseMode mode) throws Exception {
        StreamExecutionEnvironment env = environment(mode.name());
        stamped(env, 3).map(n -> n * 10).filter(n -> n != 20).process(new Describe("chain"));

        DataStream<Long> one = stamped(env, 1);
        plus100(one.flatMap(FusedEdgeTest::emitTwice, Types.LONG)).process(new Describe("twice"));
        plus100(one.rebalance().flatMap(FusedEdgeTest::emitTwice, Types.LONG))
                .process(new Describe("twice from the head"));
        plus100(one).map(n -> -n).process(new Describe("first branch"));
        plus100(one).process(new Describe("second branch"));
        env.fromSequence(1, 1).map(n -> n).process(new Describe("unstamped"));
        env.execute();

        assertThat(Seen.at("chain")).containsExactly("10@5 after none", "30@15 after 10");
        assertThat(Seen.at("twice")).containsExactly("1@105 after none", "1@105 after none");
        assertThat(Seen.at("twice from the head")).isEqualTo(Seen.at("twice"));
        assertThat(Seen.at("first branch")).containsExactly("-1@105 after none");
        assertThat(Seen.at("second branch")).containsExactly("1@105 after none");
        assertThat(Seen.at("unstamped")).containsExactly("1@" + Long.MIN_VALUE + " after none");
    }

    @ParameterizedTest
    @EnumSource(ObjectReuseMode.class)
    void recordsAreCountedOncePerOperator(ObjectReuseMode mode) throws Exception {
        StreamExecutionEnvironment env = environment(mode.name());
        DataStream<Long> fanOut =
                env.fromSequence(1, 10).filter(n -> n > 3).map(new Counts("fan-out"));
        fanOut.flatMap(FusedEdgeTest::emitTwice, Types.LONG).map(new Counts("last"));
        fanOut.addSink(Seen.sink("other branch"));
        env.execute();

        assertThat(Seen.at("fan-out")).containsExactly("7 in, 7 out");
        assertThat(Seen.at("last")).containsExactly("14 in, 14 out");
    }

    @ParameterizedTest
    @EnumSource(ObjectReuseMode.class)
    void aFailureIsWrappedOncePerEdge(ObjectReuseMode mode) throws Exception {
        StreamExecutionEnvironment env = environment(mode.name());
        env.fromSequence(1, 1)
                .flatMap(
                        (Long n, Collector<Long> out) ->
                                Seen.at("caught", catchThrowable(() -> out.collect(n))),
                        Types.LONG)
                .filter(n -> true)
                .map(n -> n / 0);
        env.execute();

        assertThat(Seen.<Throwable>at("caught").get(0))
                .isInstanceOf(ExceptionInChainedOperatorException.class)
                .cause()
                .isInstanceOf(ExceptionInChainedOperatorException.class)
                .cause()
                .isInstanceOf(ArithmeticException.class);
    }

    @ParameterizedTest
    @EnumSource(ObjectReuseMode.class)
    void aClashOfOutputTagsIsExplained(ObjectReuseMode mode) {
        StreamExecutionEnvironment env = environment(mode.name());
        SingleOutputStreamOperator<Long> main = env.fromSequence(1, 1).process(new LongsToTag());
        main.getSideOutput(new OutputTag<>("tag", Types.STRING)).map(String::length);

        assertThat(ExceptionUtils.stringifyException(catchThrowable(env::execute)))
                .contains("Failed to push OutputTag with id 'tag'");
    }

    @Test
    void keyedAndSubclassedOperatorsTakeTheirOwnStep() throws Exception {
        StreamExecutionEnvironment env = environment("DEFAULT");
        DataStream<Long> numbers = env.fromSequence(1, 4);
        DataStreamUtils.reinterpretAsKeyedStream(numbers, n -> n % 2, Types.LONG)
                .map(new SumPerKey())
                .addSink(Seen.sink("keyed"));
        numbers.transform("Twice", Types.LONG, new MapTwice()).addSink(Seen.sink("subclass"));
        env.execute();

        assertThat(Seen.at("keyed")).containsExactly(1L, 2L, 4L, 6L);
        assertThat(Seen.at("subclass")).hasSize(8);
    }

    @Test
    void aFunctionMayCastItsCollector() throws Exception {
        StreamExecutionEnvironment env = environment("DEFAULT");
        stamped(env, 1)
                .flatMap(
                        (Long n, Collector<Long> out) -> {
                            ((TimestampedCollector<Long>) out).setAbsoluteTimestamp(77);
                            out.collect(n);
                        },
                        Types.LONG)
                .process(new Describe("out"));
        env.execute();

        assertThat(Seen.at("out")).containsExactly("1@77 after none");
    }

    @Test
    void eachEdgeHasOneClassForAllSubtasks() throws Exception {
        StreamExecutionEnvironment env = environment("DEFAULT").setParallelism(3);
        env.fromSequence(1, 30)
                .flatMap(FusedEdgeTest::noteCollectorClass, Types.LONG)
                .flatMap(FusedEdgeTest::noteCollectorClass, Types.LONG)
                .rebalance()
                .addSink(Seen.sink("out"));
        env.execute();

        assertThat(Set.copyOf(Seen.at("collector class"))).hasSize(2);
    }

    private static void noteCollectorClass(Long n, Collector<Long> out) {
        Seen.at("collector class", out.getClass());
        out.collect(n);
    }

    @ParameterizedTest
    @EnumSource(ObjectReuseMode.class)
    void aTaskDeserializesEachFunctionOnce(ObjectReuseMode mode) throws Exception {
        StreamExecutionEnvironment env = environment(mode.name());
        env.fromSequence(1, 1).map(new NoteReads()).rebalance().map(new NoteReads());
        env.execute();

        assertThat(Seen.at("read")).hasSize(2);
    }

    private static final class AfterEachEvent implements WatermarkGenerator<Long> {
        @Override
        public void onEvent(Long event, long timestamp, WatermarkOutput output) {
            output.emitWatermark(new Watermark(timestamp));
        }

        @Override
        public void onPeriodicEmit(WatermarkOutput output) {}
    }

    private static final class Describe extends ProcessFunction<Long, Long> {
        private final String place;

        Describe(String place) {
            this.place = place;
        }

        @Override
        public void processElement(Long n, Context context, Collector<Long> out) {
            long watermark = context.timerService().currentWatermark();
            Seen.at(
                    place,
                    n
                            + "@"
                            + context.timestamp()
                            + " after "
                            + (watermark < 0 ? "none" : watermark));
        }
    }

    private static final class Counts extends RichMapFunction<Long, Long> {
        private final String place;

        Counts(String place) {
            this.place = place;
        }

        @Override
        public Long map(Long n) {
            return n;
        }

        @Override
        public void close() {
            OperatorIOMetricGroup io = getRuntimeContext().getMetricGroup().getIOMetricGroup();
            long in = io.getNumRecordsInCounter().getCount();
            Seen.at(place, in + " in, " + io.getNumRecordsOutCounter().getCount() + " out");
        }
    }

    private static final class LongsToTag extends ProcessFunction<Long, Long> {
        @Override
        public void processElement(Long n, Context context, Collector<Long> out) {
            context.output(new OutputTag<>("tag", Types.LONG), n);
        }
    }

    private static final class SumPerKey extends RichMapFunction<Long, Long> {
        @Override
        public Long map(Long n) throws IOException {
            ValueState<Long> sum =
                    getRuntimeContext().getState(new ValueStateDescriptor<>("sum", Types.LONG, 0L));
            sum.update(sum.value() + n);
            return sum.value();
        }
    }

    private static final class MapTwice extends StreamMap<Long, Long> {
        MapTwice() {
            super(n -> n);
        }

        @Override
        public void processElement(StreamRecord<Long> record) throws Exception {
            super.processElement(record);
            super.processElement(record);
        }
    }

    private static final class NoteReads implements MapFunction<Long, Long> {
        @Override
        public Long map(Long n) {
            return n;
        }

        private void readObject(ObjectInputStream in) {
            Seen.at("read", this);
        }
    }
}
