package org.apache.flink.reuse.system;

import example.ledger.LedgerJob;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import javax.annotation.Nullable;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * One job's state goes from stock Flink through the modes and back to stock. Every move rescales
 * it, and the moves from and to stock also change the schema of a POJO.
 */
@OnCluster
class StateMoveTest {
    /** Each run then ends with events waiting in every kind of state. */
    private static final int INTO_THE_BLOCK = 1000;

    private static final int IN_FLIGHT = 500;
    private static final int AT_ONCE = 4;

    private enum Snapshot {
        CANONICAL_SAVEPOINT,
        NATIVE_SAVEPOINT,
        ALIGNED_CHECKPOINT,
        UNALIGNED_CHECKPOINT
    }

    /** Starts the journeys, which mostly wait, side by side. */
    static List<Named<Future<?>>> journeys(Testbed testbed) {
        ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE);
        List<Named<Future<?>>> journeys = new ArrayList<>();
        List<Mode> modes = new ArrayList<>(List.of(Mode.values()));
        for (boolean rocksDb : List.of(false, true)) {
            for (Snapshot snapshot : Snapshot.values()) {
                // Each mode gets to read stock's state, and to write for stock.
                Collections.rotate(modes, 1);
                List<Mode> route =
                        List.copyOf(modes.subList(0, Testbed.isFull() ? modes.size() : 2));
                if (Testbed.isFull() || rocksDb == (snapshot.ordinal() % 2 == 0)) {
                    Journey journey = new Journey(testbed, rocksDb, snapshot);
                    String name = (rocksDb ? "RocksDB " : "heap ") + snapshot + " through " + route;
                    journeys.add(Named.of(name, threads.submit(() -> journey.travel(route))));
                }
            }
        }
        threads.shutdown();
        return journeys;
    }

    @ParameterizedTest
    @MethodSource("journeys")
    void nothingIsLostOrChanged(Future<Ledger> journey) throws Exception {
        journey.get().assertExact();
    }

    private static final class Journey {
        private final Testbed testbed;
        private final boolean rocksDb;
        private final Snapshot snapshot;
        private Ledger ledger;
        private int runs;
        @Nullable private String state;

        Journey(Testbed testbed, boolean rocksDb, Snapshot snapshot) {
            this.testbed = testbed;
            this.rocksDb = rocksDb;
            this.snapshot = snapshot;
        }

        Ledger travel(List<Mode> route) throws Exception {
            LoopbackCluster stock = testbed.sharedCluster(testbed.stock());
            LoopbackCluster patched = testbed.sharedCluster(testbed.patched());
            ledger = new Ledger(testbed.newFolder("journey"));
            ledger.allow(INTO_THE_BLOCK + IN_FLIGHT);

            runOneBlock(nextRun(), stock);
            for (Mode mode : route) {
                LedgerRun run = nextRun().in(mode).from(testbed.jars().evolved());
                runOneBlock(run, patched);
                run.assertRanIn(mode, patched.taskManagers());
            }
            nextRun().submit(stock).finish();
            return ledger;
        }

        private LedgerRun nextRun() {
            LedgerRun run =
                    new LedgerRun(testbed, ledger)
                            .set("parallelism.default", List.of(2, 3, 1).get(runs++ % 3))
                            .set(
                                    "execution.checkpointing.externalized-checkpoint-retention",
                                    "RETAIN_ON_CANCELLATION");
            if (state != null) {
                run.set("execution.state-recovery.path", state);
            }
            if (snapshot == Snapshot.UNALIGNED_CHECKPOINT) {
                run.unaligned();
            }
            return rocksDb ? run.onRocksDb() : run;
        }

        private void runOneBlock(LedgerRun run, LoopbackCluster cluster) throws Exception {
            ledger.allow(LedgerJob.BLOCK - IN_FLIGHT);
            if (snapshot == Snapshot.UNALIGNED_CHECKPOINT) {
                run.option("slow-from", ledger.events());
            }
            Job job = run.submit(cluster).job();
            job.await("the output", ledger::hasCaughtUp);
            ledger.allow(IN_FLIGHT);
            job.awaitCheckpointAfter(Instant.now());
            String savepoints = ledger.folder().resolve("savepoints").toUri().toString();
            state =
                    switch (snapshot) {
                        case CANONICAL_SAVEPOINT -> job.stopWithSavepoint("CANONICAL", savepoints);
                        case NATIVE_SAVEPOINT -> job.stopWithSavepoint("NATIVE", savepoints);
                        case ALIGNED_CHECKPOINT, UNALIGNED_CHECKPOINT -> cancelAndRetain(job);
                    };
        }

        private String cancelAndRetain(Job job) throws Exception {
            boolean unaligned = snapshot == Snapshot.UNALIGNED_CHECKPOINT;
            job.await("records in flight", () -> holdsRecordsInFlight(job) == unaligned);
            job.cancel();
            assertThat(holdsRecordsInFlight(job)).isEqualTo(unaligned);
            return job.latest("completed").required("external_path").asText();
        }

        private static boolean holdsRecordsInFlight(Job job) throws Exception {
            return job.latest("completed").path("persisted_data").asLong() > 0;
        }
    }
}
