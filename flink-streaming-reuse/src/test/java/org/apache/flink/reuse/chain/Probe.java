package org.apache.flink.reuse.chain;

import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.typeutils.ValueTypeInfo;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.types.CopyableValue;

import java.io.IOException;

/** A mutable record that knows how many serializer copies lie between it and its original. */
public final class Probe implements CopyableValue<Probe> {
    static final TypeInformation<Probe> TYPE = new ValueTypeInfo<>(Probe.class);
    private static final long serialVersionUID = 1L;

    long id;
    int copies;

    static Probe of(long id) {
        Probe probe = new Probe();
        probe.id = id;
        return probe;
    }

    @Override
    public void copyTo(Probe target) {
        target.id = id;
        target.copies = copies + 1;
    }

    @Override
    public Probe copy() {
        Probe copy = new Probe();
        copyTo(copy);
        return copy;
    }

    @Override
    public int getBinaryLength() {
        return Long.BYTES;
    }

    @Override
    public void copy(DataInputView source, DataOutputView target) throws IOException {
        target.write(source, Long.BYTES);
    }

    @Override
    public void write(DataOutputView out) throws IOException {
        out.writeLong(id);
    }

    @Override
    public void read(DataInputView in) throws IOException {
        id = in.readLong();
        copies = 0;
    }
}
