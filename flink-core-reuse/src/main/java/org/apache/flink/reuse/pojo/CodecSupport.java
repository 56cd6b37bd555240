package org.apache.flink.reuse.pojo;

import javax.annotation.Nullable;

import java.lang.reflect.InvocationTargetException;

/** What generated codecs call. Public only because they live in other class loaders. */
public final class CodecSupport {

    private CodecSupport() {}

    public static boolean lowByteIsSet(int bits) {
        return (byte) bits != 0;
    }

    public static long nullFlag(@Nullable Object value) {
        return value == null ? 1 : 0;
    }

    /** Some of Flink's views write such a NaN as it is, and others write the standard one. */
    public static boolean isUnusualNaN(double value) {
        return Double.isNaN(value)
                && Double.doubleToRawLongBits(value) != Double.doubleToLongBits(value);
    }

    public static boolean isUnusualNaN(float value) {
        return Float.isNaN(value) && Float.floatToRawIntBits(value) != Float.floatToIntBits(value);
    }

    public static void requireNoNullFlags(long flags, Class<?> pojo) {
        if (flags != 0) {
            throw new IllegalArgumentException(
                    "Read null for a primitive field of "
                            + pojo.getName()
                            + ". The data is corrupt, or was written when the field was boxed.");
        }
    }

    /** Filling an instance of a subclass, say a Timestamp in a Date field, would keep its class. */
    public static boolean canRefill(@Nullable Object value, Class<?> fieldType) {
        return value != null && value.getClass() == fieldType;
    }

    public static RuntimeException cannotInstantiateClass(Throwable cause) {
        return new RuntimeException("Cannot instantiate class.", cause);
    }

    public static RuntimeException cannotInstantiateRecord(Throwable cause) {
        return new RuntimeException(
                "Could not instantiate record", new InvocationTargetException(cause));
    }
}
