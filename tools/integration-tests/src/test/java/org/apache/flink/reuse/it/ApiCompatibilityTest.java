package org.apache.flink.reuse.it;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.config.Options;
import japicmp.model.AccessModifier;
import japicmp.model.JApiClass;
import japicmp.output.stdout.StdoutOutputGenerator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;

import static org.assertj.core.api.Assertions.assertThat;

/** Code that compiles or links against stock Flink does so against the patched classes. */
class ApiCompatibilityTest {
    private static Api stock;
    private static Api patched;

    /** The classes of the patched files, as one class path has them. */
    private record Api(List<String> classPath, JApiCmpArchive archive) {
        static Api on(List<String> classPath) throws IOException, ClassNotFoundException {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (URLClassLoader loader = PatchedClasses.loaderOf(classPath);
                    JarOutputStream jar = new JarOutputStream(bytes)) {
                for (String name : PatchedClasses.modules().keySet()) {
                    for (Class<?> type : PatchedClasses.withNested(loader.loadClass(name))) {
                        String file = type.getName().replace('.', '/') + ".class";
                        jar.putNextEntry(new JarEntry(file));
                        try (var in = loader.getResourceAsStream(file)) {
                            in.transferTo(jar);
                        }
                    }
                }
            }
            return new Api(classPath, new JApiCmpArchive(bytes.toByteArray(), "1.20", "flink"));
        }
    }

    @BeforeAll
    static void collectClasses() throws Exception {
        stock = Api.on(PatchedClasses.stockClassPath());
        patched = Api.on(PatchedClasses.classPath());
    }

    @Test
    void nothingPublicOrProtectedIsRemovedOrChanged() {
        List<JApiClass> broken = brokenBetween(stock, patched);

        assertThat(broken).withFailMessage(() -> report(broken)).isEmpty();
    }

    @Test
    void theWayBackLosesTheNewMethods() {
        assertThat(report(brokenBetween(patched, stock))).contains("setObjectReuseMode");
    }

    private static List<JApiClass> brokenBetween(Api before, Api after) {
        JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
        options.setAccessModifier(AccessModifier.PROTECTED);
        options.setClassPathMode(JarArchiveComparatorOptions.ClassPathMode.TWO_SEPARATE_CLASSPATHS);
        options.setOldClassPath(before.classPath());
        options.setNewClassPath(after.classPath());
        return new JarArchiveComparator(options)
                .compare(before.archive(), after.archive()).stream()
                        .filter(type -> !type.isBinaryCompatible() || !type.isSourceCompatible())
                        .toList();
    }

    private static String report(List<JApiClass> classes) {
        Options options = Options.newDefault();
        options.setOutputOnlyModifications(true);
        return new StdoutOutputGenerator(options, new ArrayList<>(classes)).generate();
    }
}
