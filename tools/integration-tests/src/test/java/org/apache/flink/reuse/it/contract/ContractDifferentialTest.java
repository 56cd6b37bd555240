package org.apache.flink.reuse.it.contract;

import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.reuse.catalogue.Effect;
import org.apache.flink.reuse.catalogue.OperatorCatalogue;
import org.apache.flink.reuse.catalogue.Unguarded;
import org.apache.flink.reuse.plan.HandOver;
import org.apache.flink.runtime.testutils.MiniClusterResourceConfiguration;
import org.apache.flink.test.junit5.MiniClusterExtension;

import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

import static org.apache.flink.api.common.ObjectReuseMode.AUTO;
import static org.apache.flink.api.common.ObjectReuseMode.COPY_PER_OPERATOR;
import static org.apache.flink.api.common.ObjectReuseMode.DEFAULT;
import static org.apache.flink.api.common.ObjectReuseMode.FULL_REUSE;
import static org.assertj.core.api.Assertions.assertThat;

/** Jobs that keep a mode's contract give the results of COPY_PER_OPERATOR. */
@Timeout(600)
class ContractDifferentialTest {
    @RegisterExtension
    static final MiniClusterExtension CLUSTER =
            new MiniClusterExtension(
                    new MiniClusterResourceConfiguration.Builder()
                            .setNumberSlotsPerTaskManager(4)
                            .setConfiguration(
                                    Configuration.fromMap(
                                            Map.of(
                                                    "jobmanager.scheduler", "Default",
                                                    "heartbeat.timeout", "10 min",
                                                    "taskmanager.memory.managed.size", "64m",
                                                    "taskmanager.memory.network.min", "128m",
                                                    "taskmanager.memory.network.max", "128m",
                                                    "taskmanager.network.sort-shuffle.min-parallelism",
                                                            "100",
                                                    "state.backend.rocksdb.memory.fixed-per-slot",
                                                            "256m")))
                            .build());

    private static final Predicate<String> ALL = pipeline -> true;

    private static final Set<Effect> OF_VALUES =
            Set.of(
                    Effect.KEEPS_INPUT,
                    Effect.WRITES_INPUT,
                    Effect.HOLDS_OUTPUT,
                    Effect.REUSES_OUTPUT,
                    Effect.EMITS_FUNCTION_RESULT);

    /** Planning takes longer than running, so each is planned once. */
    private static final Map<Setup, Job> SQL_JOBS = new EnumMap<>(Setup.class);

    private static Path textFile;

    @BeforeAll
    static void writeFile(@TempDir Path folder) throws IOException {
        textFile = Files.write(folder.resolve("lines"), List.of("a", "bb", "ccc", "dddd"));
    }

    @ParameterizedTest
    @EnumSource(Setup.class)
    void dataStream(Setup setup) throws Exception {
        assertSameInEveryMode(() -> dataStreamJob(setup, ALL));
    }

    @Test
    void iteration() throws Exception {
        assertSameInEveryMode(ContractDifferentialTest::iterationJob);
    }

    /** Batch SQL has no keyed state, so it has no use for a second backend. */
    @ParameterizedTest
    @EnumSource(names = "BATCH_ROCKSDB", mode = EnumSource.Mode.EXCLUDE)
    void sql(Setup setup) throws Exception {
        assertSameInEveryMode(() -> sqlJob(setup));
    }

    @Test
    void theseJobsHoldEveryCataloguedOperator() {
        Set<String> covered = new HashSet<>(new Chains(iterationJob(), DEFAULT).operators());
        for (Setup setup : List.of(Setup.STREAMING_HEAP, Setup.BATCH_HEAP)) {
            covered.addAll(new Chains(dataStreamJob(setup, ALL), DEFAULT).operators());
            covered.addAll(new Chains(sqlJob(setup), DEFAULT).operators());
        }
        assertThat(OperatorCatalogue.operators()).isSubsetOf(covered);
    }

    @ParameterizedTest
    @EnumSource(names = {"STREAMING_HEAP", "BATCH_HEAP"})
    void sqlCopiesOnlyRowsWhoseFieldsAreKeptOrThatLeaveSql(Setup setup) {
        assertThat(new Chains(sqlJob(setup), DEFAULT).reasonsFor(HandOver.COPY))
                .filteredOn(reason -> !reason.contains(", and Sink: probe of "))
                .isNotEmpty()
                .allMatch(reason -> reason.endsWith(" uncopied"));
    }

    @Test
    void defaultFailsWithoutTheCatalogue() throws Exception {
        assertEachFailsUnguarded(
                Setup.STREAMING_HEAP,
                DEFAULT,
                OF_VALUES,
                "InputFormat",
                "InputFormat into a keyed sum",
                "iterator",
                "file reader",
                "watermark generator of an operator",
                "watermark generator of a source",
                "project",
                "fan-out into an aggregation that changes its input",
                "keyed reduce",
                "keyed reduce into a function that passes a part on",
                "keyed process, mutable key",
                "sliding",
                "allowed lateness",
                "early trigger",
                "purging delta trigger",
                "evictor",
                "window join",
                "interval join",
                "CEP",
                "calc with arrays",
                "cached lookup by bytes",
                "cached lookup planned without reuse",
                "mini-batch ARRAY_AGG of bytes");
        assertEachFailsUnguarded(
                Setup.BATCH_HEAP, DEFAULT, OF_VALUES, "ARRAY_AGG of bytes without keys");
    }

    @Test
    void timestampsAreWrongWithoutTheCatalogue() throws Exception {
        assertEachFailsUnguarded(
                Setup.STREAMING_HEAP,
                DEFAULT,
                Set.of(Effect.REUSES_ENVELOPE),
                "timestamps of immutable values",
                "calc");
    }

    @Test
    void fullReuseFailsWithoutTheCatalogue() throws Exception {
        assertEachFailsUnguarded(
                Setup.STREAMING_HEAP,
                FULL_REUSE,
                OF_VALUES,
                "keyed sum",
                "keyed reduce in mid-chain",
                "tumbling reduce",
                "session",
                "partition reduce",
                "deduplication",
                "join");
        assertEachFailsUnguarded(
                Setup.STREAMING_ROCKSDB,
                FULL_REUSE,
                OF_VALUES,
                "tumbling, key is a tuple in the record");
    }

    @Test
    void jobsThatBreakTheContractFailUnderDefaultButNotUnderAuto() throws Exception {
        Job job = new Job(Setup.STREAMING_HEAP, ALL).with(ContractBreakers::addTo);
        var expected = job.run(COPY_PER_OPERATOR);

        assertThat(differing(expected, job.run(DEFAULT))).containsAll(ContractBreakers.NAMES);
        assertThat(job.run(AUTO)).isEqualTo(expected);
    }

    private static void assertSameInEveryMode(Supplier<Job> jobs) throws Exception {
        Job job = jobs.get();
        var expected = job.run(COPY_PER_OPERATOR);
        assertThat(expected).containsOnlyKeys(job.outputs());
        SoftAssertions softly = new SoftAssertions();
        expected.forEach((output, lines) -> softly.assertThat(lines).as(output).isNotEmpty());
        for (ObjectReuseMode mode : List.of(DEFAULT, FULL_REUSE, AUTO)) {
            var actual = jobs.get().run(mode);
            expected.forEach(
                    (output, lines) ->
                            softly.assertThat(actual.get(output))
                                    .as("%s under %s", output, mode)
                                    .isEqualTo(lines));
        }
        softly.assertAll();
    }

    private static void assertEachFailsUnguarded(
            Setup setup, ObjectReuseMode mode, Set<Effect> forgotten, String... pipelines)
            throws Exception {
        Job job = dataStreamJob(setup, List.of(pipelines)::contains).with(SqlPipelines::addTo);
        var expected = job.run(COPY_PER_OPERATOR);

        var unguarded = Unguarded.run(forgotten, () -> job.run(mode));

        assertThat(differing(expected, unguarded)).contains(pipelines);
    }

    private static List<String> differing(Map<String, ?> expected, Map<String, ?> actual) {
        return expected.keySet().stream()
                .filter(output -> !expected.get(output).equals(actual.get(output)))
                .toList();
    }

    private static Job dataStreamJob(Setup setup, Predicate<String> selected) {
        return new Job(setup, selected)
                .with(job -> RecordPipelines.addTo(job, textFile))
                .with(KeyedPipelines::addTo);
    }

    private static Job iterationJob() {
        return new Job(Setup.STREAMING_HEAP, ALL).with(RecordPipelines::addIteration);
    }

    private static Job sqlJob(Setup setup) {
        Job job =
                SQL_JOBS.computeIfAbsent(
                        setup.isBatch() ? setup : Setup.STREAMING_HEAP,
                        planned -> new Job(planned, ALL).with(SqlPipelines::addTo));
        job.env.configure(setup.configuration());
        return job;
    }
}
