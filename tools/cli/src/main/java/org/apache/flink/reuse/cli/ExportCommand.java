package org.apache.flink.reuse.cli;

import org.apache.flink.reuse.arguments.HelpOption;
import org.apache.flink.reuse.cli.build.Checkout;
import org.apache.flink.reuse.cli.build.PomValues;
import org.apache.flink.reuse.cli.support.Failure;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

import javax.annotation.Nullable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.Callable;

@Command(
        name = "export",
        description = "Writes the whole change as one patch for git apply in Flink's source tree.")
final class ExportCommand implements Callable<Integer> {
    private final Checkout checkout;

    @Mixin HelpOption help;

    @Option(
            names = "--flink-version",
            paramLabel = "1.20.x",
            description = "The release that the tree is based on; ${DEFAULT-VALUE} if not given.")
    private String flinkVersion = PomValues.FLINK_VERSION;

    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description = "A new file for the patch; standard output if not given.")
    @Nullable
    private Path file;

    ExportCommand(Checkout checkout) {
        this.checkout = checkout;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        String version = flinkVersion.strip();
        if (!version.matches("1\\.20\\.\\d+")) {
            throw new Failure("--flink-version must be 1.20.x, not \"" + version + "\".");
        }
        if (file != null && Files.exists(file)) {
            throw new Failure(file + " already exists. Name a new file.");
        }
        if (file != null && !Files.isDirectory(file.toAbsolutePath().getParent())) {
            throw new Failure("There is no folder " + file.getParent() + ".");
        }
        byte[] patch = checkout.exportPatch(version);
        if (file == null) {
            System.out.write(patch);
            if (System.out.checkError()) {
                throw new Failure("The patch could not be written to standard output.");
            }
        } else {
            Files.write(file, patch, StandardOpenOption.CREATE_NEW);
        }
        return 0;
    }
}
