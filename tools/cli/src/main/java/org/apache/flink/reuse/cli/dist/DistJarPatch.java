package org.apache.flink.reuse.cli.dist;

import org.apache.flink.reuse.cli.build.PatchSet;
import org.apache.flink.reuse.cli.build.PomValues;
import org.apache.flink.reuse.cli.support.Failure;

import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntryPredicate;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** Puts the patch set into a flink-dist jar, after checking what it replaces. */
final class DistJarPatch {
    /** What describes one of our jars as a jar, and would be wrong for flink-dist. */
    private static final Pattern JAR_METADATA =
            Pattern.compile("META-INF/(MANIFEST\\.MF|maven/.*)");

    private final PatchSet patchSet;
    private final Set<String> ourClasses;

    private DistJarPatch(PatchSet patchSet, Set<String> ourClasses) {
        this.patchSet = patchSet;
        this.ourClasses = ourClasses;
    }

    static DistJarPatch of(PatchSet patchSet) throws IOException {
        Set<String> ourClasses = new HashSet<>();
        for (Path jar : patchSet.moduleJars()) {
            ourClasses.addAll(Jars.classesIn(jar));
        }
        return new DistJarPatch(patchSet, ourClasses);
    }

    /**
     * Compares every class of the official jars that we patch, not only the replaced ones: what the
     * modes assume about Flink's operators holds for the official code alone.
     */
    void requireOfficial(Path distJar) throws IOException {
        SortedSet<String> differing = new TreeSet<>(Jars.classesIn(distJar));
        // A class that we would replace counts as differing until an official jar vouches for it.
        differing.retainAll(ourClasses);
        try (ZipFile dist = Jars.open(distJar)) {
            for (Path officialJar : patchSet.officialJars()) {
                List<String> classes = Jars.classesIn(officialJar);
                if (Collections.disjoint(ourClasses, classes)) {
                    continue;
                }
                try (ZipFile official = Jars.open(officialJar)) {
                    for (String name : classes) {
                        // The official build leaves BashJavaUtils out of flink-dist.
                        if (dist.getEntry(name) == null && !ourClasses.contains(name)) {
                            continue;
                        }
                        if (hash(official, name).equals(hash(dist, name))) {
                            differing.remove(name);
                        } else {
                            differing.add(name);
                        }
                    }
                }
            }
        }
        if (!differing.isEmpty()) {
            throw new Failure(
                    ("%s is not the official jar: %s%s is changed or missing."
                                    + " Patching could undo a vendor's changes. Start from the official download.")
                            .formatted(
                                    distJar.getFileName(),
                                    Jars.className(differing.first()),
                                    differing.size() > 1
                                            ? ", among " + differing.size() + " classes,"
                                            : ""));
        }
    }

    void requireNotShadowedBy(List<Path> jarsAhead) throws IOException {
        for (Path jar : jarsAhead) {
            for (String name : Jars.classesIn(jar)) {
                if (ourClasses.contains(name)) {
                    throw new Failure(
                            ("%s in lib/ has its own %s, which Flink would load instead of the patched one."
                                            + " Take that jar out, or rebuild it without Flink's classes.")
                                    .formatted(jar.getFileName(), Jars.className(name)));
                }
            }
        }
    }

    /** Entries are copied still compressed, so all that we do not replace keeps its bytes. */
    void applyTo(Path distJar) throws IOException {
        Path rewritten = distJar.resolveSibling(distJar.getFileName() + ".new");
        Set<String> written = new HashSet<>();
        List<String> clashes = new ArrayList<>();
        try (ZipArchiveOutputStream out = new ZipArchiveOutputStream(rewritten)) {
            written.add(FlinkHome.VERSION_FILE);
            copy(distJar, out, e -> !ourClasses.contains(e.getName()) && written.add(e.getName()));
            for (Path jar : patchSet.moduleJars()) {
                copy(
                        jar,
                        out,
                        entry -> {
                            if (JAR_METADATA.matcher(entry.getName()).matches()) {
                                return false;
                            }
                            boolean isNew = written.add(entry.getName());
                            if (!isNew && !entry.isDirectory()) {
                                clashes.add(entry.getName());
                            }
                            return isNew;
                        });
            }
            writeVersionFile(distJar, out);
        }
        if (!clashes.isEmpty()) {
            throw new Failure("The patch set holds files that are in the jar already: " + clashes);
        }
        Files.setPosixFilePermissions(rewritten, Files.getPosixFilePermissions(distJar));
        Files.move(rewritten, distJar, StandardCopyOption.REPLACE_EXISTING);
    }

    /** Flink shows its short commit id in the start-up log, the web UI and {@code flink -v}. */
    private static void writeVersionFile(Path distJar, ZipArchiveOutputStream out)
            throws IOException {
        try (ZipFile dist = Jars.open(distJar)) {
            ZipEntry official = dist.getEntry(FlinkHome.VERSION_FILE);
            String text = new String(dist.getInputStream(official).readAllBytes(), ISO_8859_1);
            ZipArchiveEntry entry = new ZipArchiveEntry(FlinkHome.VERSION_FILE);
            // A zip holds local times, so this one has the same bytes in every time zone.
            entry.setTime(
                    LocalDate.of(2000, 1, 1)
                            .atStartOfDay(ZoneId.systemDefault())
                            .toInstant()
                            .toEpochMilli());
            out.putArchiveEntry(entry);
            out.write(
                    text.replaceFirst(
                                    "(?m)^git\\.commit\\.id\\.abbrev=.*",
                                    "$0+flink-reuse-" + PomValues.PROJECT_VERSION)
                            .getBytes(ISO_8859_1));
            out.closeArchiveEntry();
        }
    }

    private static void copy(Path jar, ZipArchiveOutputStream out, ZipArchiveEntryPredicate wanted)
            throws IOException {
        try (var zip =
                org.apache.commons.compress.archivers.zip.ZipFile.builder().setPath(jar).get()) {
            zip.copyRawEntries(out, wanted);
        }
    }

    private static String hash(ZipFile jar, String name) throws IOException {
        ZipEntry entry = jar.getEntry(name);
        if (entry == null) {
            return "missing";
        }
        try (InputStream bytes = jar.getInputStream(entry)) {
            return DigestUtils.sha256Hex(bytes);
        }
    }
}
