package org.apache.flink.reuse.catalogue;

import java.lang.reflect.Field;

/** Reads settings that have no getter, or whose classes are not on the compile class path. */
final class PrivateFields {
    private PrivateFields() {}

    static Object read(Object owner, String name) throws ReflectiveOperationException {
        for (Class<?> type = owner.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(name)) {
                    field.setAccessible(true);
                    return field.get(owner);
                }
            }
        }
        throw new NoSuchFieldException(owner.getClass().getName() + "." + name);
    }

    /** Calls a public getter. */
    static Object call(Object owner, String getter) throws ReflectiveOperationException {
        return owner.getClass().getMethod(getter).invoke(owner);
    }
}
