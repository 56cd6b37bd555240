package org.apache.flink.reuse.serialization.bulk;

import org.apache.flink.core.memory.MemoryUtils;

import javax.annotation.Nullable;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.nio.ByteOrder;

/**
 * Word access to byte arrays, without bounds checks: callers check a whole range once.
 *
 * <p>It is the {@code Unsafe} that Flink's own views use. {@code --release 8} hides that class from
 * the compiler, so it is reached through constant method handles, which the JIT inlines.
 */
final class RawMemory {

    private static final boolean LITTLE_ENDIAN = ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN;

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

    private static final long FIRST_BYTE;

    /** Where a String holds its bytes, or -1 on Java 8, where it holds chars. */
    private static final long STRING_BYTES;

    static {
        try {
            FIRST_BYTE =
                    (int) unsafe("arrayBaseOffset", int.class, Class.class).invoke(byte[].class);
            Field value = String.class.getDeclaredField("value");
            STRING_BYTES =
                    value.getType() == byte[].class
                            ? (long)
                                    unsafe("objectFieldOffset", long.class, Field.class)
                                            .invoke(value)
                            : -1;
        } catch (Throwable t) {
            throw new ExceptionInInitializerError(t);
        }
    }

    private RawMemory() {}

    /** The string's own array, which must not be changed, if it holds one byte per character. */
    @Nullable
    static byte[] latin1Bytes(String text) {
        if (STRING_BYTES < 0) {
            return null;
        }
        try {
            byte[] bytes = (byte[]) (Object) GET_OBJECT.invokeExact((Object) text, STRING_BYTES);
            return bytes.length == text.length() ? bytes : null;
        } catch (Throwable t) {
            throw unchecked(t);
        }
    }

    static int getInt(byte[] bytes, int index) {
        try {
            return (int) GET_INT.invokeExact((Object) bytes, FIRST_BYTE + index);
        } catch (Throwable t) {
            throw unchecked(t);
        }
    }

    static long getLong(byte[] bytes, int index) {
        try {
            return (long) GET_LONG.invokeExact((Object) bytes, FIRST_BYTE + index);
        } catch (Throwable t) {
            throw unchecked(t);
        }
    }

    static void putInt(byte[] bytes, int index, int value) {
        try {
            PUT_INT.invokeExact((Object) bytes, FIRST_BYTE + index, value);
        } catch (Throwable t) {
            throw unchecked(t);
        }
    }

    static void putLong(byte[] bytes, int index, long value) {
        try {
            PUT_LONG.invokeExact((Object) bytes, FIRST_BYTE + index, value);
        } catch (Throwable t) {
            throw unchecked(t);
        }
    }

    /** Converts between the machine's byte order and the wire's, in either direction. */
    static int bigEndian(int value) {
        return LITTLE_ENDIAN ? Integer.reverseBytes(value) : value;
    }

    static long bigEndian(long value) {
        return LITTLE_ENDIAN ? Long.reverseBytes(value) : value;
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
