package org.apache.flink.reuse.cli.dist;

import org.apache.flink.reuse.cli.support.Failure;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * An unpatched Flink 1.20 distribution.
 *
 * @param otherJars the rest of lib/, which Flink's scripts put ahead of the flink-dist jar
 */
record FlinkHome(String version, Path distJar, List<Path> otherJars) {
    static final String VERSION_FILE = ".flink-runtime.version.properties";
    private static final String OUR_PACKAGE = "org/apache/flink/reuse/";

    /** Refuses any other folder. Messages call it by the path that the user gave. */
    static FlinkHome inspect(Path home, Path shownAs) throws IOException {
        Map<Boolean, List<Path>> jars =
                jarsIn(home.resolve("lib")).stream()
                        .collect(
                                Collectors.partitioningBy(
                                        jar ->
                                                jar.getFileName()
                                                        .toString()
                                                        .startsWith("flink-dist")));
        List<Path> distJars = jars.get(true);
        if (distJars.isEmpty()) {
            throw new Failure(
                    shownAs
                            + " is not a binary Flink distribution: it has no lib/flink-dist*.jar.");
        }
        if (distJars.size() > 1) {
            throw new Failure(
                    "%s has more than one flink-dist jar: %s."
                            .formatted(shownAs, distJars.stream().map(home::relativize).toList()));
        }
        Path distJar = distJars.get(0);
        try (ZipFile jar = Jars.open(distJar)) {
            if (jar.stream().anyMatch(entry -> entry.getName().startsWith(OUR_PACKAGE))) {
                throw new Failure(
                        shownAs + " is already patched. Start from the official download.");
            }
            String version = versionOf(jar);
            if (version.isEmpty()) {
                throw new Failure(
                        distJar.getFileName()
                                + " is not an official jar: it states no Flink version.");
            }
            if (!version.matches("1\\.20\\.\\d+")) {
                throw new Failure(
                        "%s is Flink %s. Only the releases 1.20.x can be patched."
                                .formatted(shownAs, version));
            }
            return new FlinkHome(version, distJar, jars.get(false));
        }
    }

    private static List<Path> jarsIn(Path lib) throws IOException {
        if (!Files.isDirectory(lib)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(lib, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(Files::isRegularFile)
                    // macOS's tar adds a hidden "._" twin of each file.
                    .filter(file -> file.getFileName().toString().matches("[^.].*\\.jar"))
                    .sorted()
                    .toList();
        }
    }

    private static String versionOf(ZipFile jar) throws IOException {
        Properties properties = new Properties();
        ZipEntry entry = jar.getEntry(VERSION_FILE);
        if (entry != null) {
            properties.load(jar.getInputStream(entry));
        }
        return properties.getProperty("project.version", "");
    }
}
