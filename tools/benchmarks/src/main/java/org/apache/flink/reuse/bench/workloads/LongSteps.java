package org.apache.flink.reuse.bench.workloads;

import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.Collector;

/** Bare Longs, which have nothing to copy and so show any overhead per record. */
final class LongSteps implements Steps<Long> {

    @Override
    public SingleOutputStreamOperator<Long> makeRecords(DataStream<Long> ids) {
        return ids.map(id -> id * 7919, Types.LONG);
    }

    @Override
    public DataStream<Long> firstTwo(DataStream<Long> records) {
        return records.map(value -> value + 1000, Types.LONG).filter(value -> (value & 63) != 0);
    }

    @Override
    public DataStream<Long> nextSix(DataStream<Long> records) {
        return records.map(value -> value * 3, Types.LONG)
                .flatMap(
                        (Long value, Collector<Long> out) -> {
                            if ((value & 63) != 1) {
                                out.collect(value);
                            }
                        },
                        Types.LONG)
                .map(value -> value ^ (value >>> 7), Types.LONG)
                .filter(value -> value > 200)
                .map(value -> value - 17, Types.LONG)
                .map(value -> value >> 1, Types.LONG);
    }

    @Override
    public KeyedStream<Long, Long> keyBy(DataStream<Long> records) {
        return records.keyBy(value -> value & 1023, Types.LONG);
    }

    @Override
    public ChecksumSink<Long> sink() {
        return new Sink();
    }

    private static final class Sink extends ChecksumSink<Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public void invoke(Long value, Context context) {
            checksum.add(value);
        }
    }
}
