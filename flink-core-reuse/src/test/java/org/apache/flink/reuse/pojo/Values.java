package org.apache.flink.reuse.pojo;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.StringJoiner;

/** Writes, reads and looks into the values of these tests. */
final class Values {

    private Values() {}

    static <T> byte[] write(TypeSerializer<T> serializer, T value) throws IOException {
        DataOutputSerializer out = new DataOutputSerializer(16);
        serializer.serialize(value, out);
        return out.getCopyOfBuffer();
    }

    static <T> T read(TypeSerializer<T> serializer, byte[] bytes) throws IOException {
        return serializer.deserialize(new DataInputDeserializer(bytes));
    }

    static <T> T readInto(TypeSerializer<T> serializer, T reuse, byte[] bytes) throws IOException {
        return serializer.deserialize(reuse, new DataInputDeserializer(bytes));
    }

    /** Classes and contents at every depth, transient fields included. */
    static String describe(Object value) throws IllegalAccessException {
        if (value == null) {
            return "null";
        }
        Class<?> type = value.getClass();
        if (type.getClassLoader() == null || value instanceof Enum) {
            return type.getSimpleName() + Arrays.deepToString(new Object[] {printable(value)});
        }
        StringJoiner text = new StringJoiner(", ", type.getName() + "{", "}");
        for (Field field : fieldsOf(type)) {
            text.add(field.getName() + "=" + describe(field.get(value)));
        }
        return text.toString();
    }

    private static Object printable(Object value) {
        if (value instanceof Date date) {
            return date.getTime();
        } else if (value instanceof Character character) {
            return (int) character;
        }
        return value.getClass() == Object.class ? "" : value;
    }

    static List<Field> fieldsOf(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; owner != Object.class; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    field.setAccessible(true);
                    fields.add(field);
                }
            }
        }
        return fields;
    }

    static long bytesAllocatedByThisThread() {
        return ((com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean())
                .getCurrentThreadAllocatedBytes();
    }
}
