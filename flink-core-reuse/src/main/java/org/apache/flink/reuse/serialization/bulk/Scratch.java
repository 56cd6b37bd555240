package org.apache.flink.reuse.serialization.bulk;

/** A thread's buffers for data on its way to or from a view. They hold nothing between calls. */
final class Scratch {

    static final int BYTES = 4096;
    static final int CHARS = 2048;

    // Plain arrays, so that a pooled thread does not pin this class's loader.
    private static final ThreadLocal<byte[]> BYTE_BUFFER =
            ThreadLocal.withInitial(() -> new byte[BYTES]);
    private static final ThreadLocal<char[]> CHAR_BUFFER =
            ThreadLocal.withInitial(() -> new char[CHARS]);

    private Scratch() {}

    static byte[] bytes() {
        return BYTE_BUFFER.get();
    }

    static char[] chars() {
        return CHAR_BUFFER.get();
    }
}
