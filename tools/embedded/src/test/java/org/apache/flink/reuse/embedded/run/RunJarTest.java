package org.apache.flink.reuse.embedded.run;

import example.SampleJob;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

class RunJarTest {
    private static final String JOB = SampleJob.class.getName();

    @TempDir private Path temp;
    private String jar;
    private Path result;

    @BeforeEach
    void createJar() throws IOException {
        jar = temp.resolve("my job.jar").toString();
        result = temp.resolve("result");
        new JarOutputStream(Files.newOutputStream(Path.of(jar)), new Manifest()).close();
    }

    @Test
    void waitsForAJobThatMainLeftRunning() {
        assertThat(run(0, "--mode", " 'full-reuse'", "-c", JOB, jar, result.toString()))
                .contains("\"sample\" in mode FULL_REUSE");
        assertThat(result).hasContent("record 7");
    }

    @Test
    void aFailedJobIsSummedUpWithItsOwnLine() {
        assertThat(run(1, "-c", JOB, jar, temp.resolve("absent/result").toString()))
                .contains("The job failed: java.nio.file.NoSuchFileException", "(SampleJob.java:")
                .hasLineCount(4);
    }

    @Test
    void aBadModeFailsBeforeMainRuns() {
        assertThat(run(1, "--mode", "fast", "-c", JOB, jar, result.toString()))
                .contains("'fast'", "pipeline.object-reuse", "COPY_PER_OPERATOR")
                .hasLineCount(1);
    }

    @Test
    void aJarThatCannotRunGetsOneLine() throws IOException {
        assertThat(run(1, jar)).contains("Main-Class").hasLineCount(1);
        assertThat(run(1, "-c", "example.Absent", jar)).contains("example.Absent").hasLineCount(1);
        Files.writeString(Path.of(jar), "not a jar");
        assertThat(run(1, "-c", JOB, jar)).contains("job.jar").hasLineCount(1);
    }

    @Test
    void saysSoIfMainSubmitsNothing() {
        assertThat(run(0, "-c", JOB, jar)).contains("submitted no job");
    }

    /** On a thread of its own, since JUnit's stack frames would pass for the job's. */
    private static String run(int status, String... arguments) {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int actual =
                CompletableFuture.supplyAsync(
                                () -> RunJar.run(arguments, new PrintStream(err, true, UTF_8)))
                        .join();
        assertThat(actual).as(err.toString(UTF_8)).isEqualTo(status);
        return err.toString(UTF_8);
    }
}
