package org.apache.flink.reuse.dataset;

import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.java.DataSet;
import org.apache.flink.api.java.ExecutionEnvironment;
import org.apache.flink.api.java.io.DiscardingOutputFormat;
import org.apache.flink.api.java.operators.IterativeDataSet;
import org.apache.flink.api.java.tuple.Tuple1;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.reuse.config.Api;
import org.apache.flink.reuse.config.ReuseSetting;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.testutils.logging.LoggerAuditingExtension;
import org.apache.flink.types.CopyableValue;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.slf4j.event.Level;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

import static org.apache.flink.api.common.ObjectReuseMode.COPY_PER_OPERATOR;
import static org.apache.flink.api.common.ObjectReuseMode.DEFAULT;
import static org.apache.flink.api.common.ObjectReuseMode.FULL_REUSE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

/** Watches object identity and the serializer's copies in running jobs. */
class ModesTest {
    private static final int RECORDS = 20;
    private static final AtomicInteger COPIES = new AtomicInteger();
    private static final Map<String, List<Object>> SEEN = new ConcurrentHashMap<>();

    private static Cluster cluster;

    @RegisterExtension
    final LoggerAuditingExtension log = new LoggerAuditingExtension(TaskMode.class, Level.INFO);

    @BeforeAll
    static void start(@TempDir Path temp) throws Exception {
        cluster = new Cluster(temp);
    }

    @AfterAll
    static void stop() throws Exception {
        cluster.close();
    }

    @BeforeEach
    void reset() {
        COPIES.set(0);
        SEEN.clear();
    }

    static Stream<Arguments> settings() {
        return Stream.of(
                arguments("COPY_PER_OPERATOR", COPY_PER_OPERATOR),
                arguments("DEFAULT", DEFAULT),
                arguments("FULL_REUSE", FULL_REUSE),
                arguments("AUTO", DEFAULT),
                arguments(null, DEFAULT),
                arguments("false", DEFAULT),
                arguments("true", FULL_REUSE));
    }

    @ParameterizedTest
    @MethodSource("settings")
    void chainsAndShufflesFollowTheMode(String setting, ObjectReuseMode mode) throws Exception {
        ExecutionEnvironment env = environment(setting);
        DataSet<Counted> shuffled = records(env).map(new Spy("source chain")).rebalance();
        execute(shuffled.map(new Spy("first")).map(new Spy("second")));

        // The partitioner's no-op driver heads the second chain.
        int chainedEdges = 3;
        assertThat(COPIES).hasValue(mode == COPY_PER_OPERATOR ? chainedEdges * RECORDS : 0);
        assertThat(instances("first")).hasSize(mode == FULL_REUSE ? 1 : RECORDS);
        assertThat(instances("first", "second"))
                .hasSize(instances("first").size() * (mode == COPY_PER_OPERATOR ? 2 : 1));
    }

    @ParameterizedTest
    @MethodSource("settings")
    void iterationsFollowTheMode(String setting, ObjectReuseMode mode) throws Exception {
        int supersteps = 3;
        IterativeDataSet<Counted> loop = records(environment(setting)).iterate(supersteps);
        execute(loop.closeWith(loop.map(new Spy("head")).map(new Spy("chained"))));

        assertThat(COPIES).hasValue(mode == COPY_PER_OPERATOR ? supersteps * RECORDS : 0);
        assertThat(instances("head")).hasSize(supersteps * (mode == FULL_REUSE ? 1 : RECORDS));
    }

    @ParameterizedTest
    @MethodSource("settings")
    void eachTaskLogsItsModeOnce(String setting, ObjectReuseMode mode) throws Exception {
        IterativeDataSet<Counted> loop = records(environment(setting)).iterate(3);
        JobGraph graph = execute(loop.closeWith(loop.map(new Spy("head"))));

        // The iteration's synchronisation task handles no record.
        assertThat(log.getMessages())
                .hasSize(graph.getNumberOfVertices() - 1)
                .doesNotHaveDuplicates()
                .allMatch(line -> line.endsWith(" runs in object reuse mode " + mode + "."));
    }

    @ParameterizedTest
    @EnumSource(ObjectReuseMode.class)
    void theEnvironmentKeepsWhatTheUserSet(ObjectReuseMode mode) throws Exception {
        ExecutionEnvironment env = environment(null);
        env.getConfig().setObjectReuseMode(mode);
        records(env).output(new DiscardingOutputFormat<>());
        Map<String, String> before = env.getConfig().toConfiguration().toMap();

        ExecutionConfig shipped =
                Cluster.translate(env.createProgramPlan())
                        .getSerializedExecutionConfig()
                        .deserializeValue(getClass().getClassLoader());

        assertThat(env.getConfig().toConfiguration().toMap()).isEqualTo(before);
        assertThat(env.getConfig().getObjectReuseMode()).isEqualTo(mode);
        assertThat(shipped.toConfiguration().toMap())
                .containsEntry("pipeline.object-reuse", "false");
        assertThat(shipped.isObjectReuseEnabled()).isEqualTo(mode == FULL_REUSE);
        assertThat(ReuseSetting.of(shipped).modeFor(Api.DATA_SET))
                .isEqualTo(mode == ObjectReuseMode.AUTO ? DEFAULT : mode);
    }

    @Test
    void aReduceOfFlatTuplesStillReuses() throws Exception {
        execute(
                environment("FULL_REUSE")
                        .fromCollection(Collections.nCopies(RECORDS, Tuple1.of(1L)))
                        .groupBy(0)
                        .reduce((a, b) -> see("reduce", b)));

        assertThat(SEEN.get("reduce")).hasSize(RECORDS - 1);
        assertThat(instances("reduce")).hasSize(2);
    }

    @Test
    void aProjectionOfDistinctFieldsCopiesNone() throws Exception {
        DataSet<Tuple1<Counted>> projected =
                environment("DEFAULT").fromElements(Tuple1.of(new Counted())).project(0);
        execute(projected.map(tuple -> tuple.f0));

        assertThat(COPIES).hasValue(0);
    }

    @Test
    void nullPassesACopyingEdge() throws Exception {
        execute(
                records(environment("COPY_PER_OPERATOR"))
                        .map(record -> (Counted) null)
                        .filter(record -> see("filter", record) != null));

        assertThat(SEEN.get("filter")).hasSize(RECORDS).containsOnlyNulls();
    }

    private static ExecutionEnvironment environment(String setting) {
        ExecutionEnvironment env = Job.environment(setting);
        env.setParallelism(1);
        return env;
    }

    private static DataSet<Counted> records(ExecutionEnvironment env) {
        return env.fromCollection(Stream.generate(Counted::new).limit(RECORDS).toList());
    }

    private static JobGraph execute(DataSet<?> result) throws Exception {
        result.output(new DiscardingOutputFormat<>());
        JobGraph graph = Cluster.translate(result.getExecutionEnvironment().createProgramPlan());
        cluster.execute(graph);
        return graph;
    }

    private static <T> T see(String place, T record) {
        SEEN.computeIfAbsent(place, name -> new ArrayList<>()).add(record);
        return record;
    }

    private static Set<Object> instances(String... places) {
        Set<Object> instances = Collections.newSetFromMap(new IdentityHashMap<>());
        Stream.of(places).map(SEEN::get).forEach(instances::addAll);
        return instances;
    }

    /** Flink's serializer for copyable values makes each copy through {@link #copyTo}. */
    public static final class Counted implements CopyableValue<Counted> {
        private static final long serialVersionUID = 1L;

        @Override
        public void copyTo(Counted target) {
            COPIES.incrementAndGet();
        }

        @Override
        public Counted copy() {
            COPIES.incrementAndGet();
            return new Counted();
        }

        @Override
        public int getBinaryLength() {
            return 1;
        }

        @Override
        public void copy(DataInputView source, DataOutputView target) throws IOException {
            target.write(source, 1);
        }

        @Override
        public void write(DataOutputView out) throws IOException {
            out.writeByte(0);
        }

        @Override
        public void read(DataInputView in) throws IOException {
            in.readByte();
        }
    }

    private static final class Spy implements MapFunction<Counted, Counted> {
        private static final long serialVersionUID = 1L;

        private final String place;

        Spy(String place) {
            this.place = place;
        }

        @Override
        public Counted map(Counted record) {
            return see(place, record);
        }
    }
}
