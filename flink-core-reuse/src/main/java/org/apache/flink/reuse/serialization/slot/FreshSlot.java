package org.apache.flink.reuse.serialization.slot;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;

import java.io.IOException;

/** Keeps a serializer from ever being offered an object to read into. */
@SuppressWarnings("serial")
final class FreshSlot<T> extends Slot<T> {

    FreshSlot(TypeSerializer<T> serializer) {
        super(serializer);
    }

    @Override
    public T deserialize(DataInputView in) throws IOException {
        return serializer.deserialize(in);
    }
}
