package org.apache.flink.reuse.analysis;

import org.apache.commons.lang3.reflect.TypeUtils;

import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The words {@code contents} and {@code derive}, for immutable messages and their builders. A
 * message is normal if a copy would leave it as it is, and so is one made of normal parts.
 */
final class Messages {
    private Messages() {}

    /** The values in these containers and builders. It gives up on any other object. */
    static Refs contents(SummaryRun run, Refs objects) {
        return contents(run, objects, new HashSet<>());
    }

    private static Refs contents(SummaryRun run, Refs objects, Set<Node> seen) {
        Refs values = objects.filter(node -> node.kind == Node.Kind.VALUE);
        for (Node node : objects.filter(each -> each.kind != Node.Kind.VALUE)) {
            if (!holdsOnlyItsItems(node)) {
                run.giveUp();
            } else if (seen.add(node)) {
                Refs holder = Refs.of(node);
                Refs parts = run.load(holder, Shape.ITEMS).plus(run.load(holder, Shape.KEYS));
                values = values.plus(contents(run, parts, seen));
            }
        }
        return values;
    }

    /** A counter is a value of its own that changes, and a decoded object may be a string. */
    private static boolean holdsOnlyItsItems(Node node) {
        return Summaries.get().isModelled(node)
                && !node.type.isArray()
                && !Number.class.isAssignableFrom(node.type)
                && node.decodedBy == null;
    }

    /** The method's result, which is a value or a list or map of values, made from the sources. */
    static Refs derive(SummaryRun run, Method method, Refs sources) {
        boolean normal = contents(run, sources).filter(node -> !isNormal(node)).isEmpty();
        Class<?> type = method.getReturnType();
        if (!List.class.isAssignableFrom(type) && type != Map.class) {
            return type.isPrimitive() ? Refs.NONE : value(run, type, normal);
        }
        Class<?> kind = type == Map.class ? Map.class : List.class;
        Map<TypeVariable<?>, Type> arguments =
                TypeUtils.getTypeArguments(method.getGenericReturnType(), kind);
        Refs container = run.allocate(kind);
        String field = kind == Map.class ? Shape.KEYS : Shape.ITEMS;
        for (TypeVariable<?> variable : kind.getTypeParameters()) {
            run.store(container, field, value(run, arguments.get(variable), normal), true);
            field = Shape.ITEMS;
        }
        return container;
    }

    private static Refs value(SummaryRun run, Type declared, boolean normal) {
        if (!(declared instanceof Class) || !Summaries.get().isValue((Class<?>) declared)) {
            return run.giveUp();
        }
        Class<?> type = (Class<?>) declared;
        return normal && !type.isEnum() ? run.normal(type) : run.value(type);
    }

    private static boolean isNormal(Node value) {
        return Shape.NORMAL.equals(value.detail)
                || value.type == Integer.class
                || value.type == Long.class
                || value.type == Boolean.class
                || value.type.isEnum();
    }
}
