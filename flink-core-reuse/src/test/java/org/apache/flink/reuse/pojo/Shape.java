package org.apache.flink.reuse.pojo;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A family of POJO classes, as source. The last is the root; each may hold earlier ones. */
record Shape(List<Type> types) {

    static final List<String> FIXED_WIDTH =
            List.of(
                    ("boolean byte char short int float long double int long double Boolean Byte"
                                    + " Character Short Integer Float Long Double Colour Date")
                            .split(" "));
    static final List<String> VARIABLE_WIDTH =
            List.of(
                    ("String String BigDecimal Instant LocalDate int[] byte[] String[] Object"
                                    + " List<String> Tuple2<String,Long>")
                            .split(" "));

    private static final List<String> TRANSIENTS =
            List.of(
                    "transient int hash;",
                    "private transient Object cache;",
                    "private transient double limit = 2.5;",
                    "final transient String label = String.valueOf(7);",
                    "transient List<String> scratch = new ArrayList<>();",
                    "transient long serial = ++constructed;");

    enum Form {
        CLASS,
        ABSTRACT,
        RECORD,
        SUBCLASS,
        REGISTERED_SUBCLASS
    }

    /** {@code access} is "public", "private" or "public final". */
    record Member(String access, String type, String name) {}

    record Type(String name, Form form, String parent, List<Member> members, String transients) {}

    static Arbitrary<Shape> arbitrary(List<String> leaves) {
        return Arbitraries.randomValue(random -> random(random, leaves));
    }

    private static Shape random(Random random, List<String> leaves) {
        List<Type> types = new ArrayList<>();
        List<String> choices = new ArrayList<>(leaves);
        int families = 1 + random.nextInt(4);
        for (int family = 0; family < families; family++) {
            String name = "P" + family;
            Form form = pick(random, List.of(Form.CLASS, Form.CLASS, Form.ABSTRACT, Form.RECORD));
            Type base = type(random, name, form, "Object", choices);
            List<Type> members = new ArrayList<>(List.of(base));
            int subclasses = form == Form.RECORD ? 0 : random.nextInt(3);
            for (int i = form == Form.ABSTRACT ? -1 : 0; i < subclasses; i++) {
                Form sub = random.nextBoolean() ? Form.SUBCLASS : Form.REGISTERED_SUBCLASS;
                String parent = pick(random, members).name();
                members.add(0, type(random, name + "S" + (i + 1), sub, parent, leaves));
            }
            types.addAll(members);
            for (int weight = 0; weight < 3; weight++) {
                choices.add(pick(random, members).name());
            }
        }
        return new Shape(types);
    }

    private static Type type(
            Random random, String name, Form form, String parent, List<String> choices) {
        List<Member> members = new ArrayList<>();
        int count = 1 + random.nextInt(random.nextInt(6) == 0 ? 60 : 9);
        for (int i = 0; i < count; i++) {
            // Flink orders fields by name, so the first letter mixes a subclass's with its
            // parent's.
            String field = (char) ('a' + random.nextInt(26)) + name + "x" + i;
            String access = pick(random, List.of("public", "private", "public final"));
            members.add(new Member(access, pick(random, choices), field));
        }
        String transients =
                TRANSIENTS.stream()
                        .filter(unused -> random.nextInt(5) == 0)
                        .collect(Collectors.joining(" "));
        return new Type(name, form, parent, members, transients);
    }

    static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** The next version of the job: each class has lost some fields and gained two. */
    Shape evolve(Random random) {
        List<Type> evolved = new ArrayList<>();
        for (Type type : types) {
            List<Member> members = new ArrayList<>(type.members());
            members.removeIf(unused -> random.nextInt(3) == 0);
            members.add(0, new Member("public", "double", "newNumber" + type.name()));
            members.add(new Member("private", "String", "newText" + type.name()));
            evolved.add(
                    new Type(type.name(), type.form(), type.parent(), members, type.transients()));
        }
        return new Shape(evolved);
    }

    String source() {
        return """
                import java.math.*; import java.time.*; import java.util.*;
                import org.apache.flink.api.java.tuple.Tuple2;
                public class Job {
                public static long constructed;
                public enum Colour { RED, GREEN { }, BLUE }
                %s
                }"""
                .formatted(join(types, Shape::source, "\n"));
    }

    private static String source(Type type) {
        if (type.form() == Form.RECORD) {
            return "public record %s(%s) { public %1$s { constructed++; } }"
                    .formatted(
                            type.name(), join(type.members(), m -> m.type() + " " + m.name(), ","));
        }
        return "public static %s class %s extends %s {\n%s\n%s }"
                .formatted(
                        type.form() == Form.ABSTRACT ? "abstract" : "",
                        type.name(),
                        type.parent(),
                        join(type.members(), Shape::source, "\n"),
                        type.transients());
    }

    private static String source(Member member) {
        // Not a constant expression, which javac would inline.
        String zero = "((%s[]) java.lang.reflect.Array.newInstance(%s.class, 1))[0]";
        String template =
                switch (member.access()) {
                    case "private" ->
                            "private %1$s %2$s; public %1$s get%2$s() { throw new Error(); }"
                                    + " public void set%2$s(%1$s v) { throw new Error(); }";
                    case "public final" -> "public final %1$s %2$s = %3$s;";
                    default -> "public %1$s %2$s;";
                };
        String erased = member.type().replaceAll("<.*", "");
        return template.formatted(member.type(), member.name(), zero.formatted(erased, erased));
    }

    private static <T> String join(List<T> parts, Function<T, String> text, String separator) {
        return parts.stream().map(text).collect(Collectors.joining(separator));
    }

    @Override
    public String toString() {
        return source();
    }
}
