package org.apache.flink.reuse.patcher;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The patches and working copies of all modules, against the sources of one Flink version. */
final class Checkout {
    private static final String PATCHES = "src/main/patches";
    private static final String WORK = "work";
    private static final String SUFFIX = ".patch";
    private static final String WHY = "// Why:";

    private final Path root;
    private final ClassLoader pristineSources;

    Checkout(Path root, ClassLoader pristineSources) {
        this.root = root;
        this.pristineSources = pristineSources;
    }

    /** Makes {@code output} hold exactly the module's patched files. */
    void apply(String moduleName, Path output) throws IOException {
        Path module = module(moduleName);
        List<String> sourcePaths = patchedBy(module);
        for (String sourcePath : sourcePaths) {
            write(
                    output.resolve(sourcePath),
                    read(module, sourcePath).applyTo(pristine(sourcePath)));
        }
        for (String file : filesBelow(output)) {
            if (!sourcePaths.contains(file)) {
                Files.delete(output.resolve(file));
            }
        }
    }

    /** Writes all modules' patches, classes and resources as one patch for Flink's source tree. */
    void export(Path fileInCheckout) throws IOException {
        TreePatch tree = new TreePatch(pristineSources);
        for (Path module : modules()) {
            for (String sourcePath : patchedBy(module)) {
                List<String> pristine = pristine(sourcePath);
                tree.change(sourcePath, pristine, read(module, sourcePath).applyTo(pristine));
            }
            for (String folder : List.of("src/main/java/", "src/main/resources/")) {
                for (String file : filesBelow(module.resolve(folder))) {
                    tree.add(
                            module.getFileName().toString(),
                            folder + file,
                            Files.readAllLines(module.resolve(folder + file)));
                }
            }
        }
        write(root.resolve(fileInCheckout), tree.lines());
    }

    private List<String> patchedBy(Path module) throws IOException {
        List<String> sourcePaths = new ArrayList<>();
        for (String file : filesBelow(module.resolve(PATCHES))) {
            if (!file.endsWith(".java" + SUFFIX)) {
                throw new PatchException(
                        file + " in " + module.getFileName() + " is not a *.java.patch.");
            }
            String sourcePath = file.substring(0, file.length() - SUFFIX.length());
            requireNoOtherOwner(module, sourcePath);
            sourcePaths.add(sourcePath);
        }
        return sourcePaths;
    }

    /** Returns a working copy of the class with its patch applied. An existing one is kept. */
    Path edit(String moduleName, String className) throws IOException {
        Path module = module(moduleName);
        String sourcePath = className.replace('.', '/') + ".java";
        List<String> source = pristine(sourcePath);
        requireNoOtherOwner(module, sourcePath);
        Path copy = module.resolve(WORK).resolve(sourcePath);
        if (!Files.exists(copy)) {
            String reason = "";
            if (Files.exists(patchFile(module, sourcePath))) {
                SourcePatch patch = read(module, sourcePath);
                reason = patch.reason();
                source = patch.applyTo(source);
            }
            write(copy, Stream.concat(Stream.of(WHY + " " + reason), source.stream()).toList());
        }
        return copy;
    }

    /**
     * Turns each working copy into its patch. The copy is then removed: left behind, it would undo
     * later changes to the patch at the next save.
     */
    List<Path> save() throws IOException {
        List<Path> saved = new ArrayList<>();
        for (Path module : modules()) {
            for (String sourcePath : filesBelow(module.resolve(WORK))) {
                if (sourcePath.endsWith(".java")) {
                    save(module, sourcePath);
                    saved.add(patchFile(module, sourcePath));
                }
            }
        }
        return saved;
    }

    private void save(Path module, String sourcePath) throws IOException {
        Path copy = module.resolve(WORK).resolve(sourcePath);
        List<String> lines = Files.readAllLines(copy);
        if (lines.isEmpty() || !lines.get(0).startsWith(WHY)) {
            throw new PatchException(copy + " must start with a line \"" + WHY + " <reason>\".");
        }
        String reason = lines.get(0).substring(WHY.length()).strip();
        List<String> edited = lines.subList(1, lines.size());
        List<String> pristine = pristine(sourcePath);
        if (edited.equals(pristine)) {
            Files.deleteIfExists(patchFile(module, sourcePath));
        } else if (reason.isEmpty()) {
            throw new PatchException("Give the patch's reason in the first line of " + copy + ".");
        } else {
            write(
                    patchFile(module, sourcePath),
                    SourcePatch.between(sourcePath, reason, pristine, edited).lines());
        }
        Files.delete(copy);
    }

    private List<String> pristine(String sourcePath) throws IOException {
        try (InputStream source = pristineSources.getResourceAsStream(sourcePath)) {
            if (source == null) {
                throw new PatchException(
                        sourcePath + " is not among the Flink sources that can be patched.");
            }
            return new String(source.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
        }
    }

    private void requireNoOtherOwner(Path module, String sourcePath) throws IOException {
        for (Path other : modules()) {
            if (!other.equals(module) && Files.exists(patchFile(other, sourcePath))) {
                throw new PatchException(
                        sourcePath + " is already patched by " + other.getFileName() + ".");
            }
        }
    }

    private Path module(String name) throws IOException {
        List<Path> modules = modules();
        Path module = root.resolve(name);
        if (!modules.contains(module)) {
            throw new PatchException(
                    "\"%s\" is not one of the patched modules %s."
                            .formatted(name, modules.stream().map(Path::getFileName).toList()));
        }
        return module;
    }

    private List<Path> modules() throws IOException {
        try (Stream<Path> folders = Files.list(root)) {
            return folders.filter(f -> Files.isDirectory(f.resolve(PATCHES))).sorted().toList();
        }
    }

    private static SourcePatch read(Path module, String sourcePath) throws IOException {
        return SourcePatch.parse(sourcePath, Files.readAllLines(patchFile(module, sourcePath)));
    }

    private static Path patchFile(Path module, String sourcePath) {
        return module.resolve(PATCHES).resolve(sourcePath + SUFFIX);
    }

    /** Relative paths with forward slashes, without the hidden files that editors leave. */
    static List<String> filesBelow(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .filter(file -> !file.getFileName().toString().startsWith("."))
                    .map(file -> folder.relativize(file).toString().replace('\\', '/'))
                    .sorted()
                    .toList();
        }
    }

    /** Leaves an unchanged file untouched, so that the compiler sees nothing to do. */
    static void write(Path file, List<String> lines) throws IOException {
        String text = String.join("\n", lines) + "\n";
        if (!Files.exists(file) || !Files.readString(file).equals(text)) {
            Files.createDirectories(file.getParent());
            Files.writeString(file, text);
        }
    }
}
