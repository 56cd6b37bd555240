package org.apache.flink.reuse.arguments;

import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

import javax.annotation.Nullable;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A job's jar with its settings and arguments, as {@code run} and {@code explain} take them. */
public final class JobArguments {
    @Option(
            names = "--mode",
            paramLabel = "MODE",
            description = "AUTO, COPY_PER_OPERATOR, DEFAULT, FULL_REUSE, true or false.")
    @Nullable
    private String mode;

    @Option(
            names = {"-c", "--class"},
            paramLabel = "CLASS",
            description = "The main class, if the jar's manifest names none or another.")
    @Nullable
    private String mainClass;

    @Option(
            names = {"-p", "--parallelism"},
            paramLabel = "N",
            description = "The default parallelism.")
    @Nullable
    private Integer parallelism;

    @Option(names = "-D", paramLabel = "KEY=VALUE", description = "Any other Flink setting.")
    private Map<String, String> settings = new LinkedHashMap<>();

    @Option(
            names = {"-v", "--verbose"},
            description = "Show Flink's log, and the stack trace of a failure.")
    private boolean verbose;

    @Parameters(index = "0", paramLabel = "JOB.jar", description = "The job.")
    private Path jar;

    @Parameters(index = "1..*", paramLabel = "ARG", description = "Arguments of its main method.")
    private List<String> mainArguments = new ArrayList<>();

    /** A parser that leaves all after the jar to the job, even what starts with '-' or '@'. */
    public static CommandLine parser(Object command) {
        return new CommandLine(command).setStopAtPositional(true).setExpandAtFiles(false);
    }

    /** What is wrong with the arguments, as far as it shows without Flink; null if nothing. */
    @Nullable
    public String problem() {
        if (!Files.isRegularFile(jar)) {
            return "There is no jar file at " + jar + ".";
        }
        if (parallelism != null && parallelism < 1) {
            return "--parallelism must be at least 1, not " + parallelism + ".";
        }
        return null;
    }

    public Path jar() {
        return jar;
    }

    /** Null for the one in the manifest. */
    @Nullable
    public String mainClass() {
        return mainClass == null ? null : mainClass.trim();
    }

    /** The Flink settings. An option of its own beats {@code -D}. */
    public Map<String, String> settings() {
        Map<String, String> all = new LinkedHashMap<>();
        settings.forEach((key, value) -> all.put(key.trim(), value.trim()));
        if (mode != null) {
            all.put("pipeline.object-reuse", mode.trim());
        }
        if (parallelism != null) {
            all.put("parallelism.default", parallelism.toString());
        }
        return all;
    }

    public List<String> mainArguments() {
        return mainArguments;
    }

    /** Log4j reads the level when the first logger is made. */
    public void setLogLevel() {
        if (verbose) {
            System.setProperty("flink-reuse.log.level", "info");
        }
    }

    public boolean isVerbose() {
        return verbose;
    }
}
