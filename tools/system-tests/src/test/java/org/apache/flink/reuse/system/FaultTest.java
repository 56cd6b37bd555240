package org.apache.flink.reuse.system;

import example.ledger.Brake;
import org.junit.jupiter.api.Test;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * A job of each mode lives through kills of TaskManagers and of the JobManager, under ZooKeeper HA.
 * The cluster begins and ends as stock Flink, so each side recovers job graphs that the other
 * stored.
 */
@OnCluster
class FaultTest {
    private static final int TASK_MANAGER_KILLS = Testbed.isFull() ? 20 : 2;
    private static final int JOB_MANAGER_KILLS = Testbed.isFull() ? 5 : 1;
    private static final int PER_SECOND = 600;
    private static final int LOAD_SECONDS = 6;

    private final Random random = new Random(21);
    private final List<LedgerRun> runs = new ArrayList<>();
    private final List<Server> patchedTaskManagers = new ArrayList<>();
    private final Testbed testbed;
    private LoopbackCluster cluster;

    FaultTest(Testbed testbed) {
        this.testbed = testbed;
    }

    @Test
    void everyModeEndsWithExactlyTheExpectedOutput() throws Exception {
        try (LoopbackCluster highlyAvailable = testbed.newCluster("faults")) {
            cluster = highlyAvailable;
            // No slot is spare, so a job waits for the new TaskManager and is on both again.
            cluster.set("taskmanager.numberOfTaskSlots: " + (Mode.values().length + 1));
            cluster.startZooKeeper(testbed.stock());
            cluster.start(testbed.stock());
            LedgerRun storedByStock = submit(new LedgerRun(testbed).onRocksDb());
            swapTo(testbed.patched());
            patchedTaskManagers.addAll(cluster.taskManagers());

            Map<Mode, LedgerRun> byMode = new EnumMap<>(Mode.class);
            for (Mode mode : Mode.values()) {
                LedgerRun run = new LedgerRun(testbed).in(mode);
                byMode.put(mode, submit(mode.ordinal() % 2 == 0 ? run : run.unaligned()));
            }
            killTaskManagers();
            for (int kill = 0; kill < JOB_MANAGER_KILLS; kill++) {
                killJobManager();
            }
            swapTo(testbed.stock());

            LedgerRun.finishExactly(runs);
            storedByStock.assertRanIn(Mode.AUTO, patchedTaskManagers);
            for (Mode mode : Mode.values()) {
                byMode.get(mode).assertRanIn(mode, patchedTaskManagers);
            }
            assertThat(patchedTaskManagers.get(0).log().contains(Brake.NOTICE))
                    .as(Brake.NOTICE)
                    .isTrue();
            System.out.printf(
                    "Faults: %d TaskManager and %d JobManager kills; %d jobs with %d exact records.%n",
                    patchedTaskManagers.size() - 2,
                    JOB_MANAGER_KILLS,
                    runs.size(),
                    runs.stream().mapToLong(run -> run.ledger().events()).sum());
        }
    }

    private LedgerRun submit(LedgerRun run) throws Exception {
        run.option("per-second", PER_SECOND)
                .set("restart-strategy.type", "fixed-delay")
                .set("restart-strategy.fixed-delay.attempts", Integer.MAX_VALUE)
                .set("restart-strategy.fixed-delay.delay", "2s");
        runs.add(run.submit(cluster));
        return run;
    }

    /** A kill counts for a job that had tasks on the victim, and then restored a checkpoint. */
    private void killTaskManagers() throws Exception {
        Map<LedgerRun, Integer> kills = new HashMap<>();
        runs.forEach(run -> kills.put(run, 0));
        while (Collections.min(kills.values()) < TASK_MANAGER_KILLS) {
            awaitCheckpoints();
            Server victim = cluster.taskManagers().get(random.nextInt(2));
            List<LedgerRun> hit = new ArrayList<>();
            for (LedgerRun run : runs) {
                if (run.job().taskManagers().contains(victim.name())) {
                    hit.add(run);
                }
            }
            Instant killed = killUnderLoad(List.of(victim));
            patchedTaskManagers.add(cluster.startTaskManager(testbed.patched()));
            awaitRecovery(hit, killed);
            hit.forEach(run -> kills.merge(run, 1, Integer::sum));
        }
    }

    private void killJobManager() throws Exception {
        awaitCheckpoints();
        Instant killed = killUnderLoad(List.of(cluster.jobManager()));
        cluster.startJobManager(testbed.patched());
        awaitRecovery(runs, killed);
    }

    private void swapTo(Path home) throws Exception {
        awaitCheckpoints();
        Instant killed = killUnderLoad(cluster.flinkServers());
        cluster.start(home);
        awaitRecovery(runs, killed);
    }

    /** Records flow during the latest checkpoint, and still do at the random time of the kill. */
    private Instant killUnderLoad(List<Server> victims) throws Exception {
        allowLoad(LOAD_SECONDS - 2);
        awaitCheckpoints();
        allowLoad(2);
        Thread.sleep(100 + random.nextInt(1400));
        Instant now = Instant.now();
        victims.forEach(cluster::kill);
        return now;
    }

    private void allowLoad(int seconds) throws Exception {
        for (LedgerRun run : runs) {
            run.ledger().allow(PER_SECOND * seconds);
        }
    }

    private void awaitRecovery(List<LedgerRun> hit, Instant killed) throws Exception {
        cluster.awaitTaskManagers();
        for (LedgerRun run : hit) {
            run.job().awaitRestoreAfter(killed);
        }
    }

    private void awaitCheckpoints() throws Exception {
        Instant now = Instant.now();
        for (LedgerRun run : runs) {
            run.job().awaitCheckpointAfter(now);
        }
    }
}
