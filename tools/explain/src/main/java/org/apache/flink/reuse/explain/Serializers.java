package org.apache.flink.reuse.explain;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.typeutils.runtime.PojoSerializer;
import org.apache.flink.api.java.typeutils.runtime.kryo.KryoSerializer;
import org.apache.flink.reuse.pojo.PojoLayout;
import org.apache.flink.reuse.pojo.PojoSlot;

import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.TypeUtils;

import javax.annotation.Nullable;

import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Names a record's type and its Kryo fallbacks. A job graph holds only serializers, which have no
 * common way to tell their type or their parts, so this reads their fields.
 */
final class Serializers {
    private static final int MAX_DEPTH = 4;
    private static final int MAX_PARTS = 8;

    private Serializers() {}

    /** An edge with all that its serializer tells. */
    static Explanation.Edge edge(int from, int to, TypeSerializer<?> serializer) {
        Explanation.Edge edge = new Explanation.Edge();
        edge.from = from;
        edge.to = to;
        edge.recordType = typeOf(serializer, 0);
        edge.serializer = nameOf(serializer.getClass());
        findKryo(
                serializer,
                null,
                Collections.newSetFromMap(new IdentityHashMap<>()),
                edge.kryoFallbacks);
        return edge;
    }

    private static String typeOf(TypeSerializer<?> serializer, int depth) {
        Class<?> type = classOf(serializer);
        List<TypeSerializer<?>> parts = partsOf(serializer);
        if (serializer instanceof PojoSerializer || parts.isEmpty() || depth == MAX_DEPTH) {
            return nameOf(type);
        }
        String inner =
                parts.stream()
                        .limit(MAX_PARTS)
                        .map(part -> typeOf(part, depth + 1))
                        .collect(Collectors.joining(", "));
        if (serializer.getClass().getSimpleName().equals("GenericArraySerializer")) {
            return inner + "[]";
        }
        // A wrapper of any type, such as that for nullable values.
        return type == Object.class && parts.size() == 1
                ? inner
                : nameOf(type) + "<" + inner + (parts.size() > MAX_PARTS ? ", ...>" : ">");
    }

    private static Class<?> classOf(TypeSerializer<?> serializer) {
        if (serializer instanceof PojoSerializer) {
            return PojoLayout.of((PojoSerializer<?>) serializer).type();
        }
        Type argument =
                TypeUtils.getTypeArguments(serializer.getClass(), TypeSerializer.class)
                        .get(TypeSerializer.class.getTypeParameters()[0]);
        if (argument instanceof GenericArrayType) {
            return Object[].class;
        }
        Class<?> declared =
                argument == null ? null : TypeUtils.getRawType(argument, serializer.getClass());
        if (declared != null) {
            return declared;
        }
        return valuesOf(serializer).stream()
                .filter(Class.class::isInstance)
                .findFirst()
                .<Class<?>>map(Class.class::cast)
                .orElse(Object.class);
    }

    /** {@code place} is the innermost POJO field on the way here. */
    private static void findKryo(
            TypeSerializer<?> serializer,
            @Nullable String place,
            Set<Object> visited,
            List<String> found) {
        if (!visited.add(serializer)) {
            return;
        }
        if (serializer instanceof KryoSerializer) {
            found.add(classOf(serializer).getName() + (place == null ? "" : " in " + place));
        } else if (serializer instanceof PojoSerializer) {
            for (PojoSlot slot : PojoLayout.of((PojoSerializer<?>) serializer).slots()) {
                String field = nameOf(classOf(serializer)) + "." + slot.field().getName();
                findKryo(slot.serializer(), field, visited, found);
            }
        } else {
            partsOf(serializer).forEach(part -> findKryo(part, place, visited, found));
        }
    }

    private static List<TypeSerializer<?>> partsOf(TypeSerializer<?> serializer) {
        List<TypeSerializer<?>> parts = new ArrayList<>();
        for (Object value : valuesOf(serializer)) {
            if (value instanceof TypeSerializer) {
                parts.add((TypeSerializer<?>) value);
            } else if (value instanceof TypeSerializer[]) {
                Collections.addAll(parts, (TypeSerializer<?>[]) value);
            }
        }
        // SQL's row serializer holds one for its binary form too, which is no column.
        parts.removeIf(part -> part.getClass().getSimpleName().equals("BinaryRowDataSerializer"));
        return parts;
    }

    /** The values of the fields that came with the job graph. */
    private static List<Object> valuesOf(TypeSerializer<?> serializer) {
        List<Object> values = new ArrayList<>();
        for (Field field : FieldUtils.getAllFieldsList(serializer.getClass())) {
            if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
                try {
                    values.add(FieldUtils.readField(field, serializer, true));
                } catch (IllegalAccessException e) {
                    throw new IllegalStateException(e);
                }
            }
        }
        return values;
    }

    private static String nameOf(Class<?> type) {
        return type.isAnonymousClass() ? ClassUtils.getShortClassName(type) : type.getSimpleName();
    }
}
