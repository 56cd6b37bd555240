package org.apache.flink.reuse.serialization.slot;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

import java.io.IOException;

/**
 * One place in a record, which owns the object that it reads into and ignores any it is offered.
 *
 * <p>A slot is a serializer so that it can stand in for a field's serializer inside Flink's own
 * composite ones, which then need not be written again. It is never stored or shipped.
 */
@SuppressWarnings("serial")
abstract class Slot<T> extends TypeSerializer<T> {

    final TypeSerializer<T> serializer;

    Slot(TypeSerializer<T> serializer) {
        this.serializer = serializer;
    }

    @Override
    public final T deserialize(T offered, DataInputView in) throws IOException {
        return deserialize(in);
    }

    @Override
    public final boolean isImmutableType() {
        return false;
    }

    @Override
    public final T createInstance() {
        return serializer.createInstance();
    }

    @Override
    public final int getLength() {
        return serializer.getLength();
    }

    @Override
    public final boolean equals(Object other) {
        return this == other;
    }

    @Override
    public final int hashCode() {
        return System.identityHashCode(this);
    }

    @Override
    public final TypeSerializer<T> duplicate() {
        throw onlyReads();
    }

    @Override
    public final T copy(T from) {
        throw onlyReads();
    }

    @Override
    public final T copy(T from, T reuse) {
        throw onlyReads();
    }

    @Override
    public final void copy(DataInputView source, DataOutputView target) {
        throw onlyReads();
    }

    @Override
    public final void serialize(T record, DataOutputView target) {
        throw onlyReads();
    }

    @Override
    public final TypeSerializerSnapshot<T> snapshotConfiguration() {
        throw onlyReads();
    }

    private static UnsupportedOperationException onlyReads() {
        return new UnsupportedOperationException("A slot only reads records.");
    }
}
