package org.apache.flink.reuse.cli.build;

import org.apache.flink.reuse.cli.support.Failure;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

class CheckoutTest {
    @TempDir private Path root;
    private Checkout checkout;
    private Path library;
    private final List<List<String>> builds = new ArrayList<>();
    private boolean buildFails;

    @BeforeEach
    void createCheckout() throws IOException {
        library = root.resolve("library.jar");
        write("pom.xml");
        for (MavenModule module : MavenModule.values()) {
            write(module.folder() + "/pom.xml");
            write(module.folder() + "/src/main/Source");
        }
        checkout = new Checkout(root, line -> {}, new FakeMaven());
    }

    @Test
    void buildsOnlyWhenSomethingItNeedsChanged() throws Exception {
        assertThat(builds()).isTrue();
        assertThat(builds()).isFalse();

        write("tools/benchmarks/src/main/New");
        write("flink-core-reuse/src/test/New");
        assertThat(builds()).isFalse();

        Files.writeString(root.resolve("flink-core-reuse/src/main/Source"), "edited");
        assertThat(builds()).isTrue();
        Files.delete(root.resolve("flink-dataset-reuse/src/main/Source"));
        assertThat(builds()).isTrue();
        Files.delete(library);
        assertThat(builds()).isTrue();
        assertThat(builds()).isFalse();
    }

    @Test
    void clearsTheOutputOfAChangedModuleAndOfThoseAfterIt() throws Exception {
        builds();
        String output = "/target/tools/" + PomValues.FLINK_VERSION + "/output";
        Path core = write("flink-core-reuse" + output);
        Path streaming = write("flink-streaming-reuse" + output);
        Path embedded = write("tools/embedded" + output);

        write("flink-streaming-reuse/src/main/New");
        builds();
        assertThat(List.of(core, streaming, embedded))
                .filteredOn(Files::exists)
                .containsExactly(core);
    }

    @Test
    void aFailedBuildIsRepeated() throws Exception {
        buildFails = true;
        assertThatThrownBy(this::builds).isInstanceOf(Failure.class);
        buildFails = false;
        assertThat(builds()).isTrue();
    }

    @Test
    void buildsThePatchSetAloneAndPerVersion() throws Exception {
        PatchSet patchSet = checkout.patchSet("1.20.4");
        checkout.patchSet("1.20.5");
        checkout.patchSet("1.20.4");

        // One for the patched modules, and one for explain.
        assertThat(builds).hasSize(4);
        assertThat(builds.get(0))
                .contains("-Dflink.version=1.20.4")
                .containsSequence(
                        "-pl", "flink-core-reuse,flink-streaming-reuse,flink-dataset-reuse");
        assertThat(patchSet.moduleJars())
                .hasSize(3)
                .allMatch(jar -> jar.getParent().endsWith("1.20.4"));
        assertThat(patchSet.officialJars()).containsExactly(library);
    }

    @Test
    void reportsTheCauseOfAFailureWithoutMavensAdvice() {
        assertThat(
                        Maven.cause(
                                List.of(
                                        "[ERROR] said once already",
                                        "[INFO] BUILD FAILURE",
                                        "[ERROR] Failed to execute goal a:b:1:java (x) on project core: An"
                                                + " exception occurred while executing the Java class."
                                                + " Hunk 2 does not apply. -> [Help 1]",
                                        "[ERROR] Re-run Maven using the -X switch")))
                .isEqualTo("Hunk 2 does not apply.");
    }

    private boolean builds() throws Exception {
        int before = builds.size();
        assertThat(checkout.program(MavenModule.EMBEDDED).classPath()).endsWith(library);
        return builds.size() > before;
    }

    private Path write(String name) throws IOException {
        Path file = root.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, library.toString());
    }

    /** Writes the class path files that it is asked for. */
    private final class FakeMaven extends Maven {
        FakeMaven() {
            super(root, line -> {});
        }

        @Override
        List<String> run(List<String> arguments, Path log) throws IOException {
            builds.add(arguments);
            String classPathFile = arguments.get(arguments.size() - 1).split("=")[1];
            for (MavenModule module : MavenModule.values()) {
                write(module.folder() + "/" + classPathFile);
            }
            write("library.jar");
            if (buildFails) {
                throw new Failure("broken");
            }
            return List.of();
        }
    }
}
