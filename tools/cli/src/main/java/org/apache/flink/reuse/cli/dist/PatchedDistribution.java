package org.apache.flink.reuse.cli.dist;

import org.apache.flink.reuse.cli.build.PatchSet;
import org.apache.flink.reuse.cli.support.Failure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Makes a copy of an official distribution, with the patch set inside its flink-dist jar. */
public final class PatchedDistribution {
    /** Builds the patch set for a Flink version. */
    @FunctionalInterface
    public interface PatchSetBuilder {
        PatchSet build(String flinkVersion) throws IOException, InterruptedException;
    }

    private final PatchSetBuilder builder;
    private final Consumer<String> progress;

    public PatchedDistribution(PatchSetBuilder builder, Consumer<String> progress) {
        this.builder = builder;
        this.progress = progress;
    }

    /** Returns the distribution's Flink version. */
    public String create(Path input, Path output) throws IOException, InterruptedException {
        if (!Files.exists(input)) {
            throw new Failure(input + " does not exist.");
        }
        boolean isFolder = Files.isDirectory(input);
        if (isFolder) {
            // Refuse a wrong folder before copying it.
            FlinkHome.inspect(input, input);
        }
        boolean packs =
                !Files.isDirectory(output) && output.toString().matches("(?is).*\\.(tgz|tar\\.gz)");
        Staging staging = Staging.forOutput(output, input);
        try (staging) {
            progress.accept((isFolder ? "Copying " : "Unpacking ") + input + "...");
            Path copy =
                    isFolder
                            ? FolderCopy.copy(input, staging.folder())
                            : TarArchive.unpack(input, staging.folder());
            FlinkHome home = FlinkHome.inspect(copy, input);
            PatchSet patchSet = builder.build(home.version());
            DistJarPatch patch = DistJarPatch.of(patchSet);

            progress.accept(
                    "Checking classes against the official Flink " + home.version() + "...");
            patch.requireOfficial(home.distJar());
            patch.requireNotShadowedBy(home.otherJars());

            progress.accept("Writing lib/" + home.distJar().getFileName() + "...");
            patch.applyTo(home.distJar());
            ExplainTool.install(copy, patchSet.explainJars());
            if (packs) {
                progress.accept("Packing " + output + "...");
                Path archive = staging.folder().resolveSibling("flink.tgz");
                staging.publish(TarPacker.pack(copy, "flink-" + home.version(), archive));
            } else {
                staging.publish(copy);
            }
            return home.version();
        } catch (IOException | RuntimeException e) {
            if (staging.wasStopped()) {
                throw new Failure("Stopped before " + output + " was made.", e);
            }
            throw e;
        }
    }
}
