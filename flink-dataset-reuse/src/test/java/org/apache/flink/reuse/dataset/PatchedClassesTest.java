package org.apache.flink.reuse.dataset;

import org.junit.jupiter.api.Test;

import java.io.File;
import java.io.IOException;
import java.io.ObjectStreamClass;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

class PatchedClassesTest {
    private static final Path PATCHES = Path.of("src/main/patches");
    private static final String SUFFIX = ".java.patch";

    @Test
    void loadFromThisModule() throws IOException {
        assertThat(patchedClasses())
                .isNotEmpty()
                .allSatisfy(
                        name ->
                                assertThat(StockFlink.origin(Class.forName(name)))
                                        .isEqualTo(StockFlink.origin(TaskMode.class)));
    }

    @Test
    void keepStocksSerializedForm() throws Exception {
        try (URLClassLoader stock = StockFlink.newLoader()) {
            for (String name : patchedClasses()) {
                assertSameForm(stock.loadClass(name));
                for (Class<?> original : stock.loadClass(name).getDeclaredClasses()) {
                    assertSameForm(original);
                }
            }
        }
    }

    private static void assertSameForm(Class<?> original) throws ClassNotFoundException {
        Class<?> patched = Class.forName(original.getName());
        assertThat(StockFlink.origin(original)).isNotEqualTo(StockFlink.origin(patched));
        assertThat(serializedForm(patched)).isEqualTo(serializedForm(original));
    }

    private static Optional<String> serializedForm(Class<?> type) {
        return Optional.ofNullable(ObjectStreamClass.lookup(type))
                .map(form -> form + Arrays.toString(form.getFields()));
    }

    private static List<String> patchedClasses() throws IOException {
        try (Stream<Path> files = Files.walk(PATCHES)) {
            return files.map(file -> PATCHES.relativize(file).toString())
                    .filter(file -> file.endsWith(SUFFIX))
                    .map(file -> file.replace(SUFFIX, "").replace(File.separatorChar, '.'))
                    .toList();
        }
    }
}
