package org.apache.flink.reuse.bench.workloads;

import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;

/**
 * The pieces of a job over one type of record. Each type has functions of its own, with direct
 * access to fields, because the JIT and AUTO must see what they would see in a user's job.
 */
interface Steps<T> {
    /** Makes a fresh record of each number. */
    SingleOutputStreamOperator<T> makeRecords(DataStream<Long> ids);

    /** A map and a filter. */
    DataStream<T> firstTwo(DataStream<T> records);

    /** The six operators that follow in a chain of eight. */
    DataStream<T> nextSix(DataStream<T> records);

    KeyedStream<T, ?> keyBy(DataStream<T> records);

    ChecksumSink<T> sink();
}
