package org.apache.flink.reuse.serialization;

import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.reuse.serialization.slot.Slots;

import javax.annotation.Nullable;

import java.io.IOException;
import java.util.function.Supplier;

/**
 * Reads records into the objects it returned before. Each record equals a fresh read's, and is
 * valid until the next one is read. Not thread-safe.
 *
 * <p>{@link TypeSerializer#deserialize(Object, DataInputView)} writes into whatever it finds in the
 * previous record. This reader writes only into objects that it made itself, so its caller may have
 * changed that record in any way.
 */
@Internal
public final class ReusingReader<T> {

    /**
     * Targets that live long are promoted, and then every reference stored in them pays G1's write
     * barrier, which costs more than allocation. Renewal also lets go of an outsized record.
     */
    public static final int RECORDS_PER_TARGET = 1024;

    @Nullable private final Supplier<TypeSerializer<T>> slots;
    private TypeSerializer<T> current;
    private int recordsLeft;

    private ReusingReader(TypeSerializer<T> serializer) {
        this.slots = Slots.plan(serializer);
        this.current = serializer;
    }

    /** A reader that uses the serializer itself, not a duplicate. */
    public static <T> ReusingReader<T> of(TypeSerializer<T> serializer) {
        return new ReusingReader<>(serializer);
    }

    /**
     * False if every record is new: immutable types, Kryo, and serializers that are not Flink's.
     */
    public boolean reuses() {
        return slots != null;
    }

    public T read(DataInputView in) throws IOException {
        if (slots != null && --recordsLeft < 0) {
            current = slots.get();
            recordsLeft = RECORDS_PER_TARGET - 1;
        }
        return current.deserialize(in);
    }
}
