package org.apache.flink.reuse.it.auto.generated;

import org.apache.flink.reuse.it.auto.generated.Expressions.Place;

import javax.annotation.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** One random function, as the source of a class that is nested in its {@link Batch}. */
final class RandomFunction {
    private static final List<Operator> OPERATORS =
            List.of(
                    Operator.MAP,
                    Operator.MAP,
                    Operator.MAP,
                    Operator.FILTER,
                    Operator.FLAT_MAP,
                    Operator.FLAT_MAP,
                    Operator.FLAT_MAP,
                    Operator.PROCESS,
                    Operator.PROCESS,
                    Operator.KEYED_PROCESS,
                    Operator.REDUCE,
                    Operator.TIMESTAMPS);

    final String name;
    final Operator operator;

    /** Null for the head of a chain, which gets numbers. */
    @Nullable final Kind input;

    final Kind output;
    final String source;

    private final Expressions expressions;
    private final Statements statements;

    RandomFunction(String name, @Nullable Kind input, List<Kind> kinds, Random random) {
        this.name = name;
        this.input = input;
        Operator drawn = OPERATORS.get(random.nextInt(OPERATORS.size()));
        this.operator = input == null && drawn.keepsTheType() ? Operator.MAP : drawn;
        this.expressions = new Expressions(random, kinds, places(random));
        this.output =
                input != null && (operator.keepsTheType() || expressions.chance(60))
                        ? input
                        : expressions.pick(Batch.emitted(kinds));
        this.statements = new Statements(random, expressions, output);
        String methods = mainMethod() + otherMethods();
        String members = methods + statements.helpers;
        this.source =
                "public static class %s %s {\nint calls;\n%s%s}\n"
                        .formatted(name, typed(operator.supertype), fields(members), members);
    }

    private List<Place> places(Random random) {
        List<Place> places = new ArrayList<>();
        if (random.nextInt(100) < 40) {
            places.add(random.nextInt(3) == 0 ? Place.LIST : Place.FIELD);
        }
        if (random.nextInt(100) < 20) {
            places.add(List.of(Place.STATIC, Place.CONSTANT, Place.THREAD).get(random.nextInt(3)));
        }
        if (operator == Operator.KEYED_PROCESS) {
            places.add(Place.STATE);
        }
        return places;
    }

    private String typed(String template) {
        return template.replace("#I", input == null ? "Long" : input.javaType)
                .replace("#O", output.javaType);
    }

    private Scope newScope() {
        Scope scope = new Scope();
        if (operator == Operator.FLAT_MAP || operator.hasContext()) {
            scope.emits.addAll(List.of("out.collect(%s);", "out.collect(%s);"));
        }
        if (operator.hasContext()) {
            scope.emits.add("context.output(SIDE" + output.name + ", %s);");
        }
        return scope;
    }

    private String mainMethod() {
        Scope scope = newScope();
        String body = "calls++;\n";
        if (input != null) {
            scope.with(input, "in");
            if (expressions.chance(70)) {
                body += "Model.trace(" + input.text.replace("#this", "in") + ");\n";
            }
        }
        if (operator == Operator.REDUCE) {
            scope.with(input, "sum");
        }
        if (operator.hasContext()) {
            body += "Model.trace(\"at \" + context.timestamp());\n";
        }
        if (operator == Operator.KEYED_PROCESS) {
            body += "context.timerService().registerEventTimeTimer(calls);\n";
        }
        body += statements.some(4, scope);
        body +=
                switch (operator) {
                    case MAP, REDUCE -> "return " + expressions.object(output, scope) + ";\n";
                    case FILTER -> "return calls % 4 != 0;\n";
                    case TIMESTAMPS -> "";
                    default ->
                            statements.emit(scope)
                                    + "\n"
                                    + (expressions.chance(40) ? statements.some(2, scope) : "");
                };
        return "public %s throws Exception {\n%s}\n".formatted(typed(operator.method), body);
    }

    private String otherMethods() {
        if (operator == Operator.TIMESTAMPS) {
            return typed("public void %s(#I in) { seeUnchecked(in); }\n")
                    .formatted(expressions.chance(50) ? "before" : "after");
        }
        if (operator == Operator.KEYED_PROCESS && expressions.chance(50)) {
            return typed(
                            "public void onTimer(long time, OnTimerContext context, Collector<#O> out)")
                    + " throws Exception {\n"
                    + statements.some(3, newScope())
                    + "}\n";
        }
        return "";
    }

    /** Declares the fields that the methods use, and fills them in open or in the constructor. */
    private String fields(String methods) {
        Scope start = new Scope();
        start.seesFields = false;
        StringBuilder fields = new StringBuilder();
        StringBuilder open = new StringBuilder();
        StringBuilder constructor = new StringBuilder();
        boolean early =
                expressions.kinds.stream().allMatch(kind -> kind.serializable)
                        && expressions.chance(40);
        for (Kind kind : expressions.kinds) {
            String field = "field" + kind.name;
            String list = "list" + kind.name;
            if (methods.contains(field) || methods.contains(list)) {
                fields.append("%s %s; List<%1$s> %s;\n".formatted(kind.javaType, field, list));
                (early ? constructor : open)
                        .append("%s = %s;\n".formatted(field, expressions.creation(kind, start)))
                        .append("%s = new ArrayList<>(); %1$s.add(%s);\n".formatted(list, field));
                start.with(kind, field);
            }
            if (methods.contains("stored" + kind.name)) {
                fields.append(stateOf(kind));
                open.append(
                        "state%s = getRuntimeContext().getState(new ValueStateDescriptor<>(\"%1$s\", %s));\n"
                                .formatted(kind.name, "TYPE" + kind.name));
            }
        }
        if (methods.contains("deferred")) {
            fields.append("Runnable deferred;\n");
            open.append("deferred = () -> {};\n");
        }
        return fields
                + "public %s() throws Exception {\n%s}\n".formatted(name, constructor)
                + "public void open(OpenContext context) throws Exception {\n%s}\n".formatted(open);
    }

    private String stateOf(Kind kind) {
        Scope bare = new Scope();
        bare.seesFields = false;
        return """
                ValueState<%1$s> state%2$s;
                %1$s stored%2$s() throws Exception {
                %1$s stored = state%2$s.value();
                return stored != null ? stored : %3$s;
                }
                """
                .formatted(kind.javaType, kind.name, expressions.creation(kind, bare));
    }
}
