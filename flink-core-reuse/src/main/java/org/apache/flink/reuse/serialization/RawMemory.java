package org.apache.flink.reuse.serialization;

import org.apache.flink.annotation.Internal;
import org.apache.flink.core.memory.MemoryUtils;

import javax.annotation.Nullable;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.nio.ByteOrder;

/**
 * Access to fields, and to words of byte arrays, without any check: callers check once for many.
 *
 * <p>It is the {@code Unsafe} that Flink's own views use. {@code --release 8} hides that class from
 * the compiler, so it is reached through constant method handles, which the JIT inlines.
 */
@Internal
public final class RawMemory {

    private static final boolean LITTLE_ENDIAN = ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN;

    private static final MethodHandle GET_BOOLEAN =
            unsafe("getBoolean", boolean.class, Object.class, long.class);
    private static final MethodHandle GET_INT =
            unsafe("getInt", int.class, Object.class, long.class);
    private static final MethodHandle GET_LONG =
            unsafe("getLong", long.class, Object.class, long.class);
    private static final MethodHandle GET_OBJECT =
            unsafe("getObject", Object.class, Object.class, long.class);
    private static final MethodHandle PUT_INT =
            unsafe("putInt", void.class, Object.class, long.class, int.class);
    private static final MethodHandle PUT_LONG =
            unsafe("putLong", void.class, Object.class, long.class, long.class);
    private static final MethodHandle PUT_OBJECT =
            unsafe("putObject", void.class, Object.class, long.class, Object.class);
    private static final MethodHandle FIELD_OFFSET =
            unsafe("objectFieldOffset", long.class, Field.class);

    private static final long FIRST_BYTE = firstByte();

    private RawMemory() {}

    /** Where a class holds a byte array in a field of this name, or -1 if it has no such field. */
    public static long offsetOfBytes(Class<?> owner, String name) {
        try {
            Field field = owner.getDeclaredField(name);
            return field.getType() == byte[].class ? offsetOf(field) : -1;
        } catch (NoSuchFieldException e) {
            return -1;
        }
    }

    public static long offsetOf(Field field) {
        try {
            return (long) FIELD_OFFSET.invokeExact(field);
        } catch (Throwable t) {
            throw unchecked(t);
        }
    }

    public static Object getObject(Object owner, long offset) {
        try {
            return (Object) GET_OBJECT.invokeExact(owner, offset);
        } catch (Throwable t) {
            throw unchecked(t);
        }
    }

    public static boolean getBooleanField(Object owner, long offset) {
        try {
            return (boolean) GET_BOOLEAN.invokeExact(owner, offset);
        } catch (Throwable t) {
            throw unchecked(t);
        }
    }

    public static int getIntField(Object owner, long offset) {
        try {
            return (int) GET_INT.invokeExact(owner, offset);
        } catch (Throwable t) {
            throw unchecked(t);
        }
    }

    public static void putObject(Object owner, long offset, @Nullable Object value) {
        try {
            PUT_OBJECT.invokeExact(owner, offset, value);
        } catch (Throwable t) {
            throw unchecked(t);
        }
    }

    /** Words are big-endian, as on the wire. */
    public static int getInt(byte[] bytes, long index) {
        try {
            int value = (int) GET_INT.invokeExact((Object) bytes, FIRST_BYTE + index);
            return LITTLE_ENDIAN ? Integer.reverseBytes(value) : value;
        } catch (Throwable t) {
            throw unchecked(t);
        }
    }

    public static long getLong(byte[] bytes, long index) {
        try {
            long value = (long) GET_LONG.invokeExact((Object) bytes, FIRST_BYTE + index);
            return LITTLE_ENDIAN ? Long.reverseBytes(value) : value;
        } catch (Throwable t) {
            throw unchecked(t);
        }
    }

    public static void putInt(byte[] bytes, long index, int value) {
        try {
            PUT_INT.invokeExact(
                    (Object) bytes,
                    FIRST_BYTE + index,
                    LITTLE_ENDIAN ? Integer.reverseBytes(value) : value);
        } catch (Throwable t) {
            throw unchecked(t);
        }
    }

    public static void putLong(byte[] bytes, long index, long value) {
        try {
            PUT_LONG.invokeExact(
                    (Object) bytes,
                    FIRST_BYTE + index,
                    LITTLE_ENDIAN ? Long.reverseBytes(value) : value);
        } catch (Throwable t) {
            throw unchecked(t);
        }
    }

    private static long firstByte() {
        try {
            return (int)
                    unsafe("arrayBaseOffset", int.class, Class.class).invokeExact(byte[].class);
        } catch (Throwable t) {
            throw unchecked(t);
        }
    }

    private static MethodHandle unsafe(String name, Class<?> result, Class<?>... parameters) {
        try {
            Object unsafe = MemoryUtils.class.getField("UNSAFE").get(null);
            return MethodHandles.publicLookup()
                    .findVirtual(unsafe.getClass(), name, MethodType.methodType(result, parameters))
                    .bindTo(unsafe);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    private static RuntimeException unchecked(Throwable t) {
        if (t instanceof Error) {
            throw (Error) t;
        }
        return new IllegalStateException(t);
    }
}
