package org.apache.flink.reuse.chain;

import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.source.util.ratelimit.RateLimiterStrategy;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.MultipleConnectedStreams;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.streaming.api.functions.co.CoMapFunction;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.transformations.MultipleInputTransformation;
import org.apache.flink.testutils.logging.LoggerAuditingExtension;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.slf4j.event.Level;

import java.util.List;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

/** Counts the serializer's copies and compares identities, on each kind of chained edge. */
@SuppressWarnings("deprecation")
class ChainCopiesTest extends JobTestBase {
    private static final OutputTag<Probe> SIDE = new OutputTag<>("side", Probe.TYPE);

    @RegisterExtension
    final LoggerAuditingExtension log = new LoggerAuditingExtension(PlanLog.class, Level.INFO);

    /** AUTO must copy here: the functions keep their input, and the copy changes the record. */
    static Stream<Arguments> copiesPerEdge() {
        return Stream.of(RuntimeExecutionMode.STREAMING, RuntimeExecutionMode.BATCH)
                .flatMap(
                        runtime ->
                                Stream.of(
                                        Arguments.of(runtime, "COPY_PER_OPERATOR", 1),
                                        Arguments.of(runtime, "false", 1),
                                        Arguments.of(runtime, "AUTO", 1),
                                        Arguments.of(runtime, "DEFAULT", 0),
                                        Arguments.of(runtime, "true", 0),
                                        Arguments.of(runtime, "FULL_REUSE", 0)));
    }

    private static DataStream<Probe> probe(StreamExecutionEnvironment env, String place) {
        DataGeneratorSource<Probe> source =
                new DataGeneratorSource<>(
                        id -> Seen.at(place, Probe.of(id)),
                        1,
                        RateLimiterStrategy.noOp(),
                        Probe.TYPE);
        return env.fromSource(source, WatermarkStrategy.noWatermarks(), place);
    }

    private static void assertEdges(String from, String to, int edges, int copiesPerEdge) {
        Probe sent = Seen.<Probe>at(from).get(0);
        Probe received = Seen.<Probe>at(to).get(0);
        assertThat(received.copies - sent.copies).as(to).isEqualTo(edges * copiesPerEdge);
        assertThat(received == sent).as(to + " is shared").isEqualTo(copiesPerEdge == 0);
    }

    @ParameterizedTest
    @MethodSource("copiesPerEdge")
    void everyKindOfEdgeFollowsTheMode(RuntimeExecutionMode runtime, String setting, int copies)
            throws Exception {
        StreamExecutionEnvironment env = environment(setting).setRuntimeMode(runtime);

        SingleOutputStreamOperator<Probe> chain =
                probe(env, "source")
                        .map(p -> Seen.at("map", p), Probe.TYPE)
                        .filter(p -> Seen.at("filter", p) != null)
                        .flatMap((p, out) -> out.collect(Seen.at("flatMap", p)), Probe.TYPE)
                        .process(new AlsoToSide());
        chain.addSink(Seen.sink("first branch"));
        chain.addSink(Seen.sink("second branch"));
        chain.getSideOutput(SIDE).addSink(Seen.sink("side output"));

        chain.rebalance()
                .map(p -> Seen.at("one input", p), Probe.TYPE)
                .addSink(Seen.sink("after one input"));
        chain.connect(env.fromSequence(1, 1).filter(n -> false))
                .map(new FirstInput())
                .addSink(Seen.sink("after two inputs"));

        MultipleInputTransformation<Probe> multi =
                new MultipleInputTransformation<>(
                        "multi", new ForwardAllInputs.Factory<>(2, "multi"), Probe.TYPE, 1);
        multi.addInput(probe(env, "no records").filter(p -> false).getTransformation());
        multi.addInput(probe(env, "chained source").getTransformation());
        multi.setChainingStrategy(ChainingStrategy.HEAD_WITH_SOURCES);
        new MultipleConnectedStreams(env).transform(multi).addSink(Seen.sink("after multi"));
        env.execute();

        assertEdges("source", "map", 1, copies);
        assertEdges("source", "flatMap", 3, copies);
        assertEdges("source", "first branch", 5, copies);
        assertEdges("source", "second branch", 5, copies);
        assertEdges("source", "side output", 5, copies);
        assertEdges("one input", "after one input", 1, copies);
        assertEdges("two inputs", "after two inputs", 1, copies);
        assertEdges("chained source", "multi", 1, copies);
        assertEdges("multi", "after multi", 1, copies);
    }

    @ParameterizedTest
    @CsvSource({"AUTO, false", "COPY_PER_OPERATOR, false", "DEFAULT, true", "FULL_REUSE, true"})
    void functionsSeeTheModeAndTheFlag(String mode, boolean flag) throws Exception {
        StreamExecutionEnvironment env = environment(mode);
        env.fromSequence(1, 1).map(new ReportMode(), Types.STRING).addSink(Seen.sink("mode"));
        env.execute();

        assertThat(Seen.at("mode")).containsExactly(mode + " " + flag);
    }

    @Test
    void eachTaskLogsItsModeAndEachVertexItsEdges() throws Exception {
        StreamExecutionEnvironment env = environment("default").setParallelism(3);
        env.fromSequence(1, 9).name("Numbers").addSink(Seen.sink("out")).name("Out");
        env.execute();

        List<String> lines = log.getMessages();
        assertThat(lines).filteredOn(l -> l.contains("reuse mode DEFAULT: 0 of 1")).hasSize(3);
        assertThat(lines).filteredOn(l -> l.contains("Sink: Out is not copied")).hasSize(1);
    }

    private static final class AlsoToSide extends ProcessFunction<Probe, Probe> {
        @Override
        public void processElement(Probe probe, Context context, Collector<Probe> out) {
            context.output(SIDE, probe);
            out.collect(probe);
        }
    }

    private static final class FirstInput implements CoMapFunction<Probe, Long, Probe> {
        @Override
        public Probe map1(Probe probe) {
            return Seen.at("two inputs", probe);
        }

        @Override
        public Probe map2(Long id) {
            return Probe.of(id);
        }
    }

    private static final class ReportMode extends RichMapFunction<Long, String> {
        @Override
        public String map(Long value) {
            return getRuntimeContext().getExecutionConfig().getObjectReuseMode()
                    + " "
                    + getRuntimeContext().isObjectReuseEnabled();
        }
    }
}
