package org.apache.flink.reuse.cli;

import org.apache.flink.reuse.cli.build.Checkout;
import org.apache.flink.reuse.cli.build.MavenModule;
import org.apache.flink.reuse.cli.support.ChildProcess;
import org.apache.flink.reuse.cli.support.Failure;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

import javax.annotation.Nullable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

@Command(
        name = "run",
        sortOptions = false,
        description = "Runs your job's jar on an embedded patched Flink.")
final class RunCommand implements Callable<Integer> {
    private static final String MAIN_CLASS = "org.apache.flink.reuse.embedded.run.RunJar";

    private final Checkout checkout;

    @Mixin HelpOption help;

    @Option(
            names = "--mode",
            paramLabel = "MODE",
            description =
                    "AUTO (the default), COPY_PER_OPERATOR, DEFAULT, FULL_REUSE, true or false.")
    @Nullable
    private String mode;

    @Option(
            names = {"-c", "--class"},
            paramLabel = "CLASS",
            description = "The main class, if the jar's manifest names none or another.")
    private String mainClass = "";

    @Option(
            names = {"-p", "--parallelism"},
            paramLabel = "N",
            description = "The default parallelism; 1 if not given.")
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
    private List<String> jobArguments = new ArrayList<>();

    RunCommand(Checkout checkout) {
        this.checkout = checkout;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (!Files.isRegularFile(jar)) {
            throw new Failure("There is no jar file at " + jar + ".");
        }
        if (parallelism != null && parallelism < 1) {
            throw new Failure("--parallelism must be at least 1, not " + parallelism + ".");
        }
        List<String> jvmOptions = verbose ? List.of("-Dflink-reuse.log.level=info") : List.of();
        return ChildProcess.run(
                checkout.program(MavenModule.EMBEDDED).jvm(jvmOptions, MAIN_CLASS, arguments()));
    }

    /** The arguments of {@link #MAIN_CLASS}. Of two settings with one key, the later wins. */
    List<String> arguments() {
        List<String> arguments = new ArrayList<>(List.of(jar.toString(), mainClass));
        settings.forEach((key, value) -> arguments.add(key + "=" + value));
        if (mode != null) {
            arguments.add("pipeline.object-reuse=" + mode);
        }
        if (parallelism != null) {
            arguments.add("parallelism.default=" + parallelism);
        }
        arguments.add("--");
        arguments.addAll(jobArguments);
        return arguments;
    }
}
