package org.apache.flink.reuse.serialization.unrolled;

import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.tuple.Tuple;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

import javax.annotation.Nullable;

import java.io.IOException;

/**
 * The loops of Flink's tuple serializer, unrolled for one layout, and for tuples of exactly that
 * class. See {@link Layouts}.
 */
@Internal
public abstract class TupleCode {

    /** Null for a subclass of a tuple, and wherever Flink's own loops must do. */
    @Nullable
    public static TupleCode of(Class<?> tupleClass, TypeSerializer<?>[] fields) {
        boolean plain =
                fields.length > 0
                        && fields.length <= Tuple.MAX_ARITY
                        && tupleClass == Tuple.getTupleClass(fields.length);
        return plain ? Layouts.code(TupleCode.class, fields, TupleGenerator::generate) : null;
    }

    public abstract Tuple copy(TypeSerializer<?>[] fields, Tuple from);

    public abstract void write(TypeSerializer<?>[] fields, Tuple tuple, DataOutputView out)
            throws IOException;

    public abstract Tuple read(TypeSerializer<?>[] fields, DataInputView in) throws IOException;

    public abstract void readInto(TypeSerializer<?>[] fields, DataInputView in, Tuple target)
            throws IOException;
}
