package org.apache.flink.reuse.it;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

import java.io.IOException;
import java.io.ObjectStreamClass;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

/** Checks the class that each patch file names. */
class PatchedClassesTest {
    /** Serves the REST API alone: it is in no job graph and no state. */
    private static final String ADDED = "ArchivedExecutionConfig.objectReuseMode";

    private static URLClassLoader stock;

    @BeforeAll
    static void loadStockFlinkApart() throws IOException {
        stock = PatchedClasses.loaderOf(PatchedClasses.stockClassPath());
    }

    @AfterAll
    static void closeStockFlink() throws IOException {
        stock.close();
    }

    static List<Arguments> patchedClasses() throws IOException {
        return PatchedClasses.modules().entrySet().stream()
                .map(entry -> Arguments.of(entry.getKey(), entry.getValue()))
                .toList();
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
        for (Class<?> type : PatchedClasses.withNested(stock.loadClass(name))) {
            assertThat(formOf(ours(type.getName()))).isEqualTo(formOf(type));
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
