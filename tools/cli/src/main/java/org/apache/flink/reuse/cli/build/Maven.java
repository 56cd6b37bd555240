package org.apache.flink.reuse.cli.build;

import org.apache.flink.reuse.cli.support.ChildProcess;
import org.apache.flink.reuse.cli.support.Failure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Runs Maven in the checkout, and boils its output down to progress and the cause of failure. */
class Maven {
    private static final Pattern MODULE_STARTED =
            Pattern.compile("\\[INFO] Building (\\S+) \\S+ +(\\[\\d+/\\d+])");
    private static final Pattern FAILED_GOAL =
            Pattern.compile(
                    "^Failed to execute goal .*?on project \\S+: "
                            + "(An exception occurred while executing the Java class\\. )?");
    private static final String ERROR = "[ERROR]";
    private static final String END_OF_CAUSE = "-> [Help";
    private static final int MAX_CAUSE_LINES = 12;
    private static final int DOWNLOADS_PER_REPORT = 100;

    private final Path root;
    private final Consumer<String> progress;
    private int downloads;

    Maven(Path root, Consumer<String> progress) {
        this.root = root;
        this.progress = progress;
    }

    /** Returns Maven's output. A failure leaves it in {@code log}. */
    List<String> run(List<String> arguments, Path log) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("mvn", "-B", "-Dquick"));
        command.addAll(arguments);
        List<String> output = new ArrayList<>();
        int status =
                ChildProcess.run(
                        new ProcessBuilder(command)
                                .directory(root.toFile())
                                .redirectErrorStream(true),
                        coloured -> {
                            // Some builds of Maven print resets even in batch mode.
                            String line = coloured.replaceAll("\\e\\[[\\d;]*m", "");
                            output.add(line);
                            report(line);
                        });
        if (status != 0) {
            Files.write(log, output);
            throw new Failure(cause(output) + "\nMaven's output is in " + log + ".");
        }
        return output;
    }

    private void report(String line) {
        Matcher started = MODULE_STARTED.matcher(line);
        if (started.matches()) {
            progress.accept("  " + started.group(2) + " " + started.group(1));
        } else if (line.contains("Downloaded from") && ++downloads % DOWNLOADS_PER_REPORT == 0) {
            progress.accept("  " + downloads + " files downloaded");
        }
    }

    /** Maven's closing summary, without its advice on how to run Maven. */
    static String cause(List<String> output) {
        int summary = Math.max(0, output.indexOf("[INFO] BUILD FAILURE"));
        String errors =
                output.subList(summary, output.size()).stream()
                        .filter(line -> line.startsWith(ERROR))
                        .map(line -> line.substring(ERROR.length()).strip())
                        .limit(MAX_CAUSE_LINES)
                        .collect(Collectors.joining("\n"));
        int end = errors.indexOf(END_OF_CAUSE);
        String cause = (end < 0 ? errors : errors.substring(0, end)).strip();
        return cause.isEmpty() ? "Maven failed." : FAILED_GOAL.matcher(cause).replaceFirst("");
    }
}
