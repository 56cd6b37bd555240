package org.apache.flink.reuse.embedded.run;

import org.apache.flink.reuse.explain.ExplainJar;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import example.ExplainedJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

import static org.assertj.core.api.Assertions.assertThat;

/** In a JVM of its own, since explain takes over standard output and the exit status. */
class ExplainJarTest {
    @TempDir private Path temp;

    private record Result(int status, String out, List<String> err) {}

    @Test
    void holdsMainAtExecuteAndKeepsItsOutputApart() throws Exception {
        Result result = explain("--stream", "--check", "--format", "JSON");

        assertThat(result.status).isZero();
        assertThat(result.err).containsExactly("main starts");
        JsonNode report = new ObjectMapper().readTree(result.out);
        assertThat(report.at("/mode").asText()).isEqualTo("AUTO");
        assertThat(report.at("/summary/copies").asInt()).isEqualTo(1);
        assertThat(report.at("/chains/0/edges/1/sources/0").asText())
                .startsWith("ExplainedJob.java:");
    }

    @Test
    void checkFailsOnABreach() throws Exception {
        Result result = explain("--stream", "--check", "--mode", "default");

        assertThat(result.status).isEqualTo(3);
        assertThat(result.out).containsPattern("BREACH +ExplainedJob.Negate.map writes");
    }

    @Test
    void explainsSql() throws Exception {
        Result result = explain("--sql", "--mode", "FULL_REUSE");

        assertThat(result.status).isZero();
        assertThat(result.out).contains("=> GroupAggregate", "RowData<StringData>", "cannot reuse");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--idle | main returned without executing a job",
                "--exit | main exited",
                "--local | getExecutionEnvironment()",
                "--throw | two lines, at example.ExplainedJob.main(ExplainedJob.java:"
            })
    void aMainWithoutAJobGetsOneLine(String behaviour, String message) throws Exception {
        Result result = explain(behaviour, "--check");

        assertThat(result.status).isEqualTo(1);
        assertThat(result.out).isEmpty();
        assertThat(result.err).last().asString().startsWith("flink-reuse: ").contains(message);
    }

    private Result explain(String behaviour, String... options) throws Exception {
        Path jar = temp.resolve("my job.jar");
        new JarOutputStream(Files.newOutputStream(jar), new Manifest()).close();
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of("-cp", System.getProperty("java.class.path")));
        command.addAll(List.of(ExplainJar.class.getName(), "-c", ExplainedJob.class.getName()));
        command.addAll(List.of(options));
        command.addAll(List.of(jar.toString(), behaviour));
        Path out = temp.resolve("out");
        Path err = temp.resolve("err");
        Process process =
                new ProcessBuilder(command)
                        .redirectOutput(out.toFile())
                        .redirectError(err.toFile())
                        .start();
        try {
            assertThat(process.waitFor(3, TimeUnit.MINUTES)).isTrue();
            return new Result(process.exitValue(), Files.readString(out), Files.readAllLines(err));
        } finally {
            process.destroyForcibly();
        }
    }
}
