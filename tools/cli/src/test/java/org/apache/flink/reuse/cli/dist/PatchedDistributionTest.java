package org.apache.flink.reuse.cli.dist;

import org.apache.flink.reuse.cli.build.PatchSet;
import org.apache.flink.reuse.cli.build.PomValues;
import org.apache.flink.reuse.cli.support.Failure;

import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/** Works on a miniature distribution, whose "classes" are a word each. */
class PatchedDistributionTest {
    private static final String DIST_JAR = "lib/flink-dist-1.20.3.jar";
    private static final String VERSION_FILE = ".flink-runtime.version.properties";
    private static final String CHAIN = "org/apache/flink/Chain.class";
    private static final String TASK = "org/apache/flink/Task.class";
    private static final String PLAN = "org/apache/flink/reuse/Plan.class";
    private static final String MANIFEST = "META-INF/MANIFEST.MF";

    @TempDir private Path temp;
    private Path home;
    private Path output;
    private PatchSet patchSet;
    private final List<String> builtVersions = new ArrayList<>();
    private final Map<String, String> distJar =
            new HashMap<>(
                    Map.of(
                            VERSION_FILE,
                            "project.version=1.20.3\ngit.commit.id.abbrev=abc\n",
                            CHAIN,
                            "stock",
                            TASK,
                            "task",
                            MANIFEST,
                            "Flink's"));

    @BeforeEach
    void createDistribution() throws IOException {
        home = temp.resolve("official flink");
        output = temp.resolve("new/patched flink");
        jar(home.resolve(DIST_JAR), distJar);
        Path script = Files.createDirectory(home.resolve("bin")).resolve("flink");
        Files.writeString(script, "script");
        Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwxr-x---"));
        Files.createDirectory(home.resolve("log"));
        patchSet =
                new PatchSet(
                        List.of(
                                jar(
                                        temp.resolve("ours.jar"),
                                        Map.of(CHAIN, "patched", PLAN, "plan", MANIFEST, "ours"))),
                        List.of(
                                jar(
                                        temp.resolve("official.jar"),
                                        Map.of(CHAIN, "stock", TASK, "task", "LeftOut.class", "x")),
                                jar(temp.resolve("library.jar"), Map.of("NotInDist.class", "x"))),
                        List.of(jar(temp.resolve("explain.jar"), Map.of("Explain.class", "x"))));
    }

    @Test
    void patchesACopyOfAFolder() throws Exception {
        Map<Path, String> before = filesIn(home);
        create(home);
        assertPatched();
        assertThat(filesIn(home)).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"flink-1.20.3/", "./flink-1.20.3/", "./"})
    void patchesAnArchive(String topFolder) throws Exception {
        create(archive(topFolder, link(topFolder + "lib/run", "../bin/flink")));
        assertPatched();
        assertThat(output.resolve("lib/run")).isSymbolicLink().hasContent("script");
    }

    @Test
    void packsTheSameBytesAtAnyTimeAndPlace() throws Exception {
        Path unpacked = output;
        Path first = temp.resolve("new/first.tgz");
        output = first;
        create(home);
        assertRefused(home, "already exists");

        Files.setLastModifiedTime(home.resolve("bin/flink"), FileTime.fromMillis(0));
        output = temp.resolve("second.TAR.GZ");
        TimeZone zone = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Chatham"));
        try {
            create(home);
        } finally {
            TimeZone.setDefault(zone);
        }
        assertThat(output).hasSameBinaryContentAs(first);

        output = TarArchive.unpack(first, unpacked);
        assertThat(output).hasFileName("flink-1.20.3");
        builtVersions.remove(0);
        assertPatched();
    }

    @Test
    void fillsAnEmptyFolder() throws Exception {
        Files.createDirectories(output);
        create(home);
        assertPatched();
    }

    @Test
    void neverWritesThroughALinkIntoTheInput() throws Exception {
        Path realLib = Files.move(home.resolve("lib"), temp.resolve("real lib"));
        Files.createSymbolicLink(home.resolve("lib"), realLib);
        Map<Path, String> before = filesIn(realLib);
        create(home);
        assertPatched();
        assertThat(filesIn(realLib)).isEqualTo(before);
    }

    @Test
    void refusesToOverwrite() throws Exception {
        Files.writeString(Files.createDirectories(output).resolve("mine"), "precious");
        assertRefused(home, "already exists");
    }

    @Test
    void refusesAnOutputInsideTheInput() throws Exception {
        output = Files.createSymbolicLink(temp.resolve("alias"), home).resolve("log/patched");
        assertRefused(home, "must not change");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.19.1", "2.0.0", "1.20-SNAPSHOT", "1.200.1"})
    void refusesOtherVersions(String version) throws Exception {
        distJar.put(VERSION_FILE, "project.version=" + version);
        jar(home.resolve(DIST_JAR), distJar);
        assertRefused(home, "is Flink " + version + ". Only the releases 1.20.x");
        assertThat(builtVersions).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {CHAIN, TASK})
    void refusesAChangedClass(String name) throws Exception {
        distJar.put(name, "a vendor's fix");
        jar(home.resolve(DIST_JAR), distJar);
        assertRefused(home, "not the official jar: " + Jars.className(name));
    }

    @Test
    void refusesAJarWithoutAClassToReplace() throws Exception {
        distJar.remove(CHAIN);
        jar(home.resolve(DIST_JAR), distJar);
        assertRefused(home, "not the official jar: org.apache.flink.Chain");
    }

    @Test
    void refusesToReplaceAClassThatNoOfficialJarHas() throws Exception {
        patchSet = new PatchSet(patchSet.moduleJars(), List.of(), List.of());
        assertRefused(home, "not the official jar: org.apache.flink.Chain");
    }

    @Test
    void refusesAPatchedDistribution() throws Exception {
        create(home);
        Path patched = output;
        output = temp.resolve("twice");
        assertRefused(patched, "already patched");
    }

    @Test
    void refusesAJarThatWouldHideThePatch() throws Exception {
        jar(home.resolve("lib/jobs/fat.jar"), Map.of(CHAIN, "stock"));
        assertRefused(home, "fat.jar in lib/ has its own org.apache.flink.Chain");
    }

    @Test
    void refusesWhatIsNoDistribution() throws Exception {
        assertRefused(temp.resolve("absent"), "does not exist");
        assertRefused(home.resolve("bin"), "has no lib/flink-dist*.jar");
        assertRefused(home.resolve(DIST_JAR), "not a complete .tgz archive");

        Path archive = archive("flink/");
        byte[] bytes = Files.readAllBytes(archive);
        Files.write(archive, Arrays.copyOf(bytes, bytes.length - 4));
        assertRefused(archive, "not a complete .tgz archive");

        Files.writeString(home.resolve(DIST_JAR), "a download page");
        assertRefused(home, "flink-dist-1.20.3.jar is damaged");
        Files.writeString(home.resolve("lib/flink-dist-old.jar"), "");
        assertRefused(home, "more than one flink-dist jar");
    }

    @Test
    void refusesPathsThatLeaveTheArchivesFolder() throws Exception {
        TarArchiveEntry hardLink = new TarArchiveEntry("flink/hard", TarConstants.LF_LINK);
        hardLink.setLinkName("../../ours.jar");
        for (TarArchiveEntry entry :
                List.of(
                        new TarArchiveEntry("flink/../../../escaped"),
                        new TarArchiveEntry("flink/../beside"),
                        new TarArchiveEntry(temp.resolve("escaped").toString(), true),
                        link("flink/up", ".."),
                        link("flink/absolute", temp.toString()),
                        hardLink)) {
            assertRefused(archive("flink/", entry), "has a path that leaves its folder");
        }
        assertRefused(
                archive("flink/", link("flink/here", "bin"), link("flink/here/up", "..")),
                "has paths through the link flink/here");
    }

    @Test
    void aFailedBuildLeavesNothing() throws Exception {
        Map<Path, String> before = filesIn(temp);
        PatchedDistribution distribution =
                new PatchedDistribution(
                        version -> {
                            throw new Failure("no sources");
                        },
                        line -> {});
        assertThatThrownBy(() -> distribution.create(home, output)).hasMessage("no sources");
        assertThat(filesIn(temp)).isEqualTo(before);
    }

    private void create(Path input) throws Exception {
        new PatchedDistribution(
                        version -> {
                            builtVersions.add(version);
                            return patchSet;
                        },
                        line -> {})
                .create(input, output);
    }

    private void assertRefused(Path input, String reason) throws IOException {
        Map<Path, String> before = filesIn(temp);
        assertThatThrownBy(() -> create(input))
                .isInstanceOf(Failure.class)
                .hasMessageContaining(reason);
        assertThat(filesIn(temp)).isEqualTo(before);
    }

    private void assertPatched() throws IOException {
        assertThat(builtVersions).containsExactly("1.20.3");
        Map<String, String> entries = new HashMap<>();
        try (ZipFile jar = new ZipFile(output.resolve(DIST_JAR).toFile())) {
            for (ZipEntry entry : jar.stream().toList()) {
                entries.put(
                        entry.getName(),
                        new String(jar.getInputStream(entry).readAllBytes(), UTF_8));
            }
            assertThat(jar.size()).isEqualTo(entries.size());
        }
        distJar.putAll(Map.of(CHAIN, "patched", PLAN, "plan"));
        distJar.compute(
                VERSION_FILE,
                (name, text) ->
                        text.replace("abc", "abc+flink-reuse-" + PomValues.PROJECT_VERSION));
        assertThat(entries).isEqualTo(distJar);
        assertThat(output.resolve("bin/flink-reuse")).isExecutable();
        assertThat(output.resolve("opt/flink-reuse/explain.jar")).isRegularFile();
        assertThat(
                        PosixFilePermissions.toString(
                                Files.getPosixFilePermissions(output.resolve("bin/flink"))))
                .isEqualTo("rwxr-x---");
        assertThat(output.resolve("log")).isEmptyDirectory();
        assertThat(filesIn(temp).keySet())
                .noneMatch(file -> file.toString().contains(".flink-reuse-"));
    }

    private static Map<Path, String> filesIn(Path folder) throws IOException {
        Map<Path, String> hashes = new TreeMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.toList()) {
                hashes.put(
                        file,
                        Files.isRegularFile(file)
                                ? DigestUtils.sha256Hex(Files.readAllBytes(file))
                                : "");
            }
        }
        return hashes;
    }

    private static Path jar(Path jar, Map<String, String> entries) throws IOException {
        Files.createDirectories(jar.getParent());
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
            for (Map.Entry<String, String> entry : entries.entrySet()) {
                out.putNextEntry(new ZipEntry(entry.getKey()));
                out.write(entry.getValue().getBytes(UTF_8));
            }
        }
        return jar;
    }

    private static TarArchiveEntry link(String name, String destination) {
        TarArchiveEntry link = new TarArchiveEntry(name, TarConstants.LF_SYMLINK);
        link.setLinkName(destination);
        return link;
    }

    private Path archive(String topFolder, TarArchiveEntry... emptyEntries) throws IOException {
        Path archive = temp.resolve("flink.tgz");
        try (TarArchiveOutputStream out =
                new TarArchiveOutputStream(new GZIPOutputStream(Files.newOutputStream(archive)))) {
            out.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            for (Path file : filesIn(home).keySet()) {
                TarArchiveEntry entry =
                        new TarArchiveEntry(file, topFolder + home.relativize(file));
                entry.setMode(0750);
                out.putArchiveEntry(entry);
                if (Files.isRegularFile(file)) {
                    Files.copy(file, out);
                }
                out.closeArchiveEntry();
            }
            for (TarArchiveEntry entry : emptyEntries) {
                out.putArchiveEntry(entry);
                out.closeArchiveEntry();
            }
        }
        return archive;
    }
}
