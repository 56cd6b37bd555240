package org.apache.flink.reuse.cli.dist;

import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.stream.Stream;
import java.util.zip.Deflater;

/** Packs a distribution into a .tgz whose bytes depend on names, contents and permissions alone. */
final class TarPacker {
    private static final FileTime FIXED_TIME = FileTime.from(Instant.parse("2000-01-01T00:00:00Z"));

    private TarPacker() {}

    static Path pack(Path home, String topFolder, Path archive) throws IOException {
        GzipParameters gzip = new GzipParameters();
        // Nearly all of it is jars, which are compressed already.
        gzip.setCompressionLevel(Deflater.BEST_SPEED);
        gzip.setBufferSize(1 << 16);
        try (Stream<Path> files = Files.walk(home);
                OutputStream file = Files.newOutputStream(archive);
                TarArchiveOutputStream tar =
                        new TarArchiveOutputStream(
                                new GzipCompressorOutputStream(file, gzip), "UTF-8")) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
            for (Path path : files.sorted().toList()) {
                TarArchiveEntry entry =
                        entry(path, Path.of(topFolder).resolve(home.relativize(path)).toString());
                tar.putArchiveEntry(entry);
                if (entry.getSize() > 0) {
                    Files.copy(path, tar);
                }
                tar.closeArchiveEntry();
            }
        }
        return archive;
    }

    private static TarArchiveEntry entry(Path path, String name) throws IOException {
        TarArchiveEntry entry;
        if (Files.isSymbolicLink(path)) {
            entry = new TarArchiveEntry(name, TarConstants.LF_SYMLINK);
            entry.setLinkName(Files.readSymbolicLink(path).toString());
        } else if (Files.isDirectory(path)) {
            entry = new TarArchiveEntry(name + "/");
        } else {
            entry = new TarArchiveEntry(name);
            entry.setSize(Files.size(path));
        }
        entry.setMode(
                (int) Files.getAttribute(path, "unix:mode", LinkOption.NOFOLLOW_LINKS) & 0777);
        entry.setModTime(FIXED_TIME);
        return entry;
    }
}
