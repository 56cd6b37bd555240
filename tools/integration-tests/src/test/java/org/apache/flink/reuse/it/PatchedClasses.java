package org.apache.flink.reuse.it;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The classes that the patch files name, and the class paths with and without them. */
final class PatchedClasses {
    private static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();
    private static final List<String> MODULES =
            List.of("flink-core-reuse", "flink-streaming-reuse", "flink-dataset-reuse");

    private PatchedClasses() {}

    /** The module of each top-level class, by the class's name. */
    static Map<String, String> modules() throws IOException {
        Map<String, String> modules = new TreeMap<>();
        for (String module : MODULES) {
            Path patches = ROOT.resolve(module).resolve("src/main/patches");
            try (Stream<Path> files = Files.walk(patches)) {
                files.map(file -> patches.relativize(file).toString())
                        .filter(file -> file.endsWith(".java.patch"))
                        .map(file -> file.replace(".java.patch", "").replace(File.separator, "."))
                        .forEach(name -> modules.put(name, module));
            }
        }
        return modules;
    }

    static List<String> classPath() {
        return List.of(System.getProperty("java.class.path").split(File.pathSeparator));
    }

    static List<String> stockClassPath() {
        return classPath().stream().filter(entry -> !isOurs(entry)).toList();
    }

    /** The jars or folders of the three modules. */
    static List<Path> ourEntries() {
        return classPath().stream().filter(PatchedClasses::isOurs).map(Path::of).toList();
    }

    static URLClassLoader loaderOf(List<String> classPath) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (String entry : classPath) {
            urls.add(Path.of(entry).toUri().toURL());
        }
        return new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }

    /** The class with its member and anonymous classes, at any depth. */
    static List<Class<?>> withNested(Class<?> outer) throws ClassNotFoundException {
        List<Class<?>> all = new ArrayList<>(List.of(outer));
        for (Class<?> member : outer.getDeclaredClasses()) {
            all.addAll(withNested(member));
        }
        // Class files of Java 8 do not list their anonymous classes by reflection.
        ClassLoader loader = outer.getClassLoader();
        String prefix = outer.getName() + "$";
        for (int i = 1; loader.getResource(prefix.replace('.', '/') + i + ".class") != null; i++) {
            all.addAll(withNested(loader.loadClass(prefix + i)));
        }
        return all;
    }

    private static boolean isOurs(String entry) {
        return MODULES.stream().anyMatch(entry::contains);
    }
}
