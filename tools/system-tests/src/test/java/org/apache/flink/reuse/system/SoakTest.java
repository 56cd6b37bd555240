package org.apache.flink.reuse.system;

import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * A job of each mode runs for a long time. Short jobs come and go beside them, since generated
 * classes and cached verdicts could keep a job's class loader alive.
 */
@OnCluster
@EnabledIfSystemProperty(named = Testbed.FULL, matches = "true")
class SoakTest {
    private static final Duration LENGTH = Duration.ofMinutes(Long.getLong("soak.minutes", 20));
    private static final Duration ROUND = Duration.ofSeconds(20);
    private static final int ROUNDS_PER_SAMPLE = 2;
    private static final int PER_SECOND = 500;

    /** A figure, and how far it may rise from the middle third of the run to the last. */
    private record Figure(String name, ToDoubleFunction<LiveMemory> value, double slack) {}

    /** Metaspace also holds the JIT's profiles, so the counts are the sharper test for a leak. */
    private static final List<Figure> FIGURES =
            List.of(
                    new Figure("heap MiB", LiveMemory::heap, 3),
                    new Figure("metaspace MiB", LiveMemory::metaspace, 1.5),
                    new Figure("classes", LiveMemory::classes, 300),
                    new Figure("job class loaders", LiveMemory::jobClassLoaders, 3));

    /** Soft references would keep dead class loaders until the heap is full. */
    private static final String PROMPT_UNLOADING = "-XX:SoftRefLRUPolicyMSPerMB=0";

    @Test
    void outputIsExactAndMemoryIsFlat(Testbed testbed) throws Exception {
        try (LoopbackCluster cluster = testbed.newCluster("soak")) {
            // The JobManager's cache of finished jobs is meant to grow.
            cluster.set("jobstore.cache-size: 0");
            cluster.withJvmOptions("-XX:TieredStopAtLevel=1 " + PROMPT_UNLOADING);
            cluster.startJobManager(testbed.patched());
            // Records meet the compiler and the collector of production.
            cluster.withJvmOptions("-XX:+UseG1GC " + PROMPT_UNLOADING);
            cluster.startTaskManager(testbed.patched());
            cluster.startTaskManager(testbed.patched());
            cluster.awaitTaskManagers();

            List<LedgerRun> runs = new ArrayList<>();
            for (Mode mode : Mode.values()) {
                LedgerRun run = new LedgerRun(testbed).in(mode);
                // The source may go faster than it is fed, so no backlog builds up.
                run.option("per-second", PER_SECOND * 6 / 5)
                        .set("execution.checkpointing.interval", "5s");
                runs.add(run.submit(cluster));
            }
            Map<Server, List<LiveMemory>> samples = new LinkedHashMap<>();
            Instant end = Instant.now().plus(LENGTH);
            int rounds = 0;
            while (Instant.now().isBefore(end)) {
                Instant next = Instant.now().plus(ROUND);
                for (LedgerRun run : runs) {
                    run.ledger().allow(PER_SECOND * (int) ROUND.toSeconds());
                }
                Mode mode = Mode.values()[rounds++ % Mode.values().length];
                LedgerRun.finishExactly(List.of(new LedgerRun(testbed).in(mode).submit(cluster)));
                if (rounds % ROUNDS_PER_SAMPLE == 0) {
                    for (Server server : cluster.flinkServers()) {
                        samples.computeIfAbsent(server, none -> new ArrayList<>())
                                .add(LiveMemory.of(server));
                    }
                }
                Thread.sleep(Math.max(0, Duration.between(Instant.now(), next).toMillis()));
            }

            LedgerRun.finishExactly(runs);
            for (Mode mode : Mode.values()) {
                runs.get(mode.ordinal()).assertRanIn(mode, cluster.taskManagers());
            }
            System.out.printf(
                    "Soak: %d minutes, %d exact records in each mode, %d short jobs.%n",
                    LENGTH.toMinutes(), runs.get(0).ledger().events(), rounds);
            SoftAssertions softly = new SoftAssertions();
            for (Figure figure : FIGURES) {
                samples.forEach((server, memory) -> assertFlat(softly, server, figure, memory));
            }
            // The count is real: it sees the long jobs. A JobManager loads no class of theirs.
            for (Server server : cluster.taskManagers()) {
                softly.assertThat(samples.get(server))
                        .allMatch(memory -> memory.jobClassLoaders() > 0);
            }
            softly.assertAll();
        }
    }

    /** A leak raises the floor, while records in transit only make peaks. */
    private static void assertFlat(
            SoftAssertions softly, Server server, Figure figure, List<LiveMemory> samples) {
        String what = server.name() + " " + figure.name();
        ToDoubleFunction<LiveMemory> part = figure.value();
        int third = samples.size() / 3;
        double middle =
                samples.subList(third, 2 * third).stream().mapToDouble(part).min().orElseThrow();
        double last =
                samples.subList(2 * third, samples.size()).stream()
                        .mapToDouble(part)
                        .min()
                        .orElseThrow();
        List<String> all =
                samples.stream()
                        .map(sample -> "%.1f".formatted(part.applyAsDouble(sample)))
                        .toList();
        System.out.printf("Soak: %s went from %.1f to %.1f: %s%n", what, middle, last, all);
        softly.assertThat(last - middle).as("The growth of %s", what).isLessThan(figure.slack());
    }
}
