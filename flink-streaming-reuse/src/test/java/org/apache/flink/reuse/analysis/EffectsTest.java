package org.apache.flink.reuse.analysis;

import org.apache.flink.reuse.testing.Sources;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/** Code that is hard to analyse ends as a claim on the record, or as nothing known. */
class EffectsTest {
    private final Shape record = new Shape(int[].class, null);
    private final Slot input = Slot.of(int[].class, record);

    @TempDir Path classes;

    private Effects analyse(Consumer<Object> function) {
        return Effects.of(
                (first, second) -> function.accept(first), List.of(input), List.of(), List.of());
    }

    private void compile(String body, String members) throws Exception {
        Sources.compile(
                "User",
                """
                public class User implements java.util.function.Consumer<Object>, java.io.Serializable {
                    static class Helper { static int read(int[] a) { return a[0]; } }
                    public void accept(Object o) { int[] a = (int[]) o; %s }
                    %s
                }
                """
                        .formatted(body, members),
                classes);
    }

    private URLClassLoader loader() throws IOException {
        return new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader());
    }

    @SuppressWarnings("unchecked")
    private Effects analyseUser(ClassLoader loader) throws Exception {
        return analyse((Consumer<Object>) loader.loadClass("User").getConstructor().newInstance());
    }

    private Finding claimOfUser() throws Exception {
        try (URLClassLoader loader = loader()) {
            return analyseUser(loader).claim(record);
        }
    }

    @Test
    void missingClassLeavesNothingKnown() throws Exception {
        compile("Helper.read(a);", "");
        assertThat(claimOfUser()).isNull();

        Files.delete(classes.resolve("User$Helper.class"));
        assertThatThrownBy(this::claimOfUser)
                .isInstanceOf(Unprovable.class)
                .hasMessage("User uses User$Helper, which is missing");
    }

    @Test
    void classFileThatIsTooNewForAsmIsUnknownCode() throws Exception {
        compile("Helper.read(a);", "");
        try (URLClassLoader loader = loader()) {
            // The JVM gets the class first, since it would refuse that version too.
            loader.loadClass("User$Helper");
            byte[] bytes = Files.readAllBytes(classes.resolve("User$Helper.class"));
            bytes[7] = 120;
            Files.write(classes.resolve("User$Helper.class"), bytes);

            assertThat(analyseUser(loader).claim(record))
                    .asString()
                    .startsWith(
                            "User.accept hands it to User$Helper.read, whose class file cannot be read");
        }
    }

    @Test
    void hugeMethodIsUnknownCode() throws Exception {
        compile("huge(a);", "void huge(int[] a) {" + repeat(1500, "int v# = a[0];") + "}");

        assertThat(claimOfUser()).asString().contains("User.huge, which is too large");
    }

    @Test
    void deepCallsAreUnknownCode() throws Exception {
        compile("m0(a);", repeat(500, "void m#(int[] a) { m+(a); }") + "void m500(int[] a) {}");

        assertThat(claimOfUser()).asString().contains("nested too deep");
    }

    @Test
    void exponentialCallTreeEndsWithinTheBudget() throws Exception {
        compile(
                "m0(a);",
                repeat(40, "void m#(int[] a) { m+(a); m+(a); }") + "void m40(int[] a) {}");

        assertThat(claimOfUser()).asString().contains("nested too deep");
    }

    @Test
    void writeAtTheBottomOfAMutualRecursionIsFound() throws Exception {
        compile(
                "even(null, null, null, a);",
                """
                void even(int[] p, int[] q, int[] r, int[] s) { p[0] = 1; odd(q, r, s, null); }
                void odd(int[] p, int[] q, int[] r, int[] s) { even(p, q, r, s); }
                """);

        assertThat(claimOfUser()).asString().startsWith("User.even changes it");
    }

    @Test
    void reflectionOnFieldsLeavesNothingKnown() throws Exception {
        compile("try { User.class.getField(\"x\").set(this, 1); } catch (Exception e) {}", "");

        assertThatThrownBy(this::claimOfUser)
                .hasMessageContaining("Field.set, which can reach anything");
    }

    @Test
    void analysisInitialisesNoClass() throws Exception {
        compile(
                "Bomb.LIST.add(a[0]);",
                """
                static class Bomb {
                    static final java.util.List<Object> LIST = new java.util.ArrayList<>();
                    static { if (LIST != null) throw new Error(); }
                }
                """);

        assertThat(claimOfUser()).isNull();
    }

    @Test
    void analysisDoesNotHoldTheClassLoader() throws Exception {
        compile("Helper.read(a);", "");
        WeakReference<ClassLoader> released = analyseAndDropLoader();
        for (int i = 0; i < 20 && released.get() != null; i++) {
            System.gc();
        }

        assertThat(released.get()).isNull();
    }

    private WeakReference<ClassLoader> analyseAndDropLoader() throws Exception {
        try (URLClassLoader loader = loader()) {
            analyseUser(loader);
            return new WeakReference<>(loader);
        }
    }

    /** Repeats the text, with # as the count and + as the next one. */
    private static String repeat(int times, String text) {
        return IntStream.range(0, times)
                .mapToObj(i -> text.replace("#", "" + i).replace("+", "" + (i + 1)))
                .collect(Collectors.joining("\n"));
    }
}
