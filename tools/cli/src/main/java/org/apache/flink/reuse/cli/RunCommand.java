package org.apache.flink.reuse.cli;

import org.apache.flink.reuse.cli.build.Checkout;

import picocli.CommandLine.Command;

import java.util.List;

@Command(
        name = "run",
        sortOptions = false,
        description = "Runs your job's jar on an embedded patched Flink.")
final class RunCommand extends JobCommand {
    RunCommand(Checkout checkout) {
        super(checkout, "org.apache.flink.reuse.embedded.run.RunJar", List.of());
    }
}
