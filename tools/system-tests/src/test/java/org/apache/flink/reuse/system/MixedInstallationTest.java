package org.apache.flink.reuse.system;

import example.ledger.Style;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

/** Stock and patched processes in one installation: the rows of the table in production.md. */
@OnCluster
class MixedInstallationTest {
    private final Testbed testbed;

    MixedInstallationTest(Testbed testbed) {
        this.testbed = testbed;
    }

    @Test
    void aStockClientSubmitsToAPatchedCluster() throws Exception {
        LoopbackCluster cluster = testbed.sharedCluster(testbed.patched());
        LedgerRun unset = new LedgerRun(testbed);
        LedgerRun off = new LedgerRun(testbed).set(Mode.KEY, false);
        LedgerRun on = new LedgerRun(testbed).set(Mode.KEY, true).writtenAs(Style.KEEPS_INPUT);
        for (LedgerRun run : List.of(unset, off, on)) {
            run.submitWithClientOf(testbed.stock(), cluster);
        }

        LedgerRun.finishExactly(List.of(unset, off, on));
        unset.assertRanIn(Mode.AUTO, cluster.taskManagers());
        off.assertRanIn(Mode.COPY_PER_OPERATOR, cluster.taskManagers());
        on.assertRanIn(Mode.DEFAULT, cluster.taskManagers());
    }

    @ParameterizedTest
    @EnumSource
    void aPatchedClientSubmitsToAStockCluster(Mode mode) throws Exception {
        assumeTrue(Testbed.isFull() || mode == Mode.DEFAULT);
        LoopbackCluster cluster = testbed.sharedCluster(testbed.stock());
        LedgerRun run = new LedgerRun(testbed).in(mode).set(Mode.KEY, mode);

        LedgerRun.finishExactly(List.of(run.submitWithClientOf(testbed.patched(), cluster)));
        run.assertRanAsStock(cluster.taskManagers());
    }

    @ParameterizedTest
    @CsvSource({
        "FULL_REUSE, copied fresh, shared fresh",
        "COPY_PER_OPERATOR, copied fresh, shared fresh",
        "true, shared fresh, shared reused"
    })
    void aStockClusterTakesAnyWordAsFalse(
            String setting, String dataStream, String dataSet, @TempDir Path results)
            throws Exception {
        assumeTrue(Testbed.isFull() || setting.equals("FULL_REUSE"));
        testbed.sharedCluster(testbed.stock())
                .client(results, LoopbackCluster.LEGACY_FILE, Mode.KEY + ": " + setting)
                .succeed(
                        testbed.patched().resolve("bin/flink"),
                        "run",
                        testbed.jars().plain(),
                        ".",
                        "DataStream",
                        "DataSet");

        assertThat(results.resolve("DataStream")).hasContent(dataStream);
        assertThat(results.resolve("DataSet")).hasContent(dataSet);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void oneTaskManagerOfEachKindRunsEveryMode(boolean patchedJobManager) throws Exception {
        assumeTrue(Testbed.isFull() || patchedJobManager);
        Path jobManager = patchedJobManager ? testbed.patched() : testbed.stock();
        try (LoopbackCluster cluster = testbed.newCluster("mixed")) {
            cluster.startJobManager(jobManager);
            Server stock = cluster.startTaskManager(testbed.stock());
            Server patched = cluster.startTaskManager(testbed.patched());
            cluster.awaitTaskManagers();

            List<LedgerRun> runs = new ArrayList<>();
            for (Mode mode : Mode.values()) {
                LedgerRun run = new LedgerRun(testbed).in(mode);
                runs.add(
                        patchedJobManager
                                ? run.submit(cluster)
                                : run.submitWithClientOf(testbed.patched(), cluster));
                // Jobs that ask for slots at the same time might not be spread over both.
                run.job().awaitCheckpointAfter(Instant.EPOCH);
            }

            LedgerRun.finishExactly(runs);
            for (Mode mode : Mode.values()) {
                runs.get(mode.ordinal()).assertRanIn(mode, List.of(patched));
                runs.get(mode.ordinal()).assertRanAsStock(List.of(stock));
            }
        }
    }
}
