package org.apache.flink.reuse.patcher;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

class CheckoutTest {
    private static final String PRISTINE = "a\n{\nx\n}\nb\n{\nx\n}\nc\n";
    private static final String EDITED = "a\n{\nx\n}\nb\n{\nhook\n}\nc\n";

    @TempDir Path root;
    private Checkout checkout;
    private Path upstream;
    private Path patch;

    @BeforeEach
    void createTwoModules() throws IOException {
        Files.createDirectories(root.resolve("one/src/main/patches"));
        Files.createDirectories(root.resolve("two/src/main/patches"));
        upstream = Files.createDirectories(root.resolve("sources/p")).resolve("A.java");
        Files.writeString(upstream, PRISTINE);
        URL[] sources = {root.resolve("sources").toUri().toURL()};
        checkout = new Checkout(root, new URLClassLoader(sources, null));
        patch = root.resolve("one/src/main/patches/p/A.java.patch");
    }

    private void save(String reason, String source) throws IOException {
        Files.writeString(checkout.edit("one", "p.A"), "// Why: " + reason + "\n" + source);
        checkout.save();
    }

    private String applied() throws IOException {
        checkout.apply("one", root.resolve("out"));
        return Files.readString(root.resolve("out/p/A.java"));
    }

    @Test
    void writesTheReasonAndTheLeastContextThatIsUnique() throws IOException {
        save("Because.", EDITED);

        assertThat(patch)
                .hasContent(
                        """
                        Because.
                        --- a/p/A.java
                        +++ b/p/A.java
                        @@ -5,5 +5,5 @@
                         b
                         {
                        -x
                        +hook
                         }
                         c
                        """);
        assertThat(checkout.edit("one", "p.A")).hasContent("// Why: Because.\n" + EDITED);
    }

    @Test
    void anyEditSurvivesSaveAndApply() throws IOException {
        Random random = new Random(21);
        for (int round = 0; round < 300; round++) {
            List<String> lines = new ArrayList<>();
            random.ints(30, 0, 4).forEach(n -> lines.add(List.of("", "-- x", "}", "@@").get(n)));
            Files.writeString(upstream, String.join("\n", lines) + "\n");
            Files.deleteIfExists(patch);
            lines.remove(random.nextInt(lines.size()));
            lines.add(random.nextInt(lines.size() + 1), "++ hook");
            String edited = String.join("\n", lines) + "\n";

            save("Because.", edited);

            assertThat(applied()).isEqualTo(edited);
        }
    }

    @Test
    void appliesWhereTheLinesHaveMoved() throws IOException {
        save("Because.", EDITED);
        Files.writeString(upstream, "new\nlines\n" + PRISTINE);

        assertThat(applied()).isEqualTo("new\nlines\n" + EDITED);
    }

    @Test
    void namesFileAndHunkWhenContextChangedOrRepeats() throws IOException {
        save("Because.", EDITED);

        Files.writeString(upstream, PRISTINE.replace("c", "C"));
        assertThatThrownBy(this::applied).hasMessageContainingAll("p/A.java", "hunk 1", "not have");

        Files.writeString(upstream, PRISTINE + PRISTINE);
        assertThatThrownBy(this::applied).hasMessageContainingAll("hunk 1", "more than once");
    }

    @Test
    void aRevertedCopyRemovesThePatchAndItsOutput() throws IOException {
        save("Because.", EDITED);
        applied();

        save("", PRISTINE);
        checkout.apply("one", root.resolve("out"));

        assertThat(patch).doesNotExist();
        assertThat(root.resolve("out/p")).isEmptyDirectory();
    }

    @Test
    void anEditWithoutAReasonIsRefusedAndKept() throws IOException {
        assertThatThrownBy(() -> save("", EDITED)).hasMessageContaining("reason");

        assertThat(checkout.edit("one", "p.A")).content().endsWith(EDITED);
    }

    @Test
    void refusesASecondOwnerAStrayFileAndUnknownNames() throws IOException {
        save("Because.", EDITED);
        Files.writeString(patch.resolveSibling("B.java"), "");

        assertThatThrownBy(() -> checkout.edit("two", "p.A")).hasMessageContaining("by one");
        assertThatThrownBy(this::applied).hasMessageContaining("p/B.java");
        assertThatThrownBy(() -> checkout.edit("three", "p.A")).hasMessageContaining("[one, two]");
        assertThatThrownBy(() -> checkout.edit("one", "p.Z")).hasMessageContaining("p/Z.java");
    }
}
