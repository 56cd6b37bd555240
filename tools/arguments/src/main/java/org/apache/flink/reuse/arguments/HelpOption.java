package org.apache.flink.reuse.arguments;

import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Not inherited from the top command, because bench passes --help on. */
public final class HelpOption {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean requested;
}
