package org.apache.flink.reuse.dataset;

import org.apache.flink.api.common.typeutils.TypeSerializer;

import javax.annotation.Nullable;

/**
 * Stands in for a record that a reusing join or cross hands to its function many times. Each call
 * gets the record's true value, whatever the function or a chained consumer did to the last one.
 */
public final class RepeatedInput<T> {
    @Nullable private T standIn;

    /** Returns a copy that is valid until the next call. */
    public T copyOf(T record, TypeSerializer<T> serializer) {
        standIn = standIn == null ? serializer.copy(record) : serializer.copy(record, standIn);
        return standIn;
    }
}
