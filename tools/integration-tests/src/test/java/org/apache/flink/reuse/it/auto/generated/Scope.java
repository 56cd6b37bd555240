package org.apache.flink.reuse.it.auto.generated;

import java.util.ArrayList;
import java.util.List;

/** What generated code can name at one place. */
final class Scope {
    /** An expression without effects, which gives an object of the kind. */
    record Variable(Kind kind, String name, boolean assignable) {}

    final List<Variable> variables = new ArrayList<>();

    /** Statements that emit, each with {@code %s} for the record. */
    final List<String> emits = new ArrayList<>();

    /** How many blocks enclose the place. */
    int depth;

    /** False where the fields and statics are being given their first values. */
    boolean seesFields = true;

    /** A deferred lambda that ran the deferred lambda would never end. */
    boolean mayRunDeferred = true;

    Scope block() {
        Scope inner = new Scope();
        inner.variables.addAll(variables);
        inner.emits.addAll(emits);
        inner.depth = depth + 1;
        inner.seesFields = seesFields;
        inner.mayRunDeferred = mayRunDeferred;
        return inner;
    }

    Scope lambda() {
        Scope inner = block();
        inner.variables.removeIf(Variable::assignable);
        inner.mayRunDeferred = false;
        return inner;
    }

    Scope with(Kind kind, String name) {
        variables.add(new Variable(kind, name, false));
        return this;
    }
}
