package org.apache.flink.reuse.bench;

import org.apache.flink.reuse.bench.fork.ForkMain;
import org.apache.flink.reuse.bench.fork.ForkPlan;
import org.apache.flink.reuse.bench.fork.Provenance;
import org.apache.flink.reuse.bench.fork.Timing;
import org.apache.flink.reuse.bench.fork.Training;
import org.apache.flink.reuse.bench.report.Measurement;
import org.apache.flink.reuse.bench.report.Results;
import org.apache.flink.util.FileUtils;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.spi.ToolProvider;

/** Starts forks: JVMs that differ only in whether the flink-reuse modules are on the class path. */
final class Launcher implements AutoCloseable {
    /** G1 is what a TaskManager gets. Fixed sizes keep it from adapting during a sample. */
    private static final List<String> PINNED =
            List.of("-XX:+UseG1GC", "-Xms1g", "-Xmx1g", "-Xmn128m", "-XX:MetaspaceSize=256m");

    /** How long a fork may live beyond what its warm-up and measuring take. */
    private static final Duration ALLOWANCE = Duration.ofMinutes(5);

    private final Path logs;
    private final List<String> extraArguments;
    private final Path scratch;
    private final Path temporary;
    private final List<String> patchedClassPath = new ArrayList<>();
    private final List<String> stockClassPath = new ArrayList<>();

    private final List<Fork> alive = new CopyOnWriteArrayList<>();
    private boolean closed;

    Launcher(Path logs, List<String> extraArguments) throws IOException {
        this.logs = Files.createDirectories(logs);
        this.extraArguments = extraArguments;
        scratch = Files.createTempDirectory("flink-reuse-bench");
        temporary = Files.createDirectory(scratch.resolve("forks"));
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!entry.isEmpty()) {
                add(Path.of(entry));
            }
        }
    }

    private void add(Path entry) throws IOException {
        Path stable = Files.isDirectory(entry) ? pack(entry) : entry;
        patchedClassPath.add(stable.toString());
        if (!Provenance.isPatchedModule(entry.toString())) {
            stockClassPath.add(stable.toString());
        }
    }

    /** A class data archive takes only jars, and a later build must not change what is measured. */
    private Path pack(Path classes) throws IOException {
        // The folder's own path stays in the jar's, where a fork looks for the module's name.
        Path folder = scratch.resolve(classes.toAbsolutePath().toString().substring(1));
        Path jar = Files.createDirectories(folder).resolve("classes.jar");
        String[] arguments = {"-c0Mf", jar.toString(), "-C", classes.toString(), "."};
        if (ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, arguments)
                != 0) {
            throw new IOException("Could not pack " + classes);
        }
        return jar;
    }

    /** Archives the classes that the forks will load: once for stock Flink, and once for ours. */
    void makeArchives(List<ForkPlan> plans) throws IOException, InterruptedException {
        List<String> workloads = plans.stream().map(ForkPlan::workload).distinct().toList();
        for (Variant variant : List.of(Variant.STOCK_FALSE, Variant.AUTO)) {
            if (plans.stream().anyMatch(plan -> plan.variant().isStock() == variant.isStock())) {
                List<String> arguments =
                        new ArrayList<>(
                                List.of(
                                        "-XX:ArchiveClassesAtExit=" + archive(variant),
                                        "-XX:TieredStopAtLevel=1",
                                        Training.class.getName(),
                                        variant.name()));
                arguments.addAll(workloads);
                start("archive-" + variant, variant, arguments, ALLOWANCE).awaitExit();
            }
        }
    }

    /**
     * Measures the variants of one workload. They take turns slice by slice, so a busy spell of the
     * machine slows all of them alike. A fork that fails is reported, and the others go on.
     */
    List<Measurement> run(List<ForkPlan> plans, Consumer<String> problems)
            throws IOException, InterruptedException {
        Timing timing = plans.get(0).timing();
        Map<ForkPlan, Fork> forks = new LinkedHashMap<>();
        try {
            for (ForkPlan plan : plans) {
                forks.put(
                        plan,
                        start(plan, ALLOWANCE.plus(timing.longest().multipliedBy(plans.size()))));
            }
            each(forks, Fork::awaitTurn, problems);
            // One turn to warm up, then one per slice.
            for (int turn = 0; turn <= timing.slices(); turn++) {
                each(forks, Fork::takeTurn, problems);
            }
            each(forks, Fork::takeLastTurn, problems);
            List<Measurement> measurements = new ArrayList<>();
            for (ForkPlan plan : forks.keySet()) {
                measurements.add(
                        Results.JSON.readValue(resultFile(plan).toFile(), Measurement.class));
            }
            return measurements;
        } finally {
            endForks();
        }
    }

    private interface Step {
        void take(Fork fork) throws IOException, InterruptedException;
    }

    private static void each(Map<ForkPlan, Fork> forks, Step step, Consumer<String> problems)
            throws InterruptedException {
        for (ForkPlan plan : List.copyOf(forks.keySet())) {
            try {
                step.take(forks.get(plan));
            } catch (IOException e) {
                forks.remove(plan).kill();
                problems.accept(e.getMessage());
            }
        }
    }

    private Path resultFile(ForkPlan plan) {
        return temporary.resolve(plan.name() + ".json");
    }

    private Fork start(ForkPlan plan, Duration limit) throws IOException {
        List<String> arguments = new ArrayList<>();
        if (Files.exists(archive(plan.variant()))) {
            arguments.add("-XX:SharedArchiveFile=" + archive(plan.variant()));
        }
        if (plan.profileEvent() != null) {
            arguments.addAll(List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints"));
        }
        arguments.addAll(
                List.of(
                        ForkMain.class.getName(),
                        Results.JSON.writeValueAsString(plan),
                        resultFile(plan).toString()));
        return start(plan.name(), plan.variant(), arguments, limit);
    }

    private Path archive(Variant variant) {
        return scratch.resolve(variant.isStock() ? "stock.jsa" : "patched.jsa");
    }

    private synchronized Fork start(
            String name, Variant variant, List<String> arguments, Duration limit)
            throws IOException {
        if (closed) {
            throw new IOException("Interrupted");
        }
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        // The packages that Flink needs opened, as this JVM was given them.
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(argument -> argument.startsWith("--add-"))
                .forEach(command::add);
        command.addAll(PINNED);
        command.addAll(List.of("-Djava.io.tmpdir=" + temporary, "-Djmh.ignoreLock=true"));
        command.addAll(extraArguments);
        command.addAll(
                List.of(
                        "-cp",
                        String.join(
                                File.pathSeparator,
                                variant.isStock() ? stockClassPath : patchedClassPath)));
        command.addAll(arguments);

        Fork fork = new Fork(name, command, logs.resolve(name + ".log"), limit);
        alive.add(fork);
        return fork;
    }

    private void endForks() throws IOException {
        alive.forEach(Fork::kill);
        alive.clear();
        FileUtils.cleanDirectory(temporary.toFile());
    }

    @Override
    public synchronized void close() {
        closed = true;
        alive.forEach(Fork::kill);
        FileUtils.deleteDirectoryQuietly(scratch.toFile());
    }
}
