package org.apache.flink.reuse.bench.workloads;

import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.formats.avro.typeutils.AvroTypeInfo;
import org.apache.flink.reuse.bench.avro.AvroItem;
import org.apache.flink.reuse.bench.avro.AvroOrder;
import org.apache.flink.reuse.bench.records.Sample;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.Collector;

import java.util.ArrayList;
import java.util.List;

/** Avro specific records. */
final class AvroSteps implements Steps<AvroOrder> {
    private final int itemCount;

    AvroSteps(int itemCount) {
        this.itemCount = itemCount;
    }

    @Override
    public SingleOutputStreamOperator<AvroOrder> makeRecords(DataStream<Long> ids) {
        int count = itemCount;
        return ids.map(id -> order(id, count), new AvroTypeInfo<>(AvroOrder.class));
    }

    @Override
    public DataStream<AvroOrder> firstTwo(DataStream<AvroOrder> records) {
        return records.map(
                        order -> {
                            order.setCents(order.getCents() * order.getQuantity());
                            return order;
                        },
                        records.getType())
                .filter(order -> order.getQuantity() > 0);
    }

    @Override
    public DataStream<AvroOrder> nextSix(DataStream<AvroOrder> records) {
        TypeInformation<AvroOrder> type = records.getType();
        return records.map(
                        order -> {
                            order.setCents(order.getCents() - order.getCents() / 20);
                            return order;
                        },
                        type)
                .flatMap(
                        (AvroOrder order, Collector<AvroOrder> out) -> {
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
    public KeyedStream<AvroOrder, Integer> keyBy(DataStream<AvroOrder> records) {
        return records.keyBy(AvroOrder::getAccount, Types.INT);
    }

    @Override
    public ChecksumSink<AvroOrder> sink() {
        return new Sink();
    }

    private static AvroOrder order(long id, int itemCount) {
        List<AvroItem> items = new ArrayList<>(itemCount);
        for (int i = 0; i < itemCount; i++) {
            items.add(new AvroItem(Sample.sku(id + i), i, Sample.cents(id + i)));
        }
        return new AvroOrder(
                id,
                Sample.account(id),
                Sample.quantity(id),
                Sample.cents(id),
                Sample.product(id),
                "received",
                items);
    }

    private static final class Sink extends ChecksumSink<AvroOrder> {
        private static final long serialVersionUID = 1L;

        @Override
        public void invoke(AvroOrder order, Context context) {
            long digest = order.getId() * 31 + order.getCents() + order.getQuantity();
            for (AvroItem item : order.getItems()) {
                digest += item.getCents();
            }
            checksum.add(digest + order.getStatus().length());
        }
    }
}
