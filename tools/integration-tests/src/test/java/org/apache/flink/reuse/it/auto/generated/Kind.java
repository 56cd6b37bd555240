package org.apache.flink.reuse.it.auto.generated;

import org.apache.flink.api.common.typeinfo.TypeInformation;

import javax.annotation.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A type of mutable object, as templates of Java source. In a template, {@code #this} is an object
 * of this kind, {@code #int} a small number, and {@code #Name} any object of the kind of that name.
 *
 * <p>No template may give null, leave a container empty or build a cycle, since the copy itself
 * would fail on those. A template may throw checked exceptions.
 */
public final class Kind {
    /** An expression that gives an object of the named kind. */
    record Part(String kind, String template) {}

    final String name;
    final String javaType;
    final List<String> creations = new ArrayList<>();
    final List<String> changes = new ArrayList<>();
    final List<Part> parts = new ArrayList<>();

    /** Null for a kind that is only a part of records. */
    @Nullable TypeInformation<?> recordType;

    String text = "String.valueOf(#this)";
    boolean serializable;

    /** {@code javaType} is fully qualified, unless it is of this package, java.util or a tuple. */
    public Kind(String name, String javaType) {
        this.name = name;
        this.javaType = javaType;
    }

    /** Lets objects of this kind be the records of an edge. */
    public Kind emittedAs(TypeInformation<?> type) {
        recordType = type;
        return this;
    }

    /** Expressions that make a new object. The first is used the most. */
    public Kind madeBy(String... templates) {
        Collections.addAll(creations, templates);
        return this;
    }

    /** Statements that change {@code #this}, without the semicolon. */
    public Kind changedBy(String... templates) {
        Collections.addAll(changes, templates);
        return this;
    }

    /** Expressions that lead from {@code #this} to an object of another kind. */
    public Kind holds(String kind, String... templates) {
        for (String template : templates) {
            parts.add(new Part(kind, template));
        }
        return this;
    }

    /** A string with all that {@code #this} holds, if toString does not give one. */
    public Kind shownBy(String template) {
        text = template;
        return this;
    }

    /** Lets a function hold such objects before it is serialized. */
    public Kind serializable() {
        serializable = true;
        return this;
    }
}
