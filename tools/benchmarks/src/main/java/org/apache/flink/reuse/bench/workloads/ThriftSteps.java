package org.apache.flink.reuse.bench.workloads;

import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.reuse.bench.records.Sample;
import org.apache.flink.reuse.bench.thrift.ThriftItem;
import org.apache.flink.reuse.bench.thrift.ThriftOrder;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.Collector;

import com.twitter.chill.thrift.TBaseSerializer;

import java.util.ArrayList;
import java.util.List;

/** Thrift structs, through Kryo and Chill as Flink's manual has it. */
final class ThriftSteps implements Steps<ThriftOrder> {
    private final int itemCount;

    ThriftSteps(int itemCount) {
        this.itemCount = itemCount;
    }

    @Override
    public SingleOutputStreamOperator<ThriftOrder> makeRecords(DataStream<Long> ids) {
        ids.getExecutionConfig()
                .getSerializerConfig()
                .addDefaultKryoSerializer(ThriftOrder.class, TBaseSerializer.class);
        int count = itemCount;
        return ids.map(id -> order(id, count), Types.GENERIC(ThriftOrder.class));
    }

    @Override
    public DataStream<ThriftOrder> firstTwo(DataStream<ThriftOrder> records) {
        return records.map(
                        order -> {
                            order.setCents(order.getCents() * order.getQuantity());
                            return order;
                        },
                        records.getType())
                .filter(order -> order.getQuantity() > 0);
    }

    @Override
    public DataStream<ThriftOrder> nextSix(DataStream<ThriftOrder> records) {
        TypeInformation<ThriftOrder> type = records.getType();
        return records.map(
                        order -> {
                            order.setCents(order.getCents() - order.getCents() / 20);
                            return order;
                        },
                        type)
                .flatMap(
                        (ThriftOrder order, Collector<ThriftOrder> out) -> {
                            if (order.getQuantity() < 60) {
                                out.collect(order);
                            }
                        },
                        type)
                .map(
                        order -> {
                            order.setCents(order.getCents() + order.getCents() * 19 / 100);
                            return order;
                        },
                        type)
                .filter(order -> order.getCents() > 200)
                .map(
                        order -> {
                            order.setQuantity(Math.min(order.getQuantity(), 50));
                            return order;
                        },
                        type)
                .map(
                        order -> {
                            order.setStatus(order.getCents() > 500_000 ? "review" : "accepted");
                            return order;
                        },
                        type);
    }

    @Override
    public KeyedStream<ThriftOrder, Integer> keyBy(DataStream<ThriftOrder> records) {
        return records.keyBy(ThriftOrder::getAccount, Types.INT);
    }

    @Override
    public ChecksumSink<ThriftOrder> sink() {
        return new Sink();
    }

    private static ThriftOrder order(long id, int itemCount) {
        List<ThriftItem> items = new ArrayList<>(itemCount);
        for (int i = 0; i < itemCount; i++) {
            items.add(new ThriftItem(Sample.sku(id + i), i, Sample.cents(id + i)));
        }
        return new ThriftOrder(
                id,
                Sample.account(id),
                Sample.quantity(id),
                Sample.cents(id),
                Sample.product(id),
                "received",
                items);
    }

    private static final class Sink extends ChecksumSink<ThriftOrder> {
        private static final long serialVersionUID = 1L;

        @Override
        public void invoke(ThriftOrder order, Context context) {
            long digest = order.getId() * 31 + order.getCents() + order.getQuantity();
            for (ThriftItem item : order.getItems()) {
                digest += item.getCents();
            }
            checksum.add(digest + order.getStatus().length());
        }
    }
}
