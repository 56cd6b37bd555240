package org.apache.flink.reuse.explain;

import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.dag.Pipeline;
import org.apache.flink.api.java.ExecutionEnvironment;
import org.apache.flink.api.java.io.DiscardingOutputFormat;
import org.apache.flink.client.deployment.executors.PipelineExecutorUtils;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.reuse.chain.PlanLog;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.testutils.logging.LoggerAuditingExtension;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.event.Level;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

import static org.assertj.core.api.Assertions.assertThat;

@SuppressWarnings("deprecation")
class ExplainerTest {
    private static final String MODE = "pipeline.object-reuse";
    private static final ClassLoader LOADER = ExplainerTest.class.getClassLoader();

    @RegisterExtension
    final LoggerAuditingExtension warnings = new LoggerAuditingExtension(PlanLog.class, Level.WARN);

    @ParameterizedTest
    @CsvSource({
        "AUTO, , true, false",
        "AUTO, Change:DEFAULT, false, true",
        "DEFAULT, , false, true",
        "DEFAULT, Change:COPY_PER_OPERATOR, true, false",
        "COPY_PER_OPERATOR, , true, false"
    })
    void followsTheModeAndTheOverrides(
            String mode, String override, boolean copies, boolean breaches) throws Exception {
        StreamExecutionEnvironment env =
                environment(
                        override == null
                                ? Map.of(MODE, mode)
                                : Map.of(MODE, mode, MODE + ".overrides", override));
        reusedThenChanged(env, "Change");

        Explanation job = explain(env.getStreamGraph());

        Explanation.Edge edge = into("Change", job);
        assertThat(edge.copies()).isEqualTo(copies);
        assertThat(edge.remedy != null).isEqualTo(edge.copies());
        assertThat(edge.neededBecause != null).isEqualTo(mode.equals("AUTO") && override == null);
        assertThat(job.summary.breaches).isEqualTo(breaches ? 1 : 0);
        assertThat(edge.kryoFallbacks).containsExactly("java.util.List in Visit.pages");
    }

    @Test
    void aTaskWarnsOnceOfABreachAndRunsOn() throws Exception {
        StreamExecutionEnvironment env =
                environment(
                        Map.of(
                                MODE,
                                "DEFAULT",
                                "rest.bind-address",
                                "localhost",
                                "rest.bind-port",
                                "0"));
        env.setParallelism(3);
        reusedThenChanged(env, "Change");

        env.execute();

        assertThat(warnings.getMessages())
                .singleElement()
                .asString()
                .contains("Change.map writes field \"count\"", "ExplainerTest.java:");
    }

    @ParameterizedTest
    @CsvSource({"true, 1", "false, 0"})
    void fullReuseForbidsKeepingAnObjectButNotAString(boolean keepsRecord, int breaches)
            throws Exception {
        StreamExecutionEnvironment env = environment(Map.of(MODE, "FULL_REUSE"));
        visits(env)
                .keyBy(visit -> visit.user)
                .map(new Remember(keepsRecord))
                .sinkTo(new DiscardingSink<>());

        assertThat(explain(env.getStreamGraph()).summary.breaches).isEqualTo(breaches);
    }

    @Test
    void namesAnInputThatCannotReuse() throws Exception {
        StreamExecutionEnvironment env = environment(Map.of(MODE, "FULL_REUSE"));
        visits(env)
                .keyBy(visit -> visit.user)
                .sum("count")
                .name("Sum")
                .sinkTo(new DiscardingSink<>());

        Explanation.Edge edge = into("Sum", explain(env.getStreamGraph()));

        assertThat(edge.cannotReuse).isTrue();
        assertThat(edge.reason).startsWith("Sum keeps its input");
    }

    @Test
    void namesStayTextInEveryFormat() throws Exception {
        StreamExecutionEnvironment env = environment(Map.of());
        reusedThenChanged(env, "</script><!--/*DATA*/$0\u001b[2J\nforged\u202e");
        Explanation job = explain(env.getStreamGraph());

        assertThat(TextReport.of(job)).contains("$0\\u001b[2J\\u000aforged\\u202e");
        for (String report : List.of(TextReport.of(job), JsonReport.of(job), HtmlReport.of(job))) {
            assertThat(report)
                    .contains("/*DATA*/$0")
                    .doesNotContain("\u001b", "\nforged", "\u202e");
        }
        assertThat(HtmlReport.of(job)).doesNotContain("<!--").contains("\\u003c/script>");
    }

    @ParameterizedTest
    @CsvSource({"COPY_PER_OPERATOR, COPY", "AUTO, SAME_RECORD"})
    void explainsADataSetJobWithIterations(String mode, String handOver) throws Exception {
        ExecutionEnvironment env = ExecutionEnvironment.getExecutionEnvironment();
        env.getConfig().configure(Configuration.fromMap(Map.of(MODE, mode)), LOADER);
        var loop = env.fromElements(1L).map(new Reuse()).iterate(3);
        loop.closeWith(loop.map(new Change()).withBroadcastSet(env.fromElements("a"), "set"))
                .output(new DiscardingOutputFormat<>());

        Explanation job = explain(env.createProgramPlan());

        assertThat(job.api).isEqualTo("DataSet");
        assertThat(job.edges())
                .extracting(edge -> edge.recordType)
                .containsOnly("Long", "Visit", "String");
        assertThat(job.edges())
                .filteredOn(edge -> edge.chained)
                .extracting(edge -> edge.handOver)
                .containsOnly(handOver);
    }

    private static StreamExecutionEnvironment environment(Map<String, String> settings) {
        return StreamExecutionEnvironment.getExecutionEnvironment(Configuration.fromMap(settings));
    }

    private static DataStream<Visit> visits(StreamExecutionEnvironment env) {
        return env.fromSequence(1, 9).map(new Reuse());
    }

    private static void reusedThenChanged(StreamExecutionEnvironment env, String name) {
        visits(env).map(new Change()).name(name).sinkTo(new DiscardingSink<>());
    }

    private static Explanation explain(Pipeline pipeline) throws Exception {
        return Explainer.explain(
                PipelineExecutorUtils.getJobGraph(pipeline, new Configuration(), LOADER),
                new Configuration(),
                LOADER);
    }

    private static Explanation.Edge into(String name, Explanation job) {
        int id =
                job.chains.stream()
                        .flatMap(chain -> chain.operators.stream())
                        .filter(operator -> operator.name.equals(name))
                        .findFirst()
                        .orElseThrow()
                        .id;
        return job.edges().stream().filter(edge -> edge.to == id).findFirst().orElseThrow();
    }

    public static final class Visit {
        public String user = "ann";
        public long count;
        public List<String> pages = new ArrayList<>();
    }

    private static final class Reuse implements MapFunction<Long, Visit> {
        private transient Visit visit;

        @Override
        public Visit map(Long id) {
            if (visit == null) {
                visit = new Visit();
            }
            visit.count += id;
            return visit;
        }
    }

    private static final class Change implements MapFunction<Visit, Visit> {
        @Override
        public Visit map(Visit visit) {
            visit.count = 0;
            return visit;
        }
    }

    private static final class Remember extends RichMapFunction<Visit, String> {
        private final boolean keepsRecord;

        Remember(boolean keepsRecord) {
            this.keepsRecord = keepsRecord;
        }

        @Override
        public String map(Visit visit) throws Exception {
            getRuntimeContext()
                    .getState(new ValueStateDescriptor<>("last", Object.class))
                    .update(keepsRecord ? visit : visit.user);
            return visit.user;
        }
    }
}
