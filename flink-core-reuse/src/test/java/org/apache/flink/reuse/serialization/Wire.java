package org.apache.flink.reuse.serialization;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.core.memory.DataOutputViewStreamWrapper;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;

/** Values as bytes, by way of either kind of view. */
final class Wire {

    private Wire() {}

    static <T> byte[] bytes(TypeSerializer<T> serializer, List<? extends T> values)
            throws IOException {
        DataOutputSerializer out = new DataOutputSerializer(1);
        for (T value : values) {
            serializer.serialize(value, out);
        }
        return out.getCopyOfBuffer();
    }

    static <T> byte[] streamed(TypeSerializer<T> serializer, List<? extends T> values)
            throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (T value : values) {
            serializer.serialize(value, new DataOutputViewStreamWrapper(bytes));
        }
        return bytes.toByteArray();
    }
}
