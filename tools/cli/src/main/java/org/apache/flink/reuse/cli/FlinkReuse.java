package org.apache.flink.reuse.cli;

import org.apache.flink.reuse.cli.build.Checkout;
import org.apache.flink.reuse.cli.build.PomValues;
import org.apache.flink.reuse.cli.support.Failure;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

import java.io.IOException;
import java.io.PrintWriter;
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
                .addSubcommand(new CommandLine(new RunCommand(checkout)).setStopAtPositional(true))
                .addSubcommand(new DistCommand(checkout))
                .addSubcommand(new CommandLine(new BenchCommand(checkout)).setStopAtUnmatched(true))
                .addSubcommand(new PatchCommand(checkout))
                // A job's argument may start with '@'.
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((e, args) -> reportMisuse(e))
                .setExecutionExceptionHandler((e, command, parsed) -> reportFailure(e, command));
    }

    private static int reportMisuse(ParameterException e) {
        PrintWriter err = e.getCommandLine().getErr();
        err.println("flink-reuse: " + e.getMessage());
        UnmatchedArgumentException.printSuggestions(e, err);
        err.println(e.getCommandLine().getHelp().fullSynopsis().strip());
        err.printf("Try '%s --help'.%n", e.getCommandLine().getCommandSpec().qualifiedName());
        return CommandLine.ExitCode.USAGE;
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
