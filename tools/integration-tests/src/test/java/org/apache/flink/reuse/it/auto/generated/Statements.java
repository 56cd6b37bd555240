package org.apache.flink.reuse.it.auto.generated;

import org.apache.flink.reuse.it.auto.generated.Scope.Variable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/** Writes random statements for one function, and the helper methods that they call. */
final class Statements {
    private static final int MAX_DEPTH = 2;

    /** Ways to run a lambda on an object: its type, the object, the parameter and the body. */
    private static final List<String> CALLBACKS =
            List.of(
                    "Optional.<%s>of(%s).ifPresent(%s -> %s);",
                    "Collections.<%s>singletonList(%s).forEach(%s -> %s);",
                    "Stream.<%s>of(%s).forEach(%s -> %s);",
                    "((Consumer<%1$s>) %3$s -> %4$s).accept(%2$s);",
                    "new Consumer<%1$s>() { public void accept(%1$s %3$s) %4$s }.accept(%2$s);");

    final StringBuilder helpers = new StringBuilder();

    private final Random random;
    private final Expressions expressions;
    private final Kind output;
    private final List<Function<Scope, String>> simple = new ArrayList<>();
    private final List<Function<Scope, String>> compound = new ArrayList<>();
    private int names;

    /** Each function uses only some sorts of statement, or nearly all would need every copy. */
    Statements(Random random, Expressions expressions, Kind output) {
        this.random = random;
        this.expressions = expressions;
        this.output = output;
        allow(simple, 100, 2, this::trace);
        allow(simple, 100, 2, this::emit);
        allow(simple, 100, 2, this::declare);
        allow(simple, 65, 4, this::change);
        allow(simple, 40, 1, this::assign);
        allow(simple, expressions.places.isEmpty() ? 0 : 80, 3, this::store);
        allow(simple, 12, 1, this::compare);
        allow(simple, 12, 1, this::fail);
        allow(compound, 100, 1, this::branch);
        allow(compound, 70, 1, this::loop);
        allow(compound, 50, 1, this::attempt);
        allow(compound, 60, 1, this::call);
        allow(compound, 50, 1, this::callBack);
        allow(compound, 15, 1, this::defer);
    }

    private void allow(
            List<Function<Scope, String>> sorts,
            int percent,
            int weight,
            Function<Scope, String> sort) {
        if (expressions.chance(percent)) {
            sorts.addAll(Collections.nCopies(weight, sort));
        }
    }

    /** Up to {@code most} statements, whose variables are added to the scope. */
    String some(int most, Scope scope) {
        StringBuilder code = new StringBuilder();
        for (int left = 1 + random.nextInt(most); left > 0; left--) {
            boolean nests = scope.depth < MAX_DEPTH && expressions.chance(25);
            code.append(expressions.pick(nests ? compound : simple).apply(scope)).append('\n');
        }
        return code.toString();
    }

    private String block(Scope inner) {
        return "{\n" + some(3, inner) + "}";
    }

    private String newName() {
        return "v" + names++;
    }

    private String trace(Scope scope) {
        return "Model.trace(" + expressions.text(scope) + ");";
    }

    String emit(Scope scope) {
        return scope.emits.isEmpty()
                ? trace(scope)
                : expressions.pick(scope.emits).formatted(expressions.object(output, scope));
    }

    private String declare(Scope scope) {
        Kind kind = expressions.pick(expressions.kinds);
        String value = expressions.object(kind, scope);
        Variable variable = new Variable(kind, newName(), expressions.chance(30));
        scope.variables.add(variable);
        return "%s %s = %s;".formatted(kind.javaType, variable.name(), value);
    }

    private String assign(Scope scope) {
        List<Variable> targets = scope.variables.stream().filter(Variable::assignable).toList();
        if (targets.isEmpty()) {
            return declare(scope);
        }
        Variable target = expressions.pick(targets);
        return target.name() + " = " + expressions.object(target.kind(), scope) + ";";
    }

    private String change(Scope scope) {
        Kind kind = expressions.anyKind(scope);
        return kind.changes.isEmpty()
                ? trace(scope)
                : expressions.fill(expressions.pick(kind.changes), kind, scope) + ";";
    }

    /** What the place held is shown first, which is when a missing copy tells. */
    private String store(Scope scope) {
        Kind kind = expressions.anyKind(scope);
        Expressions.Place place = expressions.pick(expressions.places);
        String before = kind.text.replace("#this", place.load().formatted(kind.name));
        return "Model.trace(%s); %s;"
                .formatted(
                        before,
                        place.store().formatted(kind.name, expressions.object(kind, scope)));
    }

    private String compare(Scope scope) {
        Kind kind = expressions.anyKind(scope);
        return "Model.trace(\"same \" + ((Object) (%s) == (Object) (%s)));"
                .formatted(expressions.object(kind, scope), expressions.object(kind, scope));
    }

    private String fail(Scope scope) {
        String load =
                expressions.chance(50) ? expressions.object(expressions.kinds.get(0), scope) : "1";
        return "if (calls %% 3 == 0) throw new Model.Thrown(%s);".formatted(load);
    }

    private String branch(Scope scope) {
        return "if (%s) %s else %s"
                .formatted(
                        expressions.condition(scope), block(scope.block()), block(scope.block()));
    }

    private String loop(Scope scope) {
        return "for (int %1$s = 0; %1$s < 2; %1$s++) %2$s"
                .formatted(newName(), block(scope.block()));
    }

    private String attempt(Scope scope) {
        String tried = block(scope.block());
        if (expressions.chance(30)) {
            return "try %s finally %s".formatted(tried, block(scope.block()));
        }
        String failure = newName();
        String handler = some(2, scope.block());
        if (expressions.chance(40)) {
            Kind kind = expressions.kinds.get(0);
            String load = newName();
            handler +=
                    "if (Model.loadOf(%s) instanceof %s %s) %s"
                            .formatted(
                                    failure,
                                    kind.javaType,
                                    load,
                                    block(scope.block().with(kind, load)));
        }
        return "try %s catch (Exception %s) {\n%s}".formatted(tried, failure, handler);
    }

    /** A helper may call itself, with its two objects swapped. */
    private String call(Scope scope) {
        Kind given = expressions.anyKind(scope);
        Kind result = expressions.pick(expressions.kinds);
        String name = "helper" + names++;
        String first = newName();
        String second = newName();
        Scope inside = scope.lambda();
        inside.variables.clear();
        inside.with(given, first).with(given, second);
        String context = scope.emits.isEmpty() ? "" : ", out";
        inside.emits.removeIf(emit -> !emit.startsWith("out."));
        String body = some(2, inside);
        if (expressions.chance(30)) {
            body += "if (again) %s(false, %s, %s%s);\n".formatted(name, second, first, context);
        }
        body += some(2, inside) + "return " + expressions.object(result, inside) + ";";
        helpers.append(
                "%s %s(boolean again, %s %s, %3$s %s%s) throws Exception {\n%s\n}\n"
                        .formatted(
                                result.javaType,
                                name,
                                given.javaType,
                                first,
                                second,
                                context.isEmpty() ? "" : ", Collector<" + output.javaType + "> out",
                                body));
        String variable = newName();
        String call =
                "%s %s = %s(true, %s, %s%s);"
                        .formatted(
                                result.javaType,
                                variable,
                                name,
                                expressions.object(given, scope),
                                expressions.object(given, scope),
                                context);
        scope.with(result, variable);
        return call;
    }

    private String callBack(Scope scope) {
        Kind kind = expressions.anyKind(scope);
        String parameter = newName();
        return expressions
                .pick(CALLBACKS)
                .formatted(
                        kind.javaType,
                        expressions.object(kind, scope),
                        parameter,
                        unchecked(scope.lambda().with(kind, parameter)));
    }

    private String defer(Scope scope) {
        Scope inside = scope.lambda();
        // A context is valid only during its call.
        inside.emits.removeIf(emit -> !emit.startsWith("out."));
        return (scope.mayRunDeferred ? "deferred.run(); " : "")
                + "deferred = () -> %s;".formatted(unchecked(inside));
    }

    private String unchecked(Scope inside) {
        return "{ try %s catch (Exception %2$s) { throw new IllegalStateException(%2$s); } }"
                .formatted(block(inside), newName());
    }
}
