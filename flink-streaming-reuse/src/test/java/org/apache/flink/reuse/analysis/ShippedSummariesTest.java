package org.apache.flink.reuse.analysis;

import org.apache.flink.reuse.testing.Sources;
import org.apache.flink.testutils.logging.LoggerAuditingExtension;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.event.Level;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

import static org.assertj.core.api.Assertions.assertThat;

/** Users' own summaries, for a native method that a function hands its record to. */
class ShippedSummariesTest {
    private static final String READS = "class com.acme.User\n  sum: a\n";

    @TempDir static Path classes;
    @TempDir Path resources;

    @RegisterExtension
    final LoggerAuditingExtension log =
            new LoggerAuditingExtension(ShippedSummaries.class, Level.WARN);

    @BeforeAll
    static void compile() throws IOException {
        Sources.compile(
                "User",
                """
                package com.acme;
                public class User implements java.util.function.Consumer<Object>, java.io.Serializable {
                    static native int sum(int[] numbers);
                    public void accept(Object record) { sum((int[]) record); }
                }
                """,
                classes);
        Path pom = classes.resolve("META-INF/maven/com.acme/sums/pom.properties");
        Files.createDirectories(pom.getParent());
        Files.writeString(pom, "version=1.4.7-SNAPSHOT\n");
    }

    @SuppressWarnings("unchecked")
    private Finding claimWith(String summaries) throws Exception {
        Path file = resources.resolve("META-INF/flink-reuse/com.acme.summaries");
        Files.createDirectories(file.getParent());
        Files.writeString(file, summaries);
        URL[] classPath = {classes.toUri().toURL(), resources.toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(classPath, getClass().getClassLoader())) {
            Consumer<Object> user =
                    (Consumer<Object>)
                            loader.loadClass("com.acme.User").getConstructor().newInstance();
            Shape record = new Shape(int[].class, null);
            List<Slot> input = List.of(Slot.of(int[].class, record));
            return Effects.of((first, second) -> user.accept(first), input, List.of(), List.of())
                    .claim(record);
        }
    }

    @Test
    void aSummaryProvesWhatItSaysAndOnlyForItsOwnJob() throws Exception {
        assertThat(claimWith(READS)).isNull();
        assertThat(claimWith("class com.acme.User\n  sum: write a\n"))
                .asString()
                .contains("changes it");
        assertThat(claimWith("")).asString().contains("User.sum, which is unknown");
        assertThat(log.getMessages()).isEmpty();
    }

    @Test
    void readsAFileAsPeopleTypeIt() throws Exception {
        assertThat(claimWith("\uFEFFCLASS\tcom.acme.User  # ours\r\n\r\nsum( int[] ) :a ;\r\n"))
                .isNull();
    }

    @ParameterizedTest
    @CsvSource({
        "1.2 to 1.4 from com.acme/sums, true",
        "1.4.7 from com.acme/sums, true",
        "1.2 to 1.3 from com.acme/sums, false",
        "1.10 to 2 from com.acme/sums, false",
        "1.4 from com.acme/other, false"
    })
    void holdsOnlyForItsVersions(String versions, boolean holds) throws Exception {
        assertThat(claimWith("version " + versions + "\n" + READS) == null).isEqualTo(holds);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "sum: wirte a | unknown word wirte",
                "sum: a b | expected ; before b",
                "sum: write | the line ends too early",
                "sum: write b | too few parameters",
                "sun: write a | there is no method sun",
                "sum write a | expected a header",
                "version one | expected a line such as",
                "class com.acme.Usr | cannot load com.acme.Usr",
                "value java.util.ArrayList | is not in com.acme",
                "sum: copy( | the line ends too early"
            })
    void aMalformedFileWarnsAndProvesNothing(String line, String problem) throws Exception {
        assertThat(claimWith(READS + line + "\n")).asString().contains("which is unknown");
        assertThat(log.getMessages())
                .singleElement()
                .asString()
                .contains("com.acme.summaries:3: ", problem);
    }
}
