package org.apache.flink.reuse.system;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static org.assertj.core.api.Assertions.assertThat;

/** A project outside the checkout, made of the code blocks in docs/maven.md. */
@EnabledIfSystemProperty(named = MavenProjectTest.REPOSITORY, matches = ".+")
class MavenProjectTest {
    /** The system property that names the local Maven repository to install into. */
    static final String REPOSITORY = "install.repository";

    private static final String STREAMING = "flink-streaming-reuse";

    @TempDir private Path project;

    @BeforeAll
    static void install(@TempDir Path temp) throws Exception {
        shell(Fixtures.copyCheckout(temp)).succeed("bash", "-ec", block("sh"));
    }

    @Test
    void theDocumentedProjectPasses() throws Exception {
        assertThat(write(block("xml")).succeed("mvn", "-B", "test"))
                .contains("Tests run: 1, Failures: 0, Errors: 0");
    }

    @Test
    void stockFlinkAheadNamesTheFix() throws Exception {
        String pom = block("xml");
        String stock = dependency(pom, "flink-streaming-java");
        String ours = dependency(pom, STREAMING);
        assertThat(
                        write(pom.replace(stock, "").replace(ours, stock + ours))
                                .fail("mvn", "-B", "test"))
                .contains("Stock Flink is ahead of " + STREAMING, "Declare the");
    }

    @Test
    void aMissingModuleNamesTheFix() throws Exception {
        String pom = block("xml");
        assertThat(write(pom.replace(dependency(pom, STREAMING), "")).fail("mvn", "-B", "test"))
                .contains("Add the dependency org.apache.flink.reuse:" + STREAMING);
    }

    @Test
    void mixedVersionsNameTheFix() throws Exception {
        String pom = block("xml");
        String stock = dependency(pom, "flink-streaming-java");
        assertThat(
                        write(pom.replace(stock, stock.replace("${flink.version}", "1.20.5")))
                                .fail("mvn", "-B", "test"))
                .contains("was built for Flink 1.20.1", "-Dflink.version=1.20.5");
    }

    private Shell write(String pom) throws IOException {
        Files.writeString(project.resolve("pom.xml"), pom);
        Path tests = Files.createDirectories(project.resolve("src/test/java"));
        Files.writeString(tests.resolve("ReuseTest.java"), block("java"));
        return shell(project);
    }

    private static Shell shell(Path folder) {
        String inherited = System.getenv().getOrDefault("MAVEN_OPTS", "");
        return new Shell(folder)
                .with(
                        "MAVEN_OPTS",
                        inherited + " -Dmaven.repo.local=" + System.getProperty(REPOSITORY));
    }

    private static String dependency(String pom, String artifact) {
        return find(
                pom,
                "(<dependency>\\s*<groupId>[^<]*</groupId>\\s*<artifactId>"
                        + artifact
                        + "<.*?</dependency>)");
    }

    /** The page's first code block in this language. */
    private static String block(String language) throws IOException {
        return find(
                Files.readString(Fixtures.CHECKOUT.resolve("docs/maven.md")),
                "```" + language + "\n(.*?)```");
    }

    private static String find(String text, String regex) {
        Matcher matcher = Pattern.compile(regex, Pattern.DOTALL).matcher(text);
        assertThat(matcher.find()).as(regex).isTrue();
        return matcher.group(1);
    }
}
