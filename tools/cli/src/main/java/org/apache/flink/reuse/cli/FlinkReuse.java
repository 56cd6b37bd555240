package org.apache.flink.reuse.cli;

import org.apache.flink.reuse.arguments.JobArguments;
import org.apache.flink.reuse.arguments.Misuse;
import org.apache.flink.reuse.cli.build.Checkout;
import org.apache.flink.reuse.cli.build.PomValues;
import org.apache.flink.reuse.cli.support.Failure;

import picocli.CommandLine;
import picocli.CommandLine.Command;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** The command line. Results go to standard output; progress and failures to standard error. */
@Command(
        name = "flink-reuse",
        description = "Object reuse modes for Apache Flink 1.20. Commands build what they need.",
        mixinStandardHelpOptions = true)
public final class FlinkReuse {
    private FlinkReuse() {}

    public static void main(String[] args) {
        Path root = Path.of(System.getProperty("flink-reuse.root"));
        System.exit(commandLine(new Checkout(root, System.err::println)).execute(args));
    }

    static CommandLine commandLine(Checkout checkout) {
        CommandLine commandLine = new CommandLine(new FlinkReuse());
        commandLine
                .getCommandSpec()
                .version("flink-reuse " + PomValues.PROJECT_VERSION + " for Apache Flink 1.20");
        return commandLine
                .addSubcommand(new DemoCommand(checkout))
                .addSubcommand(JobArguments.parser(new RunCommand(checkout)))
                .addSubcommand(JobArguments.parser(new ExplainCommand(checkout)))
                .addSubcommand(new DistCommand(checkout))
                .addSubcommand(new ExportCommand(checkout))
                .addSubcommand(new CommandLine(new BenchCommand(checkout)).setStopAtUnmatched(true))
                .addSubcommand(new PatchCommand(checkout))
                // A job's argument may start with '@'.
                .setExpandAtFiles(false)
                .setParameterExceptionHandler(new Misuse())
                .setExecutionExceptionHandler((e, command, parsed) -> reportFailure(e, command));
    }

    private static int reportFailure(Exception e, CommandLine command) throws Exception {
        Exception cause = e instanceof UncheckedIOException unchecked ? unchecked.getCause() : e;
        if (cause instanceof Failure) {
            command.getErr().println("flink-reuse: " + cause.getMessage());
        } else if (cause instanceof IOException) {
            // The message of a file system exception is often only the path.
            command.getErr()
                    .printf(
                            "flink-reuse: %s (%s)%n",
                            cause.getMessage(), cause.getClass().getSimpleName());
        } else {
            throw e;
        }
        return CommandLine.ExitCode.SOFTWARE;
    }
}
