package org.apache.flink.reuse.it;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

import java.io.File;
import java.io.IOException;
import java.io.ObjectStreamClass;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

/** Checks the class that each patch file names. */
class PatchedClassesTest {
    private static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();
    private static final List<String> MODULES =
            List.of("flink-core-reuse", "flink-streaming-reuse", "flink-dataset-reuse");

    /** Serves the REST API alone: it is in no job graph and no state. */
    private static final String ADDED = "ArchivedExecutionConfig.objectReuseMode";

    private static URLClassLoader stock;

    @BeforeAll
    static void loadStockFlinkApart() throws IOException {
        List<URL> jars = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            if (MODULES.stream().noneMatch(entry::contains)) {
                jars.add(Path.of(entry).toUri().toURL());
            }
        }
        stock = new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }

    @AfterAll
    static void closeStockFlink() throws IOException {
        stock.close();
    }

    static List<Arguments> patchedClasses() throws IOException {
        List<Arguments> classes = new ArrayList<>();
        for (String module : MODULES) {
            Path patches = ROOT.resolve(module).resolve("src/main/patches");
            try (Stream<Path> files = Files.walk(patches)) {
                files.map(file -> patches.relativize(file).toString())
                        .filter(file -> file.endsWith(".java.patch"))
                        .map(file -> file.replace(".java.patch", "").replace(File.separator, "."))
                        .forEach(name -> classes.add(Arguments.of(name, module)));
            }
        }
        return classes;
    }

    @ParameterizedTest
    @MethodSource("patchedClasses")
    void loadsFromOurModule(String name, String module) throws ClassNotFoundException {
        URL origin = ours(name).getProtectionDomain().getCodeSource().getLocation();

        assertThat(origin.getPath()).contains("/" + module + "/");
    }

    @ParameterizedTest
    @MethodSource("patchedClasses")
    void keepsStocksSerializedForm(String name) throws ClassNotFoundException {
        assertSameForm(stock.loadClass(name));
    }

    private static void assertSameForm(Class<?> stockClass) throws ClassNotFoundException {
        assertThat(formOf(ours(stockClass.getName()))).isEqualTo(formOf(stockClass));
        for (Class<?> nested : stockClass.getDeclaredClasses()) {
            assertSameForm(nested);
        }
    }

    private static String formOf(Class<?> type) {
        ObjectStreamClass form = ObjectStreamClass.lookup(type);
        if (form == null) {
            return "not serializable";
        }
        return form
                + " "
                + Stream.of(form.getFields())
                        .filter(
                                field ->
                                        !ADDED.equals(type.getSimpleName() + "." + field.getName()))
                        .toList();
    }

    private static Class<?> ours(String name) throws ClassNotFoundException {
        return Class.forName(name, false, PatchedClassesTest.class.getClassLoader());
    }
}
