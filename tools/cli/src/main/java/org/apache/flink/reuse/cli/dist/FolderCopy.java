package org.apache.flink.reuse.cli.dist;

import org.apache.flink.reuse.cli.support.Failure;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Set;
import java.util.stream.Stream;

/** Copies an unpacked distribution. */
final class FolderCopy {
    private FolderCopy() {}

    /** Links are copied as what they point to, so nothing done to the copy reaches the original. */
    static Path copy(Path source, Path target) throws IOException {
        Path staging = target.getParent();
        try (Stream<Path> files = Files.walk(source, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : files.toList()) {
                Path copy = target.resolve(source.relativize(file));
                if (Files.isDirectory(file)) {
                    if (Files.isSameFile(file, staging)) {
                        throw new Failure(
                                "The output is inside "
                                        + file.getParent()
                                        + ", which must not change.");
                    }
                    // A private folder, such as one with keys, stays private.
                    Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(file);
                    permissions.add(PosixFilePermission.OWNER_WRITE);
                    Files.setPosixFilePermissions(Files.createDirectory(copy), permissions);
                } else if (Files.isRegularFile(file)) {
                    Files.copy(file, copy, StandardCopyOption.COPY_ATTRIBUTES);
                } else if (Files.isSymbolicLink(file)) {
                    // It points to nothing yet, such as a volume that is mounted later.
                    Files.copy(file, copy, LinkOption.NOFOLLOW_LINKS);
                }
            }
        }
        return target;
    }
}
