package org.apache.flink.reuse.cli.dist;

import org.apache.flink.reuse.cli.support.Failure;

import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.IOUtils;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Unpacks a distribution's .tgz, and refuses one that reaches outside its folder. */
final class TarArchive {
    private static final int BUFFER_SIZE = 1 << 16;

    private final Path archive;
    private final Path target;

    /** Made last, so that no file is written through one. */
    private final Map<Path, Path> symbolicLinks = new LinkedHashMap<>();

    private TarArchive(Path archive, Path target) {
        this.archive = archive;
        this.target = target;
    }

    /** Returns the Flink home: the archive's top folder, or {@code target} if it has none. */
    static Path unpack(Path archive, Path target) throws IOException {
        TarArchive tar = new TarArchive(archive, Files.createDirectory(target).toRealPath());
        try {
            tar.unpackFiles();
        } catch (ZipException | EOFException e) {
            throw new Failure(
                    "%s is not a complete .tgz archive%s."
                            .formatted(
                                    archive, e.getMessage() == null ? "" : ": " + e.getMessage()),
                    e);
        }
        Path home = tar.home();
        tar.createLinksWithin(home);
        return home;
    }

    private void unpackFiles() throws IOException {
        try (InputStream file = Files.newInputStream(archive);
                InputStream gzip = new GZIPInputStream(file, BUFFER_SIZE);
                TarArchiveInputStream tar = new TarArchiveInputStream(gzip)) {
            for (TarArchiveEntry entry = tar.getNextEntry();
                    entry != null;
                    entry = tar.getNextEntry()) {
                unpack(entry, tar);
            }
            // The checksum is verified only at the very end.
            IOUtils.consume(gzip);
        }
    }

    private void unpack(TarArchiveEntry entry, InputStream content) throws IOException {
        Path path = resolve(entry.getName());
        if (entry.isDirectory()) {
            createFolders(path);
            Files.setPosixFilePermissions(path, permissions(entry.getMode() | 0700));
            return;
        }
        createFolders(path.getParent());
        if (entry.isSymbolicLink()) {
            symbolicLinks.put(path, Path.of(entry.getLinkName()));
        } else if (entry.isLink()) {
            Files.copy(resolve(entry.getLinkName()), path);
        } else {
            Files.copy(content, path);
            Files.setPosixFilePermissions(path, permissions(entry.getMode()));
            Files.setLastModifiedTime(path, entry.getLastModifiedTime());
        }
    }

    private Path resolve(String name) {
        if (name.startsWith("/") || List.of(name.split("/")).contains("..")) {
            throw leavesFolder(name);
        }
        return target.resolve(name).normalize();
    }

    /** Unlike Files.createDirectories, this cannot bring back a staging folder that was removed. */
    private void createFolders(Path folder) throws IOException {
        if (!folder.equals(target) && !Files.isDirectory(folder)) {
            createFolders(folder.getParent());
            Files.createDirectory(folder);
        }
    }

    private Path home() throws IOException {
        try (Stream<Path> top = Files.list(target)) {
            List<Path> homes = top.filter(f -> Files.isDirectory(f.resolve("lib"))).toList();
            return homes.size() == 1 && !Files.exists(target.resolve("lib"))
                    ? homes.get(0)
                    : target;
        }
    }

    private void createLinksWithin(Path home) throws IOException {
        for (Map.Entry<Path, Path> link : symbolicLinks.entrySet()) {
            Path path = link.getKey();
            // Normalising leaves only leading "..", which pass real folders and never a link.
            Path destination = link.getValue().normalize();
            if (destination.isAbsolute()
                    || !path.startsWith(home)
                    || home.relativize(path)
                            .resolveSibling(destination)
                            .normalize()
                            .startsWith("..")) {
                throw leavesFolder(target.relativize(path) + " -> " + link.getValue());
            }
            if (Files.exists(path)) {
                throw new Failure(
                        archive + " has paths through the link " + target.relativize(path) + ".");
            }
            Files.createSymbolicLink(path, destination);
        }
    }

    private Failure leavesFolder(String path) {
        return new Failure(archive + " has a path that leaves its folder: " + path);
    }

    private static Set<PosixFilePermission> permissions(int mode) {
        Set<PosixFilePermission> permissions = EnumSet.noneOf(PosixFilePermission.class);
        // The constants are declared from 0400 down to 0001.
        int bit = 0400;
        for (PosixFilePermission permission : PosixFilePermission.values()) {
            if ((mode & bit) != 0) {
                permissions.add(permission);
            }
            bit >>= 1;
        }
        return permissions;
    }
}
