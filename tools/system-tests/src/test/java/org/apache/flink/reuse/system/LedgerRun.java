package org.apache.flink.reuse.system;

import example.ledger.LedgerJob;
import example.ledger.Style;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * One submission of the {@link LedgerJob}. By default it is on the heap, and any failure is final.
 */
final class LedgerRun {
    private static final AtomicInteger RUNS = new AtomicInteger();

    private final String name = "ledger" + RUNS.incrementAndGet();
    private final Ledger ledger;
    private final Map<String, String> options = new HashMap<>();
    private final Map<String, String> settings = new HashMap<>();
    private Path jar;
    private Job job;

    /** With a ledger of its own. */
    LedgerRun(Testbed testbed) throws IOException {
        this(testbed, new Ledger(testbed.newFolder("ledger")));
    }

    LedgerRun(Testbed testbed, Ledger ledger) {
        this.ledger = ledger;
        jar = testbed.jars().plain();
        option("name", name).option("folder", ledger.folder()).option("per-second", 6000);
        writtenAs(Style.NEEDS_COPIES);
        set("parallelism.default", 2);
        set("pipeline.max-parallelism", 12);
        set("restart-strategy.type", "none");
        set("execution.checkpointing.interval", "1 s");
        set("execution.checkpointing.min-pause", "500 ms");
        set("execution.checkpointing.dir", ledger.folder().resolve("checkpoints").toUri());
    }

    /** AUTO is asked for by setting nothing. */
    LedgerRun in(Mode mode) {
        writtenAs(mode.style);
        return mode == Mode.AUTO ? this : set(Mode.KEY, mode);
    }

    LedgerRun writtenAs(Style style) {
        return option("style", style);
    }

    LedgerRun onRocksDb() {
        return set("state.backend.type", "rocksdb")
                .set("execution.checkpointing.incremental", true);
    }

    /** In stock 1.20.1, a FileSink makes every exchange of its job aligned. */
    LedgerRun unaligned() {
        return set("execution.checkpointing.unaligned.enabled", true).option("legacy-sink", true);
    }

    LedgerRun from(Path jobJar) {
        jar = jobJar;
        return this;
    }

    LedgerRun option(String key, Object value) {
        options.put(key, value.toString());
        return this;
    }

    LedgerRun set(String key, Object value) {
        settings.put(key, value.toString());
        return this;
    }

    /** Has the JobManager run the job's main method. */
    LedgerRun submit(LoopbackCluster cluster) throws Exception {
        Map<String, ?> request =
                Map.of(
                        "entryClass",
                        LedgerJob.class.getName(),
                        "programArgsList",
                        arguments(),
                        "flinkConfiguration",
                        settings);
        job = Job.of(cluster.rest(), cluster.rest().run(jar, request));
        return this;
    }

    LedgerRun submitWithClientOf(Path home, LoopbackCluster cluster) throws Exception {
        List<Object> command =
                new ArrayList<>(
                        List.of(
                                home.resolve("bin/flink"),
                                "run",
                                "-d",
                                "-c",
                                LedgerJob.class.getName(),
                                jar));
        command.addAll(arguments());
        cluster.client(ledger.folder(), LoopbackCluster.LEGACY_FILE, lines())
                .succeed(command.toArray());
        job = Job.named(cluster.rest(), name);
        return this;
    }

    /** Starts a JobManager for this job alone, and two TaskManagers. */
    LedgerRun startAsApplication(Path home, LoopbackCluster cluster) throws Exception {
        List<String> command =
                new ArrayList<>(
                        List.of(
                                "--jars",
                                "file://" + jar,
                                "--job-classname",
                                LedgerJob.class.getName()));
        command.addAll(arguments());
        cluster.set("execution.shutdown-on-application-finish: false");
        cluster.startApplication(home, command, lines());
        cluster.startTaskManager(home);
        cluster.startTaskManager(home);
        cluster.awaitTaskManagers();
        job = Job.named(cluster.rest(), name);
        return this;
    }

    Ledger ledger() {
        return ledger;
    }

    Job job() {
        return job;
    }

    void finish() throws Exception {
        ledger.endInput();
        job.awaitState("FINISHED");
    }

    /** Lets the jobs finish side by side, and checks their output. */
    static void finishExactly(Iterable<LedgerRun> runs) throws Exception {
        for (LedgerRun run : runs) {
            run.ledger.endInput();
        }
        for (LedgerRun run : runs) {
            run.job.awaitState("FINISHED");
            run.ledger.assertExact();
        }
    }

    /**
     * Checks in the logs that the job ran in this mode, and took the risks that the mode allows.
     */
    void assertRanIn(Mode mode, List<Server> taskManagers) throws IOException {
        List<String> log = logOf(taskManagers);
        assertThat(log)
                .filteredOn(line -> line.contains("object reuse mode"))
                .isNotEmpty()
                .allMatch(line -> line.contains("object reuse mode " + mode));
        if (mode == Mode.FULL_REUSE) {
            assertThat(log).anyMatch(matching(name + " hold.* reuses objects"));
        } else if (mode == Mode.AUTO) {
            assertThat(log)
                    .anyMatch(matching(name + " enrich.* charge.* is copied"))
                    .anyMatch(matching(name + " charge.* filter.* is not copied"));
        }
    }

    /** Checks that these TaskManagers ran tasks of the job, without our patches. */
    void assertRanAsStock(List<Server> taskManagers) throws IOException {
        assertThat(logOf(taskManagers))
                .isNotEmpty()
                .noneMatch(line -> line.contains("object reuse mode"));
    }

    private List<String> logOf(List<Server> servers) throws IOException {
        List<String> lines = new ArrayList<>();
        for (Server server : servers) {
            server.log().lines().filter(line -> line.contains(name + " ")).forEach(lines::add);
        }
        return lines;
    }

    private static Predicate<String> matching(String regex) {
        return Pattern.compile(regex).asPredicate();
    }

    private List<String> arguments() {
        return options.entrySet().stream()
                .flatMap(option -> Stream.of("--" + option.getKey(), option.getValue()))
                .toList();
    }

    private String[] lines() {
        return settings.entrySet().stream()
                .map(setting -> setting.getKey() + ": " + setting.getValue())
                .toArray(String[]::new);
    }
}
