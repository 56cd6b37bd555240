package org.apache.flink.reuse.cli;

import org.apache.flink.reuse.arguments.HelpOption;
import org.apache.flink.reuse.cli.build.Checkout;
import org.apache.flink.reuse.cli.dist.PatchedDistribution;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;

@Command(
        name = "dist",
        description = {
            "Makes a patched copy of an official Flink 1.20 distribution.",
            "The input is never changed, and nothing is overwritten."
        })
final class DistCommand implements Callable<Integer> {
    private final Checkout checkout;

    @Mixin HelpOption help;

    @Spec private CommandSpec spec;

    @Parameters(
            index = "0",
            paramLabel = "FLINK_HOME_OR_TGZ",
            description = "The official download, unpacked or not.")
    private Path input;

    @Parameters(
            index = "1",
            paramLabel = "OUT_DIR_OR_TGZ",
            description = "The patched Flink's home: a new or empty folder, or a new .tgz.")
    private Path output;

    DistCommand(Checkout checkout) {
        this.checkout = checkout;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        String version =
                new PatchedDistribution(checkout::patchSet, checkout::reportProgress)
                        .create(input, output);
        spec.commandLine().getOut().printf("Patched Flink %s is in %s%n", version, output);
        return 0;
    }
}
