package org.apache.flink.reuse.dataset;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.runtime.operators.chaining.ChainedDriver;
import org.apache.flink.util.Collector;

import javax.annotation.Nullable;

/** A chained edge that hands its consumer a deep copy of each record. */
final class CopyingCollector<T> implements Collector<T> {
    private final ChainedDriver<T, ?> consumer;
    private final TypeSerializer<T> serializer;

    CopyingCollector(ChainedDriver<T, ?> consumer, ClassLoader userCode) {
        this.consumer = consumer;
        this.serializer =
                consumer.getTaskConfig().<T>getInputSerializer(0, userCode).getSerializer();
    }

    @Override
    public void collect(@Nullable T record) {
        // Null passes a chained edge in the other modes, and many serializers cannot copy it.
        consumer.collect(record == null ? null : serializer.copy(record));
    }

    @Override
    public void close() {
        consumer.close();
    }
}
