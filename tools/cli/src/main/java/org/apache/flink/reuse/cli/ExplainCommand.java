package org.apache.flink.reuse.cli;

import org.apache.flink.reuse.arguments.ReportArguments;
import org.apache.flink.reuse.cli.build.Checkout;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

import java.util.List;

@Command(name = "explain", sortOptions = false, description = ReportArguments.DESCRIPTION)
final class ExplainCommand extends JobCommand {
    @Mixin ReportArguments report;

    ExplainCommand(Checkout checkout) {
        // It ends before the optimising compiler could pay off.
        super(
                checkout,
                "org.apache.flink.reuse.explain.ExplainJar",
                List.of("-XX:TieredStopAtLevel=1"));
    }
}
