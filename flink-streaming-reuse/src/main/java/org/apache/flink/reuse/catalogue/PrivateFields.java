package org.apache.flink.reuse.catalogue;

import java.lang.reflect.Field;

/** Reads the settings that Flink's classes have no getter for. */
final class PrivateFields {
    private PrivateFields() {}

    /** The field must be declared by the object's own class, as entries match exact classes. */
    static Object read(Object owner, String name) throws ReflectiveOperationException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field.get(owner);
    }
}
