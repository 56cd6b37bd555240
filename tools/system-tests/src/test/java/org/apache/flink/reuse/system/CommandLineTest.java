package org.apache.flink.reuse.system;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

import java.nio.file.Files;
import java.nio.file.Path;

import static org.assertj.core.api.Assertions.assertThat;

/** The script of a fresh checkout in a path with spaces, called through a link from elsewhere. */
@EnabledIfSystemProperty(named = Fixtures.FLINK_HOME, matches = ".+")
class CommandLineTest {
    private static final String PATCHES = "flink-core-reuse/src/main/patches/org/apache/flink/";

    @TempDir private static Path temp;
    private static Path checkout;
    private static Path tool;

    @TempDir private Path work;

    @BeforeAll
    static void copyCheckout() throws Exception {
        checkout = Fixtures.copyCheckout(temp.resolve("my checkout"));
        tool =
                Files.createSymbolicLink(
                        temp.resolve("flink-reuse"), checkout.resolve("tools/flink-reuse"));
    }

    @Test
    void demoCountsEveryCopy() throws Exception {
        // Two edges before the filter, and five that 98% of the orders reach.
        assertThat(new Shell(work).succeed(tool, "demo", "--records", "20000"))
                .containsPattern("COPY_PER_OPERATOR .*x +6\\.90 ")
                .containsPattern("DEFAULT .*x +0\\.00 ")
                .contains("The results agree");
    }

    @Test
    void runAppliesTheModeAndBuildsOnce() throws Exception {
        Fixtures.probeJar(work.resolve("my job.jar"));
        Shell shell = new Shell(work);

        shell.succeed(tool, "run", "--mode", "copy-per-operator", "my job.jar", ".", "DataSet");
        assertThat(work.resolve("DataSet")).hasContent("copied fresh");

        assertThat(shell.succeed(tool, "run", "--mode", "default", "my job.jar", ".", "DataStream"))
                .isEqualTo("Running \"DataStream\" in mode DEFAULT...\n");
        assertThat(work.resolve("DataStream")).hasContent("shared fresh");
    }

    @Test
    void distTakesAnArchiveAndRefusesItsOwnOutput() throws Exception {
        Shell shell = new Shell(work);
        Path official = Fixtures.officialFlink();
        shell.succeed(
                "tar", "czf", "my flink.tgz", "-C", official.getParent(), official.getFileName());

        shell.succeed(tool, "dist", "my flink.tgz", "patched flink");
        assertThat(work.resolve("patched flink/bin/flink")).isExecutable();
        assertThat(shell.fail(tool, "dist", "patched flink", "twice"))
                .contains("already patched")
                .hasLineCount(1);
    }

    @Test
    void patchesCanBeEditedWhileTheBuildIsBroken() throws Exception {
        Path broken = checkout.resolve(PATCHES + "api/common/Plan.java.patch");
        String intact = Files.readString(broken);
        Files.writeString(broken, intact.replace("sinks.addAll", "sinks.addNone"));
        Path added = checkout.resolve(PATCHES + "util/Visitor.java.patch");
        Shell shell = new Shell(work);
        try {
            assertThat(shell.fail(tool, "dist", Fixtures.officialFlink(), "out"))
                    .contains("org/apache/flink/api/common/Plan.java")
                    .containsIgnoringCase("hunk");
            assertThat(work).isEmptyDirectory();

            Path copy =
                    Path.of(
                            shell.succeed(tool, "patch", "edit", "org.apache.flink.util.Visitor")
                                    .strip());
            assertThat(copy).startsWith(checkout.resolve("flink-core-reuse"));
            Files.writeString(
                    copy,
                    Files.readString(copy).replaceFirst("Why:", "Why: A trial.") + "// added\n");
            shell.succeed(tool, "patch", "save");
            assertThat(added).content().startsWith("A trial.").contains("+// added");
        } finally {
            Files.writeString(broken, intact);
            Files.deleteIfExists(added);
        }
    }
}
