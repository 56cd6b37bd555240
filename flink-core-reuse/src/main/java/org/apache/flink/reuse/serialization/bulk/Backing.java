package org.apache.flink.reuse.serialization.bulk;

import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.reuse.serialization.RawMemory;

import javax.annotation.Nullable;

import java.io.DataInput;

/** The byte arrays behind a string and a view, for reading only. */
final class Backing {

    /** Java 8 has none: it holds chars. */
    private static final long STRING_BYTES = RawMemory.offsetOfBytes(String.class, "value");

    /** That class uses {@code Unsafe}, so it cannot be patched under {@code --release 8}. */
    private static final long VIEW_BYTES =
            RawMemory.offsetOfBytes(DataInputDeserializer.class, "buffer");

    private Backing() {}

    /** Null unless the text is a String that holds one byte per character. */
    @Nullable
    static byte[] latin1Of(CharSequence text) {
        if (STRING_BYTES < 0 || !(text instanceof String)) {
            return null;
        }
        byte[] bytes = (byte[]) RawMemory.getObject(text, STRING_BYTES);
        return bytes.length == text.length() ? bytes : null;
    }

    /** Null unless the view is a {@link DataInputDeserializer} with so many bytes left. */
    @Nullable
    static byte[] arrayOf(DataInput in, long bytesNeeded) {
        if (VIEW_BYTES < 0 || in.getClass() != DataInputDeserializer.class) {
            return null;
        }
        DataInputDeserializer view = (DataInputDeserializer) in;
        byte[] bytes = (byte[]) RawMemory.getObject(view, VIEW_BYTES);
        // Checked against the array too, as the caller reads it unchecked.
        return bytes != null
                        && view.available() >= bytesNeeded
                        && view.getPosition() >= 0
                        && bytes.length - view.getPosition() >= bytesNeeded
                ? bytes
                : null;
    }
}
