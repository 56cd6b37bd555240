package org.apache.flink.reuse.cli;

import org.apache.flink.reuse.cli.build.Checkout;
import org.apache.flink.reuse.cli.build.MavenModule;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

import static org.assertj.core.api.Assertions.assertThat;

/** The checkout is an empty folder, so any attempt to build would show. */
class FlinkReuseTest {
    @TempDir private Path root;
    private final StringWriter output = new StringWriter();
    private CommandLine commandLine;

    @BeforeEach
    void createCommandLine() {
        PrintWriter writer = new PrintWriter(output, true);
        commandLine =
                FlinkReuse.commandLine(new Checkout(root, writer::println))
                        .setOut(writer)
                        .setErr(writer);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--help | 0 | Makes a patched copy",
                "run --help | 0 | --mode=MODE",
                "patch edit --help | 0 | --module=MODULE",
                "distt | 2 | Did you mean: flink-reuse dist",
                "patch | 2 | Missing required subcommand",
                "dist one | 2 | Missing required parameter: 'OUT_DIR_OR_TGZ'",
                "dist absent out | 1 | flink-reuse: absent does not exist.",
                "run absent.jar | 1 | flink-reuse: There is no jar file at absent.jar.",
                "explain --help | 0 | --check",
                "explain --format Html absent.jar | 1 | There is no jar file at absent.jar.",
                "explain --format pdf job.jar | 2 | --format",
                "export --flink-version 1.19.1 | 1 | must be 1.20.x",
                "export absent/fork.patch | 1 | There is no folder absent.",
                "export . | 1 | already exists",
                "demo --records 0 | 1 | must be at least 1",
                "patch edit Plan | 1 | is not a qualified class name",
                "patch edit --module x org.apache.flink.A | 1 | --module must be one of"
            })
    void answersWithoutBuilding(String arguments, int status, String message) {
        assertThat(commandLine.execute(arguments.split(" "))).isEqualTo(status);
        assertThat(output.toString()).contains(message).doesNotContain("\tat ");
        assertThat(root).isEmptyDirectory();
    }

    @Test
    void allAfterTheJarBelongsToTheJob() {
        RunCommand run =
                parse(
                                "run",
                                "--mode",
                                "full-reuse",
                                "-Da=b=c",
                                "-p",
                                "2",
                                "job.jar",
                                "--mode",
                                "x",
                                "--help",
                                "--",
                                "@a b")
                        .getCommand();
        assertThat(run.job.settings())
                .isEqualTo(
                        Map.of(
                                "a",
                                "b=c",
                                "pipeline.object-reuse",
                                "full-reuse",
                                "parallelism.default",
                                "2"));
        assertThat(run.job.mainArguments()).containsExactly("--mode", "x", "--help", "--", "@a b");
    }

    @Test
    void benchKeepsItsArgumentsInOrder() {
        assertThat(parse("bench", "--help", "--forks", "2", "chain").getUnmatchedArguments())
                .containsExactly("--help", "--forks", "2", "chain");
    }

    @Test
    void anExistingPatchDecidesTheModuleBeforeThePackageDoes() throws IOException {
        Path patches = root.resolve("flink-dataset-reuse/src/main/patches/org/apache/flink/types");
        Files.createFile(Files.createDirectories(patches).resolve("Row.java.patch"));
        PatchCommand patch = commandLine.getSubcommands().get("patch").getCommand();

        assertThat(
                        List.of(
                                "types.Row",
                                "types.Either",
                                "runtime.io.Gate",
                                "runtime.operators.MapDriver"))
                .map(name -> patch.moduleOf("org.apache.flink." + name))
                .containsExactly(
                        MavenModule.DATASET,
                        MavenModule.CORE,
                        MavenModule.STREAMING,
                        MavenModule.DATASET);
    }

    @Test
    void theDemoPointsOutDifferentResults() {
        DemoReport report =
                new DemoReport(
                        10,
                        List.of(
                                new DemoReport.Row("COPY_PER_OPERATOR", 1000, 7, 500, "aa"),
                                new DemoReport.Row("DEFAULT", 2500, 0, 200, "bb")));
        report.printTo(commandLine.getOut());

        assertThat(report.resultsAgree()).isFalse();
        assertThat(output.toString())
                .containsPattern("DEFAULT +2,500 +2.50x +0.00 +200 +bb DIFFERENT")
                .contains("The results differ.");
    }

    private CommandLine parse(String... arguments) {
        return commandLine.parseArgs(arguments).subcommand().commandSpec().commandLine();
    }
}
