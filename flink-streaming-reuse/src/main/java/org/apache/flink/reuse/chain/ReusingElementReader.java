package org.apache.flink.reuse.chain;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.reuse.serialization.ReusingReader;
import org.apache.flink.runtime.plugable.DeserializationDelegate;
import org.apache.flink.streaming.runtime.streamrecord.StreamElement;
import org.apache.flink.streaming.runtime.streamrecord.StreamElementSerializer;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

import java.io.IOException;

/**
 * Reads a network input's records into one value and one envelope. The value is the reader's own,
 * never the envelope's: a map operator leaves its result in the envelope.
 */
public final class ReusingElementReader<T> implements DeserializationDelegate<StreamElement> {
    private final StreamElementSerializer<T> elements;
    private final ReusingReader<T> values;

    private StreamRecord<T> envelope = new StreamRecord<>(null);
    private int readsLeft;
    private StreamElement element = envelope;

    public ReusingElementReader(TypeSerializer<T> serializer) {
        this.elements = new StreamElementSerializer<>(serializer);
        this.values = ReusingReader.of(serializer);
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void read(DataInputView in) throws IOException {
        if (--readsLeft < 0) {
            envelope = new StreamRecord<>(null);
            readsLeft = ReusingReader.RECORDS_PER_TARGET - 1;
        }
        StreamElement read = elements.deserialize(envelope, values, in);
        // This object is old, so even a store that changes nothing would pay G1's write barrier.
        if (read != element) {
            element = read;
        }
    }

    @Override
    public StreamElement getInstance() {
        return element;
    }

    @Override
    public void setInstance(StreamElement instance) {
        element = instance;
    }

    @Override
    public void write(DataOutputView out) {
        throw new UnsupportedOperationException("A network input only reads.");
    }
}
