package org.apache.flink.reuse.bench.workloads;

import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.reuse.bench.records.Order;
import org.apache.flink.reuse.bench.workloads.OrderFunctions.AboveMinimum;
import org.apache.flink.reuse.bench.workloads.OrderFunctions.Accept;
import org.apache.flink.reuse.bench.workloads.OrderFunctions.Discount;
import org.apache.flink.reuse.bench.workloads.OrderFunctions.InStock;
import org.apache.flink.reuse.bench.workloads.OrderFunctions.NotEmpty;
import org.apache.flink.reuse.bench.workloads.OrderFunctions.Price;
import org.apache.flink.reuse.bench.workloads.OrderFunctions.Score;
import org.apache.flink.reuse.bench.workloads.OrderFunctions.Tax;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;

/** POJOs with public fields: {@link Order} and its subclasses. */
final class OrderSteps<T extends Order> implements Steps<T> {
    private final Class<T> recordClass;
    private final MapFunction<Long, T> maker;

    OrderSteps(Class<T> recordClass, MapFunction<Long, T> maker) {
        this.recordClass = recordClass;
        this.maker = maker;
    }

    @Override
    public SingleOutputStreamOperator<T> makeRecords(DataStream<Long> ids) {
        return ids.map(maker, Types.POJO(recordClass));
    }

    @Override
    public DataStream<T> firstTwo(DataStream<T> records) {
        return records.map(new Price<>(), records.getType()).filter(new NotEmpty<>());
    }

    @Override
    public DataStream<T> nextSix(DataStream<T> records) {
        TypeInformation<T> type = records.getType();
        return records.map(new Discount<>(), type)
                .flatMap(new InStock<>(), type)
                .map(new Tax<>(), type)
                .filter(new AboveMinimum<>())
                .map(new Score<>(), type)
                .map(new Accept<>(), type);
    }

    @Override
    public KeyedStream<T, Integer> keyBy(DataStream<T> records) {
        return records.keyBy(order -> order.account, Types.INT);
    }

    @Override
    public ChecksumSink<T> sink() {
        return new Sink<>();
    }

    private static final class Sink<T extends Order> extends ChecksumSink<T> {
        private static final long serialVersionUID = 1L;

        @Override
        public void invoke(T order, Context context) {
            checksum.add(OrderFunctions.digest(order));
        }
    }
}
