package org.apache.flink.reuse.it.auto.generated;

import org.apache.flink.reuse.it.auto.generated.Scope.Variable;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes random expressions for one function. */
final class Expressions {
    private static final Pattern HOLE = Pattern.compile("#(\\w+)");
    private static final int MAX_NESTING = 3;

    /** Ways to hand on an object, with its type as the first argument and itself as the second. */
    private static final List<String> DETOURS =
            List.of(
                    "Objects.requireNonNull(%2$s)",
                    "Optional.<%s>of(%s).get()",
                    "Stream.<%s>of(%s).findFirst().get()",
                    "Collections.<%s>singletonList(%s).get(0)",
                    "new AtomicReference<%s>(%s).get()",
                    "((%s) (new Object[] {%s})[0])",
                    "Tuple1.<%s>of(%s).f0",
                    "new java.lang.ref.SoftReference<%s>(%s).get()");

    /** Where an object outlives a call. Both templates take the kind's name first. */
    record Place(String load, String store) {
        static final Place FIELD = new Place("field%s", "field%s = %s");
        static final Place LIST = new Place("list%s.get(0)", "list%s.set(0, %s)");
        static final Place STATIC = new Place("static%s", "static%s = %s");
        static final Place CONSTANT = new Place("LIST%s.get(0)", "LIST%s.set(0, %s)");
        static final Place THREAD = new Place("LOCAL%s.get()", "LOCAL%s.set(%s)");
        static final Place STATE = new Place("stored%s()", "state%s.update(%s)");
    }

    final List<Kind> kinds;
    final List<Place> places;
    private final Random random;
    private int nesting;

    Expressions(Random random, List<Kind> kinds, List<Place> places) {
        this.random = random;
        this.kinds = kinds;
        this.places = places;
    }

    <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    /** Any object of the kind: a variable, a part of something, a stored one or a new one. */
    String object(Kind kind, Scope scope) {
        nesting++;
        String expression = choose(kind, scope);
        nesting--;
        return expression;
    }

    private String choose(Kind kind, Scope scope) {
        boolean mayNest = nesting <= MAX_NESTING;
        if (scope.seesFields && !places.isEmpty() && chance(25)) {
            return pick(places).load().formatted(kind.name);
        }
        if (mayNest && chance(6)) {
            return pick(DETOURS).formatted(kind.javaType, object(kind, scope));
        }
        if (mayNest && scope.seesFields && chance(6)) {
            return "(%s ? %s : %s)"
                    .formatted(condition(scope), object(kind, scope), object(kind, scope));
        }
        List<Variable> named =
                scope.variables.stream().filter(variable -> variable.kind() == kind).toList();
        if (!named.isEmpty() && chance(65)) {
            return pick(named).name();
        }
        List<String> parts = new ArrayList<>();
        if (mayNest && scope.seesFields && chance(55)) {
            Kind holder = pick(kinds);
            holder.parts.stream()
                    .filter(part -> part.kind().equals(kind.name))
                    .forEach(part -> parts.add(part.template()));
            if (!parts.isEmpty()) {
                return fill(pick(parts), holder, scope);
            }
        }
        return creation(kind, scope);
    }

    String creation(Kind kind, Scope scope) {
        boolean usual = nesting > MAX_NESTING || chance(80);
        return fill(usual ? kind.creations.get(0) : pick(kind.creations), kind, scope);
    }

    String text(Scope scope) {
        Kind kind = anyKind(scope);
        return fill(kind.text, kind, scope);
    }

    /** Mostly the kind of a variable, since code that touches only new objects shows nothing. */
    Kind anyKind(Scope scope) {
        return !scope.variables.isEmpty() && chance(60)
                ? pick(scope.variables).kind()
                : pick(kinds);
    }

    String condition(Scope scope) {
        return chance(75)
                ? "calls %% %d == 0".formatted(2 + random.nextInt(2))
                : "%s.hashCode() %% 2 == 0".formatted(text(scope));
    }

    String fill(String template, Kind self, Scope scope) {
        return HOLE.matcher(template)
                .replaceAll(hole -> Matcher.quoteReplacement(fillHole(hole.group(1), self, scope)));
    }

    private String fillHole(String name, Kind self, Scope scope) {
        if (name.equals("int")) {
            return scope.seesFields && chance(60) ? "calls" : String.valueOf(random.nextInt(9));
        }
        Kind kind =
                name.equals("this")
                        ? self
                        : kinds.stream()
                                .filter(each -> each.name.equals(name))
                                .findFirst()
                                .orElseThrow(() -> new IllegalArgumentException("no kind " + name));
        return object(kind, scope);
    }
}
