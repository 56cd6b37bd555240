package org.apache.flink.reuse.arguments;

import picocli.CommandLine;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

import java.io.PrintWriter;

/** Reports wrong usage with the synopsis, and not with the whole help. */
public final class Misuse implements IParameterExceptionHandler {
    @Override
    public int handleParseException(ParameterException e, String[] args) {
        PrintWriter err = e.getCommandLine().getErr();
        err.println("flink-reuse: " + e.getMessage());
        UnmatchedArgumentException.printSuggestions(e, err);
        err.println(e.getCommandLine().getHelp().fullSynopsis().trim());
        err.printf("Try '%s --help'.%n", e.getCommandLine().getCommandSpec().qualifiedName());
        return CommandLine.ExitCode.USAGE;
    }
}
