package org.apache.flink.reuse.cli.dist;

import org.apache.flink.reuse.cli.support.Failure;

import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * A hidden folder in which the output is put together. It is on the output's file system, so the
 * result appears by renaming, and it goes away on failure and on Ctrl-C.
 */
final class Staging implements AutoCloseable {
    private final Path output;
    private final Path folder;
    private volatile boolean stopped;

    private Staging(Path output, Path folder) {
        this.output = output;
        this.folder = folder;
        Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
    }

    static Staging forOutput(Path output, Path input) throws IOException {
        if (Files.exists(output, LinkOption.NOFOLLOW_LINKS)
                && !(Files.isDirectory(output) && PathUtils.isEmptyDirectory(output))) {
            throw new Failure(
                    output + " already exists. Name a new .tgz, or a new or empty folder.");
        }
        Path existing = output.toAbsolutePath();
        while (!Files.exists(existing)) {
            existing = existing.getParent();
        }
        Path resolved =
                existing.toRealPath()
                        .resolve(existing.relativize(output.toAbsolutePath()))
                        .normalize();
        if (resolved.startsWith(input.toRealPath())) {
            throw new Failure(output + " is inside " + input + ", which must not change.");
        }
        if (!Files.isDirectory(existing)) {
            throw new Failure("Cannot create " + output + ": " + existing + " is not a folder.");
        }
        try {
            return new Staging(
                    resolved, Files.createTempDirectory(existing.toRealPath(), ".flink-reuse-"));
        } catch (AccessDeniedException e) {
            throw new Failure("Cannot create " + output + ": " + existing + " is not writable.", e);
        }
    }

    /** Where to put the distribution together. It does not exist yet. */
    Path folder() {
        return folder.resolve("flink");
    }

    /** Moves {@code home}, which is in or beside {@link #folder()}, to the output. */
    synchronized void publish(Path home) throws IOException {
        if (!folder.getParent().equals(output)) {
            Files.createDirectories(output.getParent());
            Files.move(home, output);
            return;
        }
        // The user's empty folder stays: it may be a mount point, or their working directory.
        try (Stream<Path> children = Files.list(home)) {
            for (Path child : children.toList()) {
                Files.move(child, output.resolve(child.getFileName()));
            }
        }
    }

    /** Whether a signal took the folder away, which explains any later failure. */
    boolean wasStopped() {
        return stopped;
    }

    private void stop() {
        stopped = true;
        close();
    }

    @Override
    public synchronized void close() {
        // After a signal the main thread may still be writing. Renaming takes its paths away.
        Path doomed = folder.resolveSibling(folder.getFileName() + ".old");
        if (folder.toFile().renameTo(doomed.toFile())) {
            FileUtils.deleteQuietly(doomed.toFile());
        }
    }
}
