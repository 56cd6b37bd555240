package org.apache.flink.reuse.serialization;

import org.apache.flink.annotation.Internal;
import org.apache.flink.api.java.tuple.Tuple;

import javax.annotation.Nullable;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;

/** What the tuple serializer needs to know about a tuple class. */
@Internal
public final class Tuples {

    private static final ClassValue<Boolean> ONLY_TUPLE_FIELDS =
            new ClassValue<Boolean>() {
                @Override
                protected Boolean computeValue(Class<?> type) {
                    if (type.getPackage() == Tuple.class.getPackage()) {
                        return true;
                    }
                    for (Field field : type.getDeclaredFields()) {
                        if (!Modifier.isStatic(field.getModifiers())) {
                            return false;
                        }
                    }
                    return get(type.getSuperclass());
                }
            };

    private Tuples() {}

    /** False for a subclass with fields of its own, which a read would leave as they were. */
    public static boolean hasOnlyTupleFields(Class<?> tupleClass) {
        return tupleClass.getSuperclass() == Tuple.class || ONLY_TUPLE_FIELDS.get(tupleClass);
    }

    /** Whether setting a tuple's fields makes it the same as a new one of the given class. */
    public static boolean isTarget(@Nullable Tuple tuple, Class<?> tupleClass) {
        return tuple != null && tuple.getClass() == tupleClass && hasOnlyTupleFields(tupleClass);
    }
}
