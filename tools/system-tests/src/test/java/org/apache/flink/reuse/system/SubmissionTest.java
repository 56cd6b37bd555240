package org.apache.flink.reuse.system;

import org.apache.flink.table.gateway.SqlGateway;

import example.ledger.Style;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/** The ways into a patched cluster besides {@code bin/flink run} and a plain jar through REST. */
@OnCluster
class SubmissionTest {
    private final Testbed testbed;

    SubmissionTest(Testbed testbed) {
        this.testbed = testbed;
    }

    @Test
    void applicationModeTakesTheModeFromItsFile() throws Exception {
        try (LoopbackCluster cluster = testbed.newCluster("application")) {
            LedgerRun run = new LedgerRun(testbed).in(Mode.FULL_REUSE);
            // Flink then refuses a job that changes the configuration in any way.
            run.set(Mode.KEY, "full-reuse").set("execution.program-config.enabled", false);

            LedgerRun.finishExactly(List.of(run.startAsApplication(testbed.patched(), cluster)));
            run.assertRanIn(Mode.FULL_REUSE, cluster.taskManagers());
        }
    }

    @Test
    void aJarThatBundlesStockFlinkGetsThePatchedOne() throws Exception {
        LoopbackCluster cluster = testbed.sharedCluster(testbed.patched());
        Path fat = testbed.jars().withStockFlink();
        LedgerRun auto = new LedgerRun(testbed).from(fat).submit(cluster);
        LedgerRun reusing =
                new LedgerRun(testbed)
                        .from(fat)
                        .in(Mode.FULL_REUSE)
                        .submitWithClientOf(testbed.patched(), cluster);

        LedgerRun.finishExactly(List.of(auto, reusing));
        auto.assertRanIn(Mode.AUTO, cluster.taskManagers());
        reusing.assertRanIn(Mode.FULL_REUSE, cluster.taskManagers());
    }

    @Test
    void theSqlClientSetsTheModeOfEachStatement() throws Exception {
        LoopbackCluster patched = testbed.sharedCluster(testbed.patched());
        Rest stock = testbed.sharedCluster(testbed.stock()).rest();
        Path folder = testbed.newFolder("sql");
        StringBuilder script = new StringBuilder(Files.readString(Fixtures.resource("tables.sql")));
        for (Mode mode : Mode.values()) {
            script.append(insert(folder, mode.name(), mode));
        }
        script.append("SET 'rest.port' = '" + stock.port() + "';\n");
        script.append(insert(folder, "on_stock", Mode.FULL_REUSE));

        String printed =
                patched.client(folder, LoopbackCluster.LEGACY_FILE)
                        .with("FLINK_OPT_DIR", optWithGateway().toString())
                        .succeed(
                                testbed.patched().resolve("bin/sql-client.sh"),
                                "--history",
                                folder.resolve("history"),
                                "-f",
                                Files.writeString(folder.resolve("script.sql"), script));

        assertThat(printed).doesNotContain("[ERROR]");
        for (Mode mode : Mode.values()) {
            Job job = Job.named(patched.rest(), mode.name());
            assertJoined(job, folder.resolve(mode.name()));
            assertThat(job.get("/config").findValuesAsText("object-reuse-mode-name"))
                    .containsExactly(mode.name());
        }
        assertJoined(Job.named(stock, "on_stock"), folder.resolve("on_stock"));
    }

    /**
     * Shows that the job of the other tests is one that reuse corrupts, and that they would notice.
     */
    @ParameterizedTest
    @CsvSource({"DEFAULT, NEEDS_COPIES, altered=", "FULL_REUSE, KEEPS_INPUT, opened by"})
    void aJobThatBreaksItsContractIsFoundOut(Mode mode, Style style, String symptom)
            throws Exception {
        LedgerRun run = new LedgerRun(testbed).in(mode).writtenAs(style);
        run.submit(testbed.sharedCluster(testbed.patched()));

        assertThatThrownBy(() -> LedgerRun.finishExactly(List.of(run)))
                .hasMessageContaining(symptom);
    }

    private static String insert(Path folder, String name, Mode mode) {
        return """
                SET 'pipeline.name' = '%s';
                SET 'pipeline.object-reuse' = '%s';
                INSERT INTO pairs /*+ OPTIONS('path' = '%s') */ SELECT * FROM joined;
                """
                .formatted(name, mode, folder.resolve(name));
    }

    private static void assertJoined(Job job, Path output) throws Exception {
        job.awaitState("FINISHED");
        List<String> lines = new ArrayList<>();
        for (Path file : filesIn(output)) {
            lines.addAll(Files.readAllLines(file));
        }
        assertThat(lines)
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.rangeClosed(1, 500)
                                .mapToObj(id -> "n" + id + ",n" + (501 - id))
                                .toList());
    }

    private Path optWithGateway() throws Exception {
        Path opt = testbed.newFolder("opt");
        for (Path jar : filesIn(testbed.patched().resolve("opt"))) {
            if (jar.getFileName().toString().matches("flink-(sql-client|python).*")) {
                Files.createSymbolicLink(opt.resolve(jar.getFileName()), jar);
            }
        }
        Files.createSymbolicLink(
                opt.resolve("flink-sql-gateway.jar"), Fixtures.originOf(SqlGateway.class));
        return opt;
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }
}
