package org.apache.flink.reuse.system;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

/** What {@code dist} and {@code export} make in a clone, with spaces in every path. */
@EnabledIfSystemProperty(named = Fixtures.FLINK_HOME, matches = ".+")
class PackagingTest {
    private static final String TOOL = "tools/flink-reuse";

    /** In the order of Flink's build. */
    private static final List<String> FLINK_MODULES =
            List.of(
                    "flink-core",
                    "flink-java",
                    "flink-runtime",
                    "flink-optimizer",
                    "flink-streaming-java",
                    "flink-table/flink-table-common",
                    "flink-table/flink-table-runtime");

    @TempDir private static Path temp;
    private static Path clone;
    private static Shell shell;

    @BeforeAll
    static void cloneAndPack() throws Exception {
        Path origin = Fixtures.copyCheckout(temp.resolve("my origin"));
        new Shell(origin)
                .succeed(
                        "bash",
                        "-ec",
                        "git init -q; git add .; git -c user.name=test -c user.email=test@localhost commit -qm All");
        clone = temp.resolve("my clone");
        shell = new Shell(temp);
        shell.succeed("git", "clone", "-q", "file://" + origin, clone);
        shell.succeed(clone.resolve(TOOL), "dist", Fixtures.officialFlink(), "my flink.tgz");
    }

    @Test
    void anotherCheckoutPacksTheSameBytes() throws Exception {
        new Shell(temp)
                .with("TZ", "Pacific/Chatham")
                .succeed(Fixtures.tool(), "dist", Fixtures.officialFlink(), "again.tgz");

        assertThat(Files.mismatch(temp.resolve("my flink.tgz"), temp.resolve("again.tgz")))
                .isEqualTo(-1);
    }

    @Test
    void theDistributionNamesThePatchSetAndExplainsAJob() throws Exception {
        Path home = Files.createDirectory(temp.resolve("my home"));
        shell.succeed("tar", "xzf", "my flink.tgz", "-C", home, "--strip-components=1");
        Files.writeString(
                home.resolve("conf/flink-conf.yaml"), "pipeline.object-reuse: full-reuse");
        Path jar = Fixtures.probeJar(temp.resolve("my job.jar"));

        for (String api : List.of("DataStream", "DataSet")) {
            assertThat(shell.succeed(home.resolve("bin/flink-reuse"), "explain", jar, ".", api))
                    .contains("(" + api + ") in mode FULL_REUSE", "not copied");
            assertThat(temp.resolve(api)).doesNotExist();
        }

        // Flink's own scripts split a path at its spaces.
        Path plain = Files.move(home, temp.resolve("home"));
        assertThat(shell.succeed(plain.resolve("bin/flink"), "--version"))
                .containsPattern("Commit ID: \\w+\\+flink-reuse-\\d");
    }

    @Test
    void theExportAppliesAndEachModuleCompiles() throws Exception {
        Path tree = Files.createDirectory(temp.resolve("my fork"));
        List<String> classPath = new ArrayList<>();
        for (String module : List.of("core", "streaming", "dataset")) {
            classPath.addAll(dependenciesOf("flink-" + module + "-reuse"));
        }
        classPath.removeIf(jar -> Path.of(jar).getFileName().toString().contains("-reuse-"));
        List<String> officialJars = new ArrayList<>();
        for (String module : FLINK_MODULES) {
            String jar =
                    classPath.stream()
                            .filter(
                                    each ->
                                            each.matches(
                                                    ".*/"
                                                            + Path.of(module).getFileName()
                                                            + "-[\\d.]+\\.jar"))
                            .findFirst()
                            .orElseThrow();
            officialJars.add(jar);
            // The build has fetched the sources of the modules that it patches.
            if (!module.startsWith("flink-table/")) {
                new Shell(Files.createDirectories(tree.resolve(module + "/src/main/java")))
                        .succeed("jar", "xf", jar.replaceFirst("\\.jar$", "-sources.jar"));
            }
        }
        classPath.removeAll(officialJars);
        Shell fork = new Shell(tree);
        fork.succeed("git", "init", "-q");

        fork.succeed(clone.resolve(TOOL), "export", "../my.patch");
        assertThat(fork.succeed("git", "apply", "../my.patch")).isEmpty();

        List<String> changed =
                Files.readAllLines(temp.resolve("my.patch")).stream()
                        .filter(line -> line.startsWith("+++ b/"))
                        .map(line -> line.substring("+++ b/".length()))
                        .toList();
        assertThat(changed).hasSize(shippedFiles());
        for (int i = 0; i < FLINK_MODULES.size(); i++) {
            String module = FLINK_MODULES.get(i);
            // A module sees only itself and those before it.
            Path classes = tree.resolve(module + "/classes");
            classPath.addAll(0, List.of(classes.toString(), officialJars.get(i)));
            List<String> sources =
                    changed.stream()
                            .filter(file -> file.startsWith(module + "/src/main/java/"))
                            .map(file -> tree.resolve(file).toString())
                            .toList();
            if (sources.isEmpty()) {
                continue;
            }
            List<String> arguments =
                    new ArrayList<>(
                            List.of(
                                    "--release",
                                    "8",
                                    "-nowarn",
                                    "-proc:none",
                                    "-d",
                                    classes.toString(),
                                    "-cp",
                                    String.join(File.pathSeparator, classPath)));
            arguments.addAll(sources);
            assertThat(
                            ToolProvider.findFirst("javac")
                                    .orElseThrow()
                                    .run(System.out, System.err, arguments.toArray(String[]::new)))
                    .as(module)
                    .isZero();
        }
    }

    /** As {@code dist} has resolved them. */
    private static List<String> dependenciesOf(String module) throws IOException {
        try (Stream<Path> files = Files.walk(clone.resolve(module + "/target/tools"), 2)) {
            Path list =
                    files.filter(file -> file.endsWith("compile.classpath"))
                            .findFirst()
                            .orElseThrow();
            return List.of(Files.readString(list).strip().split(File.pathSeparator));
        }
    }

    private static int shippedFiles() throws Exception {
        return (int)
                new Shell(clone)
                        .succeed("git", "ls-files", "flink-*/src/main/*")
                        .lines()
                        .filter(file -> !file.contains("/."))
                        .count();
    }
}
