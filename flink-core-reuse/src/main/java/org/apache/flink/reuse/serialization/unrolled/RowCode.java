package org.apache.flink.reuse.serialization.unrolled;

import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;

import javax.annotation.Nullable;

import java.io.IOException;
import java.util.LinkedHashMap;

/**
 * The loops of Flink's row serializer, unrolled for one layout. See {@link Layouts}. Rows must be
 * position-based and of the right arity.
 *
 * <p>A row starts with a mask, highest bit first: two bits for its kind, then a set bit for each
 * field that is null.
 */
@Internal
@SuppressWarnings("NonApiType") // Row takes its names as a LinkedHashMap.
public abstract class RowCode {

    /** Null wherever Flink's own loops must do. */
    @Nullable
    public static RowCode of(TypeSerializer<?>[] fields) {
        return Layouts.code(RowCode.class, fields, RowGenerator::generate);
    }

    public abstract Row copy(
            TypeSerializer<?>[] fields, Row from, @Nullable LinkedHashMap<String, Integer> names);

    public abstract void write(TypeSerializer<?>[] fields, Row row, DataOutputView out)
            throws IOException;

    public abstract Row read(
            TypeSerializer<?>[] fields,
            DataInputView in,
            @Nullable LinkedHashMap<String, Integer> names)
            throws IOException;

    public abstract void readInto(TypeSerializer<?>[] fields, DataInputView in, Row target)
            throws IOException;

    /** The kind's part of the mask's first byte. */
    public final int bitsOf(RowKind kind) {
        return (kind.toByteValue() & 1) << 7 | (kind.toByteValue() & 2) << 5;
    }

    public final RowKind kindOf(int firstByte) {
        return RowKind.fromByteValue((byte) ((firstByte >>> 7) | ((firstByte >>> 5) & 2)));
    }
}
