package org.apache.flink.reuse.audit;

import org.apache.flink.types.Row;

import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.reflect.FieldUtils;

import javax.annotation.Nullable;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Takes one {@link Snapshot}. It reads fields and iterates containers, because a serializer's copy
 * would run constructors that the job can notice, and would lose what the copy loses.
 */
final class SnapshotTaker {
    private static final int MOST_PARTS = 2_000;
    private static final int GREATEST_DEPTH = 40;

    /** Immutable to their users, but with caches that change when they are read. */
    private static final String[] OPAQUE = {
        "org.apache.avro.Schema", "com.google.protobuf.", "org.slf4j.", "org.joda.time."
    };

    /** Their containers and strings count by content, whichever class a copy picks. */
    private static final String[] LIBRARIES = {"org.apache.avro.", "com.google.common."};

    /** With their labels, which all snapshots share: the collector moves what a watch holds. */
    private static final ClassValue<Map<Field, String>> FIELDS =
            new ClassValue<Map<Field, String>>() {
                @Override
                protected Map<Field, String> computeValue(Class<?> type) {
                    Map<Field, String> fields = new LinkedHashMap<>();
                    for (Field field : FieldUtils.getAllFields(type)) {
                        if (!Modifier.isStatic(field.getModifiers())
                                && !isJdk(field.getDeclaringClass())) {
                            field.setAccessible(true);
                            fields.put(field, "." + field.getName());
                        }
                    }
                    return fields;
                }
            };

    private final Set<Object> ancestors = Collections.newSetFromMap(new IdentityHashMap<>());
    private int partsLeft = MOST_PARTS;
    private boolean comparableWithCopy = true;

    Snapshot take(@Nullable Object record) throws IllegalAccessException {
        return take(record == null ? "record" : record.getClass().getSimpleName(), record);
    }

    /** False if the snapshot was cut short, or has a part that any copy lays out anew. */
    boolean isComparableWithCopy() {
        return comparableWithCopy;
    }

    private Snapshot take(String label, @Nullable Object object) throws IllegalAccessException {
        partsLeft--;
        if (object == null || isPlainValue(object)) {
            return Snapshot.leaf(label, object);
        }
        if (ancestors.size() >= GREATEST_DEPTH || !ancestors.add(object)) {
            return Snapshot.leaf(label, object.getClass());
        }
        List<Snapshot> parts = new ArrayList<>();
        Object value = describe(object, parts);
        ancestors.remove(object);
        return new Snapshot(label, value, parts);
    }

    /** Adds the object's parts, and returns what stands for the rest of it. */
    private Object describe(Object object, List<Snapshot> parts) throws IllegalAccessException {
        Class<?> type = object.getClass();
        if (type.isArray() && type.getComponentType().isPrimitive()) {
            return Arrays.asList(
                    Array.getLength(object), Arrays.deepHashCode(new Object[] {object}));
        } else if (type.isArray()) {
            return addElements(Arrays.asList((Object[]) object), parts);
        } else if (object instanceof Row) {
            return addRowFields((Row) object, parts);
        } else if (object instanceof Optional) {
            parts.add(take(".get()", ((Optional<?>) object).orElse(null)));
            return type;
        } else if (object instanceof AtomicReference) {
            parts.add(take(".get()", ((AtomicReference<?>) object).get()));
            return type;
        } else if (object instanceof Map.Entry && isJdk(type)) {
            parts.add(take(".key", ((Map.Entry<?, ?>) object).getKey()));
            parts.add(take(".value", ((Map.Entry<?, ?>) object).getValue()));
            return Map.Entry.class;
        } else if (type == Timestamp.class) {
            // Its hash code stops at milliseconds.
            return ((Timestamp) object).toInstant();
        } else if (isOpaque(type)) {
            return type;
        }
        boolean isLibrary = isJdk(type) || StringUtils.startsWithAny(type.getName(), LIBRARIES);
        Object content = addContent(object, parts);
        if (isLibrary && content != null) {
            return content;
        } else if (isLibrary && (object instanceof CharSequence || object instanceof Number)) {
            return object.toString();
        } else if (isJdk(type)) {
            return hashesContent(type) ? Arrays.asList(type, object.hashCode()) : type;
        }
        for (Map.Entry<Field, String> field : FIELDS.get(type).entrySet()) {
            parts.add(take(field.getValue(), field.getKey().get(object)));
        }
        return content == null ? type : Arrays.asList(type, content);
    }

    /** Returns the size of a container, or null for any other object. */
    @Nullable
    private Integer addContent(Object object, List<Snapshot> parts) throws IllegalAccessException {
        if (object instanceof Map) {
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) object).entrySet()) {
                if (hasRoom()) {
                    Snapshot key = take(".key", entry.getKey());
                    Snapshot value = take(".value", entry.getValue());
                    parts.add(new Snapshot("[*]", Map.Entry.class, Arrays.asList(key, value)));
                }
            }
            parts.sort(Comparator.comparingLong(entry -> entry.part(0).digest()));
            return ((Map<?, ?>) object).size();
        } else if (object instanceof Set) {
            for (Object member : (Set<?>) object) {
                if (hasRoom()) {
                    parts.add(take("[*]", member));
                }
            }
            parts.sort(Comparator.comparingLong(Snapshot::digest));
            return ((Set<?>) object).size();
        }
        return object instanceof Collection ? addElements((Collection<?>) object, parts) : null;
    }

    private Integer addElements(Collection<?> elements, List<Snapshot> parts)
            throws IllegalAccessException {
        for (Object element : elements) {
            if (hasRoom()) {
                parts.add(take("[" + parts.size() + "]", element));
            }
        }
        return elements.size();
    }

    private Object addRowFields(Row row, List<Snapshot> parts) throws IllegalAccessException {
        Set<String> names = row.getFieldNames(false);
        if (names == null) {
            for (int position = 0; position < row.getArity(); position++) {
                parts.add(take("[" + position + "]", row.getField(position)));
            }
        } else {
            comparableWithCopy = false;
            for (String name : new TreeSet<>(names)) {
                parts.add(take("[*]", row.getField(name)));
            }
        }
        return row.getKind();
    }

    private boolean hasRoom() {
        comparableWithCopy &= partsLeft > 0;
        return partsLeft > 0;
    }

    private static boolean isPlainValue(Object object) {
        return object instanceof String
                || object instanceof Enum
                || ClassUtils.isPrimitiveWrapper(object.getClass());
    }

    private static boolean isOpaque(Class<?> type) {
        return type != null
                && (StringUtils.startsWithAny(type.getName(), OPAQUE)
                        || isOpaque(type.getSuperclass()));
    }

    private static boolean isJdk(Class<?> type) {
        return type.getClassLoader() == null || type.getName().startsWith("java.");
    }

    private static boolean hashesContent(Class<?> type) {
        try {
            return type.getMethod("hashCode").getDeclaringClass() != Object.class;
        } catch (NoSuchMethodException e) {
            throw new AssertionError(e);
        }
    }
}
