package org.apache.flink.reuse.cli.dist;

import org.apache.flink.reuse.cli.support.Failure;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/** Adds bin/flink-reuse to a distribution. Its jars go into opt/, which no cluster loads. */
final class ExplainTool {
    private static final String NAME = "flink-reuse";

    private ExplainTool() {}

    static void install(Path home, List<Path> jars) throws IOException {
        try (InputStream script = ExplainTool.class.getResourceAsStream(NAME)) {
            Path bin = folder(home.resolve("bin"));
            Files.copy(script, bin.resolve(NAME));
            permit(bin.resolve(NAME), "rwxr-xr-x");
            Path opt = folder(folder(home.resolve("opt")).resolve(NAME));
            for (Path jar : jars) {
                permit(Files.copy(jar, opt.resolve(jar.getFileName())), "rw-r--r--");
            }
        } catch (FileAlreadyExistsException e) {
            throw new Failure(
                    "The distribution has %s already. Start from the official download."
                            .formatted(home.relativize(Path.of(e.getFile()))),
                    e);
        }
    }

    private static Path folder(Path path) throws IOException {
        return Files.isDirectory(path) ? path : permit(Files.createDirectory(path), "rwxr-xr-x");
    }

    /** The result must not depend on the umask. */
    private static Path permit(Path path, String permissions) throws IOException {
        return Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(permissions));
    }
}
