package org.apache.flink.reuse.cli.build;

import org.apache.commons.codec.binary.Hex;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FileUtils;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Builds modules whose sources changed. Each Flink version has build folders of its own, apart from
 * those of a plain {@code mvn}, so neither picks up the other's classes.
 */
public final class Checkout {
    private static final String FOLDER = "target/tools";
    private static final String STAMP = "sources.sha256";

    private final Path root;
    private final Consumer<String> progress;
    private final Maven maven;

    public Checkout(Path root, Consumer<String> progress) {
        this(root, progress, new Maven(root, progress));
    }

    Checkout(Path root, Consumer<String> progress, Maven maven) {
        this.root = root;
        this.progress = progress;
        this.maven = maven;
    }

    public Path folderOf(MavenModule module) {
        return root.resolve(module.folder());
    }

    public void reportProgress(String line) {
        progress.accept(line);
    }

    /** Builds a module that has main classes to launch. */
    public Program program(MavenModule module) throws IOException, InterruptedException {
        String version = PomValues.FLINK_VERSION;
        List<Path> dependencies = build(List.of(module), version, "runtime");
        Path classes = buildFolder(module, version).resolve("classes");
        return new Program(Stream.concat(Stream.of(classes), dependencies.stream()).toList());
    }

    /** Builds the patched modules from the sources of exactly this Flink version. */
    public PatchSet patchSet(String flinkVersion) throws IOException, InterruptedException {
        List<Path> dependencies =
                new ArrayList<>(build(MavenModule.patched(), flinkVersion, "compile"));
        List<Path> jars = new ArrayList<>();
        for (MavenModule module : MavenModule.patched()) {
            String name = module.folder() + "-" + PomValues.PROJECT_VERSION + ".jar";
            jars.add(buildFolder(module, flinkVersion).resolve(name));
            dependencies.removeIf(dependency -> dependency.endsWith(name));
        }
        List<Path> explain =
                new ArrayList<>(build(List.of(MavenModule.EXPLAIN), flinkVersion, "runtime"));
        explain.add(
                buildFolder(MavenModule.EXPLAIN, flinkVersion)
                        .resolve("flink-reuse-explain-" + PomValues.PROJECT_VERSION + ".jar"));
        return new PatchSet(jars, dependencies, explain);
    }

    /** Returns what the patcher prints. It runs in Maven, which gives it Flink's sources. */
    public List<String> runPatcher(List<String> arguments)
            throws IOException, InterruptedException {
        return runPatcher(PomValues.FLINK_VERSION, arguments);
    }

    /** The whole change as a patch for the source tree of this Flink version. */
    public byte[] exportPatch(String flinkVersion) throws IOException, InterruptedException {
        Path patch = sharedFile("export-" + ProcessHandle.current().pid() + ".patch");
        try {
            // Relative, since Maven splits the arguments at spaces.
            runPatcher(flinkVersion, List.of("export", root.relativize(patch).toString()));
            return Files.readAllBytes(patch);
        } finally {
            Files.deleteIfExists(patch);
        }
    }

    private List<String> runPatcher(String flinkVersion, List<String> arguments)
            throws IOException, InterruptedException {
        return maven.run(
                List.of(
                        "-q",
                        "-Dflink.version=" + flinkVersion,
                        "-Dbuild.folder=" + FOLDER + "/edit",
                        "-pl",
                        MavenModule.PATCHER.folder(),
                        "compile",
                        "exec:java",
                        "-Dexec.args=" + String.join(" ", arguments)),
                sharedFile("patcher.log"));
    }

    /** Returns the modules' dependencies in the given Maven scope. */
    private List<Path> build(List<MavenModule> modules, String version, String scope)
            throws IOException, InterruptedException {
        String classPathFile = scope + ".classpath";
        try (FileChannel lock =
                FileChannel.open(
                        sharedFile(version + ".lock"),
                        StandardOpenOption.CREATE,
                        StandardOpenOption.WRITE)) {
            if (lock.tryLock() == null) {
                progress.accept("Waiting for another build in this checkout...");
                lock.lock();
            }
            Map<MavenModule, String> changed = clearChanged(modules, version);
            if (!changed.isEmpty() || !isResolved(modules, version, classPathFile)) {
                progress.accept("Building for Flink " + version + "...");
                maven.run(
                        List.of(
                                "-DskipTests",
                                "-Dmaven.test.skip",
                                "-Dflink.version=" + version,
                                "-Dbuild.folder=" + FOLDER + "/" + version,
                                "-pl",
                                modules.stream()
                                        .map(MavenModule::folder)
                                        .collect(Collectors.joining(",")),
                                "-am",
                                "package",
                                "dependency:build-classpath",
                                "-DincludeScope=" + scope,
                                "-Dmdep.outputFile="
                                        + FOLDER
                                        + "/"
                                        + version
                                        + "/"
                                        + classPathFile),
                        sharedFile(version + ".log"));
                for (Map.Entry<MavenModule, String> built : changed.entrySet()) {
                    Files.writeString(
                            buildFolder(built.getKey(), version).resolve(STAMP), built.getValue());
                }
            }
            return classPath(modules, version, classPathFile);
        }
    }

    /**
     * Returns the new fingerprints of the modules that changed. Their output is deleted, because
     * Maven would keep packaging a resource whose source is gone.
     */
    private Map<MavenModule, String> clearChanged(List<MavenModule> modules, String version)
            throws IOException {
        Map<MavenModule, String> changed = new EnumMap<>(MavenModule.class);
        for (MavenModule module :
                modules.stream().flatMap(MavenModule::withDependencies).distinct().toList()) {
            String fingerprint = fingerprint(module);
            Path stamp = buildFolder(module, version).resolve(STAMP);
            if (!Files.exists(stamp) || !Files.readString(stamp).equals(fingerprint)) {
                FileUtils.deleteDirectory(buildFolder(module, version).toFile());
                changed.put(module, fingerprint);
            }
        }
        return changed;
    }

    private String fingerprint(MavenModule module) throws IOException {
        // The root counts, since class path files name the checkout's jars by absolute path.
        MessageDigest digest =
                DigestUtils.updateDigest(DigestUtils.getSha256Digest(), root.toString());
        DigestUtils.updateDigest(digest, root.resolve("pom.xml"));
        for (MavenModule part : module.withDependencies().toList()) {
            DigestUtils.updateDigest(digest, folderOf(part).resolve("pom.xml"));
            try (Stream<Path> files = Files.walk(folderOf(part).resolve("src/main"))) {
                for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                    DigestUtils.updateDigest(digest, file.toString());
                    DigestUtils.updateDigest(digest, file);
                }
            }
        }
        return Hex.encodeHexString(digest.digest());
    }

    private boolean isResolved(List<MavenModule> modules, String version, String classPathFile)
            throws IOException {
        return modules.stream()
                        .allMatch(m -> Files.exists(buildFolder(m, version).resolve(classPathFile)))
                && classPath(modules, version, classPathFile).stream().allMatch(Files::exists);
    }

    private List<Path> classPath(List<MavenModule> modules, String version, String classPathFile)
            throws IOException {
        List<String> entries = new ArrayList<>();
        for (MavenModule module : modules) {
            String line = Files.readString(buildFolder(module, version).resolve(classPathFile));
            entries.addAll(Arrays.asList(line.strip().split(File.pathSeparator)));
        }
        return entries.stream().distinct().map(Path::of).toList();
    }

    private Path buildFolder(MavenModule module, String version) {
        return folderOf(module).resolve(FOLDER).resolve(version);
    }

    private Path sharedFile(String name) throws IOException {
        return Files.createDirectories(root.resolve(FOLDER)).resolve(name);
    }
}
