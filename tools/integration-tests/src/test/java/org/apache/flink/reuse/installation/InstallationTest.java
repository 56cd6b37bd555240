package org.apache.flink.reuse.installation;

import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.api.java.ExecutionEnvironment;
import org.apache.flink.api.java.io.DiscardingOutputFormat;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.FlinkUserCodeClassLoaders;
import org.apache.flink.util.TemporaryClassLoaderContext;

import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/** Runs what users write on rearranged copies of this test's class path. */
class InstallationTest {
    private static final String CORE = "flink-core-reuse";
    private static final String STREAMING = "flink-streaming-reuse";
    private static final String DATASET = "flink-dataset-reuse";
    private static final String CHAIN =
            "org/apache/flink/streaming/runtime/tasks/OperatorChain.class";
    private static final String FLINK = EnvironmentInformation.getVersion();

    @TempDir private Path temp;
    private final List<Path> classPath =
            new ArrayList<>(
                    Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                            .map(Path::of)
                            .toList());

    public static final class SetMode implements Runnable {
        @Override
        public void run() {
            new ExecutionConfig().setObjectReuseMode(ObjectReuseMode.DEFAULT);
        }
    }

    public static final class DataStreamJob implements Runnable {
        @Override
        public void run() {
            StreamExecutionEnvironment env = new StreamExecutionEnvironment();
            env.fromSequence(1, 2).print();
            env.getStreamGraph().getJobGraph();
        }
    }

    @SuppressWarnings("deprecation")
    public static final class DataSetJob implements Runnable {
        @Override
        public void run() {
            ExecutionEnvironment env = ExecutionEnvironment.createLocalEnvironment();
            env.generateSequence(1, 2).output(new DiscardingOutputFormat<>());
            env.createProgramPlan();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "flink-core, flink-core-reuse",
        "flink-streaming-java, flink-streaming-reuse",
        "flink-runtime, flink-dataset-reuse",
        "flink-java, flink-dataset-reuse",
        "flink-optimizer, flink-dataset-reuse"
    })
    void namesTheStockJarThatIsAhead(String artifact, String module) {
        Path stock = stockJar(artifact);
        classPath.add(classPath.indexOf(rootOf(module)), stock);
        assertRefused(
                SetMode.class, "ahead of " + module, stock.getFileName().toString(), "Declare the");
    }

    @Test
    void aJobThatSetsNoModeIsRefusedOnTheClientToo() {
        classPath.add(0, stockJar("flink-core"));
        assertRefused(DataStreamJob.class, "ahead of " + CORE);
    }

    @Test
    void streamingIsNeededByDataStreamJobsOnly() {
        classPath.remove(rootOf(STREAMING));
        assertRefused(
                DataStreamJob.class, "Add the dependency org.apache.flink.reuse:" + STREAMING);
        assertRuns(DataSetJob.class);
    }

    @Test
    void datasetIsNeededByDataSetJobsOnly() {
        classPath.remove(rootOf(DATASET));
        assertRefused(DataSetJob.class, "Add the dependency org.apache.flink.reuse:" + DATASET);
        assertRuns(DataStreamJob.class);
    }

    @Test
    void refusesAnotherFlinkVersionBehindOurs() throws IOException {
        Path other = temp.resolve("other flink");
        write(other.resolve(CHAIN), "");
        write(
                other.resolve("META-INF/MANIFEST.MF"),
                "Implementation-Title: Flink : Streaming Java\nImplementation-Version: 1.20.99\n");
        classPath.add(classPath.indexOf(rootOf(STREAMING)) + 1, other);
        assertRefused(SetMode.class, "was built for Flink " + FLINK, "-Dflink.version=1.20.99");
    }

    @Test
    void refusesModulesOfDifferentBuilds() throws IOException {
        Path descriptor =
                mergeModules().resolve("org/apache/flink/reuse/" + DATASET + ".properties");
        write(descriptor, Files.readString(descriptor).replace("=" + FLINK, "=1.20.99"));
        assertRefused(SetMode.class, "for Flink 1.20.99", "from one build");
    }

    @Test
    void acceptsAFatJarUnlessStockFlinkWonTheMerge() throws IOException {
        Path fat = mergeModules();
        write(
                fat.resolve("META-INF/MANIFEST.MF"),
                "Implementation-Title: Shop\nImplementation-Version: 7\n");
        assertRuns(DataStreamJob.class);
        assertRuns(DataSetJob.class);

        write(fat.resolve(".flink-runtime.version.properties"), "project.version=1.20.99");
        assertRefused(SetMode.class, "-Dflink.version=1.20.99");
        Files.delete(fat.resolve(".flink-runtime.version.properties"));

        try (FileSystem stock = FileSystems.newFileSystem(stockJar("flink-streaming-java"))) {
            Files.write(fat.resolve(CHAIN), Files.readAllBytes(stock.getPath(CHAIN)));
        }
        assertRefused(SetMode.class, "OperatorChain loads unpatched");
    }

    @Test
    void aJobsJarCannotPatchAStockCluster() throws Exception {
        List<Path> jobJar =
                List.of(
                        rootOf(CORE),
                        rootOf(STREAMING),
                        Path.of(
                                SetMode.class
                                        .getProtectionDomain()
                                        .getCodeSource()
                                        .getLocation()
                                        .toURI()));
        classPath.removeAll(jobJar);
        classPath.remove(rootOf(DATASET));
        try (URLClassLoader cluster = loader();
                URLClassLoader job =
                        FlinkUserCodeClassLoaders.childFirst(
                                urls(jobJar),
                                cluster,
                                new String[] {"java.", "org.apache.flink."},
                                e -> {},
                                false)) {
            assertThatThrownBy(() -> run(job, SetMode.class))
                    .hasMessageContaining("flink-reuse dist");
        }
    }

    private void assertRuns(Class<? extends Runnable> program) {
        assertThatCode(() -> run(program)).doesNotThrowAnyException();
    }

    private void assertRefused(Class<? extends Runnable> program, String... message) {
        assertThatThrownBy(() -> run(program)).hasMessageContainingAll(message);
    }

    private void run(Class<? extends Runnable> program) throws Exception {
        try (URLClassLoader loader = loader()) {
            run(loader, program);
        }
    }

    private static void run(ClassLoader loader, Class<? extends Runnable> program)
            throws Exception {
        try (var ignored = TemporaryClassLoaderContext.of(loader)) {
            ((Runnable) loader.loadClass(program.getName()).getConstructor().newInstance()).run();
        }
    }

    private URLClassLoader loader() throws IOException {
        return new URLClassLoader(urls(classPath), ClassLoader.getPlatformClassLoader());
    }

    /** Puts a folder with all three modules first, as in a fat jar or a patched flink-dist. */
    private Path mergeModules() throws IOException {
        Path merged = temp.resolve("merged");
        for (String module : List.of(CORE, STREAMING, DATASET)) {
            Path root = rootOf(module);
            if (Files.isDirectory(root)) {
                copyTree(root, merged);
            } else {
                try (FileSystem jar = FileSystems.newFileSystem(root)) {
                    copyTree(jar.getPath("/"), merged);
                }
            }
        }
        classPath.add(0, merged);
        return merged;
    }

    private static void copyTree(Path source, Path target) throws IOException {
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = target.resolve(source.relativize(file).toString());
                Files.createDirectories(copy.getParent());
                Files.write(copy, Files.readAllBytes(file));
            }
        }
    }

    private static Path rootOf(String module) {
        String descriptor = "org/apache/flink/reuse/" + module + ".properties";
        String url = ClassLoader.getSystemResource(descriptor).toString();
        return Path.of(URI.create(url.replace(descriptor, "").replaceAll("^jar:|!/$", "")));
    }

    private Path stockJar(String artifact) {
        return classPath.stream()
                .filter(p -> p.endsWith(artifact + "-" + FLINK + ".jar"))
                .findFirst()
                .orElseThrow();
    }

    private static URL[] urls(List<Path> paths) throws IOException {
        return FileUtils.toURLs(paths.stream().map(Path::toFile).toArray(File[]::new));
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }
}
