package org.apache.flink.reuse.dataset;

import javax.annotation.Nullable;

import java.lang.reflect.Array;
import java.util.Date;

/**
 * Copies of the keys that comparators hold as their reference. A group's key outlives the record it
 * came from, which a later read or a chained function may overwrite.
 */
public final class ReferenceKeys {
    private ReferenceKeys() {}

    /** Dates, times and timestamps are the only mutable basic types. */
    @Nullable
    @SuppressWarnings({"unchecked", "JavaUtilDate"})
    public static <T> T ofBasic(@Nullable T key) {
        return key instanceof Date ? (T) ((Date) key).clone() : key;
    }

    @Nullable
    @SuppressWarnings("unchecked")
    public static <T> T ofPrimitiveArray(@Nullable T key) {
        if (key == null) {
            return null;
        }
        int length = Array.getLength(key);
        Object copy = Array.newInstance(key.getClass().getComponentType(), length);
        System.arraycopy(key, 0, copy, 0, length);
        return (T) copy;
    }
}
