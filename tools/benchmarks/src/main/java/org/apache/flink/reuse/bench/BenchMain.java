package org.apache.flink.reuse.bench;

import org.apache.flink.reuse.bench.fork.ForkPlan;
import org.apache.flink.reuse.bench.fork.Timing;
import org.apache.flink.reuse.bench.report.Measurement;
import org.apache.flink.reuse.bench.report.Reports;
import org.apache.flink.reuse.bench.report.Results;
import org.apache.flink.reuse.bench.workloads.Workload;
import org.apache.flink.reuse.bench.workloads.Workloads;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** The {@code bench} command: times each chosen workload in each chosen variant. */
@Command(
        name = "flink-reuse bench",
        sortOptions = false,
        showDefaultValues = true,
        description =
                "Times whole jobs on stock Flink and in each object reuse mode, one JVM per job.")
public final class BenchMain implements Callable<Integer> {
    /** With fewer forks, making the two archives takes longer than they save. */
    private static final int FORKS_WORTH_AN_ARCHIVE = 24;

    @Spec private CommandSpec spec;

    @Parameters(
            paramLabel = "FILTER",
            description =
                    "Regular expressions. A workload runs if its name contains a match of any.")
    private List<String> filters;

    @Option(names = "--list", description = "Print the matching workloads and run nothing.")
    private boolean list;

    @Option(
            names = {"-v", "--variants"},
            paramLabel = "VARIANT",
            split = ",",
            description = "Any of ${COMPLETION-CANDIDATES}. Default: all but AUDIT.")
    private List<Variant> variants;

    @Option(
            names = {"-f", "--forks"},
            paramLabel = "N",
            description = "JVMs per workload and variant.")
    private int forks = 1;

    @Option(names = "--min-warmup", paramLabel = "SECONDS", description = "Least warm-up.")
    private double minWarmUp = 1;

    @Option(
            names = "--max-warmup",
            paramLabel = "SECONDS",
            description = "When to measure even if the job is not steady.")
    private double maxWarmUp = 5;

    @Option(
            names = {"-t", "--time"},
            paramLabel = "SECONDS",
            description = "Measured time per fork.")
    private double time = 1;

    @Option(
            names = {"-o", "--out"},
            paramLabel = "DIR",
            description = "Folder for results and logs. Default: a new one in target/bench.")
    private Path out;

    @Option(names = "--resume", description = "Add the missing forks to the results in --out.")
    private boolean resume;

    @Option(
            names = "--merge",
            paramLabel = "JSON",
            arity = "1..*",
            description =
                    "Pool the forks of these results.json files into one report, and run nothing.")
    private List<Path> merge;

    @Option(
            names = "--latest",
            description = "With --merge: a later file replaces the workloads that it has.")
    private boolean latest;

    @Option(
            names = "--profile",
            paramLabel = "EVENT",
            arity = "0..1",
            fallbackValue = "itimer",
            description =
                    "Run async-profiler while measuring. EVENT: itimer (the default), cpu, alloc or wall.")
    private String profileEvent;

    @Option(names = "--jvm-arg", paramLabel = "ARG", description = "Extra argument for every fork.")
    private List<String> jvmArguments;

    @Option(
            names = "--cds",
            paramLabel = "true|false",
            arity = "1",
            description =
                    "Start forks from a class data archive. Default: from "
                            + FORKS_WORTH_AN_ARCHIVE
                            + " forks on.")
    private Boolean cds;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Print this help.")
    @SuppressWarnings("UnusedVariable") // picocli acts on it.
    private boolean help;

    public static void main(String[] args) {
        System.exit(commandLine().execute(args));
    }

    static CommandLine commandLine() {
        return new CommandLine(new BenchMain())
                .registerConverter(Variant.class, Variant::parse)
                .setExecutionExceptionHandler(
                        (failure, command, parsed) -> {
                            if (!(failure instanceof IOException)) {
                                throw failure;
                            }
                            command.getErr().println("bench: " + failure);
                            return 1;
                        });
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        require(forks >= 1, "--forks must be at least 1.");
        require(
                time >= Timing.SLICE_SECONDS,
                "--time must be at least " + Timing.SLICE_SECONDS + ".");
        require(minWarmUp >= 0 && maxWarmUp >= 0, "A warm-up cannot be negative.");
        require(!resume || out != null, "--resume needs --out.");
        require(!latest || merge != null, "--latest needs --merge.");
        List<Workload> workloads = chosenWorkloads();
        PrintWriter stdout = spec.commandLine().getOut();
        if (list) {
            workloads.forEach(stdout::println);
            return 0;
        }

        Path folder = out != null ? out : newFolder();
        Path json = folder.resolve(Reports.JSON);
        require(
                resume || !Files.exists(json),
                json + " exists. Choose another --out, or add --resume.");
        Results results = Files.exists(json) ? Results.read(json) : new Results(List.of());
        List<String> problems = new ArrayList<>();
        if (merge == null) {
            results = measure(workloads, results, folder, problems);
        } else {
            for (Path file : merge) {
                Results more = Results.read(file);
                results = latest ? results.replacedBy(more) : results.plus(more.measurements());
            }
        }
        Reports.write(results, folder);
        stdout.print(Reports.text(results));
        stdout.println("Written to " + folder);
        problems.addAll(results.disagreements());
        problems.forEach(spec.commandLine().getErr()::println);
        return problems.isEmpty() ? 0 : 1;
    }

    private Results measure(
            List<Workload> workloads, Results earlier, Path folder, List<String> problems)
            throws IOException, InterruptedException {
        List<List<ForkPlan>> groups = missingForks(workloads, earlier, folder);
        List<ForkPlan> plans = groups.stream().flatMap(List::stream).toList();
        PrintWriter progress = spec.commandLine().getErr();
        Results results = earlier;
        long start = System.nanoTime();
        try (Launcher launcher =
                new Launcher(
                        folder.resolve("logs"), jvmArguments == null ? List.of() : jvmArguments)) {
            if (cds != null ? cds : plans.size() >= FORKS_WORTH_AN_ARCHIVE) {
                progress.println("Making class data archives");
                launcher.makeArchives(plans);
            }
            for (int i = 0; i < groups.size(); i++) {
                long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start);
                progress.printf(
                        "[%d/%d, %d s] %s%n",
                        i + 1, groups.size(), seconds, groups.get(i).get(0).workload());
                List<Measurement> measurements =
                        launcher.run(
                                groups.get(i),
                                problem -> {
                                    progress.println("  " + problem);
                                    problems.add(problem);
                                });
                measurements.stream().map(Reports::progress).forEach(progress::println);
                results = results.plus(measurements);
                Reports.write(results, folder);
            }
        }
        return results;
    }

    /** Groups of forks that run together: one of each variant of a workload. */
    private List<List<ForkPlan>> missingForks(
            List<Workload> workloads, Results earlier, Path folder) {
        Set<Variant> chosen = variants == null ? Variant.usual() : EnumSet.copyOf(variants);
        Timing timing = new Timing(minWarmUp, Math.max(minWarmUp, maxWarmUp), time);
        String profiles = folder.resolve("profiles").toAbsolutePath().toString();
        List<List<ForkPlan>> groups = new ArrayList<>();
        for (int fork = 1; fork <= forks; fork++) {
            for (Workload workload : workloads) {
                int number = fork;
                // A group is repeated whole, since a ratio needs forks that ran together.
                if (chosen.stream()
                        .anyMatch(
                                variant -> earlier.of(workload.name(), variant).size() < number)) {
                    String group = UUID.randomUUID().toString();
                    groups.add(
                            chosen.stream()
                                    .map(
                                            variant ->
                                                    new ForkPlan(
                                                            workload.name(),
                                                            variant,
                                                            number,
                                                            group,
                                                            timing,
                                                            profileEvent,
                                                            profiles))
                                    .toList());
                }
            }
        }
        return groups;
    }

    private List<Workload> chosenWorkloads() {
        List<Workload> all = Workloads.all();
        if (filters == null) {
            return all;
        }
        List<Workload> matching = new ArrayList<>();
        for (String filter : filters) {
            Pattern pattern = compile(filter);
            require(
                    matching.addAll(
                            all.stream()
                                    .filter(workload -> pattern.matcher(workload.name()).find())
                                    .toList()),
                    "No workload matches '" + filter + "'. --list prints their names.");
        }
        return all.stream().filter(matching::contains).toList();
    }

    private Pattern compile(String filter) {
        try {
            return Pattern.compile(filter.strip(), Pattern.CASE_INSENSITIVE);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(
                    spec.commandLine(), "FILTER is no regular expression: " + e.getMessage(), e);
        }
    }

    private static Path newFolder() {
        LocalDateTime now = LocalDateTime.now(ZoneId.systemDefault());
        return Path.of(
                "target", "bench", DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss").format(now));
    }

    private void require(boolean condition, String message) {
        if (!condition) {
            throw new ParameterException(spec.commandLine(), message);
        }
    }
}
