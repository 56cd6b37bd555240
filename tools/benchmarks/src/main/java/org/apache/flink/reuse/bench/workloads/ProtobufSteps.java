package org.apache.flink.reuse.bench.workloads;

import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.reuse.bench.proto.OrderProtos.ProtoItem;
import org.apache.flink.reuse.bench.proto.OrderProtos.ProtoOrder;
import org.apache.flink.reuse.bench.records.Sample;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.Collector;

import com.twitter.chill.protobuf.ProtobufSerializer;

/** Protobuf messages, through Kryo and Chill as Flink's manual has it. */
final class ProtobufSteps implements Steps<ProtoOrder> {
    private final int itemCount;

    ProtobufSteps(int itemCount) {
        this.itemCount = itemCount;
    }

    @Override
    public SingleOutputStreamOperator<ProtoOrder> makeRecords(DataStream<Long> ids) {
        ids.getExecutionConfig()
                .getSerializerConfig()
                .registerTypeWithKryoSerializer(ProtoOrder.class, ProtobufSerializer.class);
        int count = itemCount;
        return ids.map(id -> order(id, count), Types.GENERIC(ProtoOrder.class));
    }

    @Override
    public DataStream<ProtoOrder> firstTwo(DataStream<ProtoOrder> records) {
        return records.map(
                        order ->
                                order.toBuilder()
                                        .setCents(order.getCents() * order.getQuantity())
                                        .build(),
                        records.getType())
                .filter(order -> order.getQuantity() > 0);
    }

    @Override
    public DataStream<ProtoOrder> nextSix(DataStream<ProtoOrder> records) {
        TypeInformation<ProtoOrder> type = records.getType();
        return records.map(
                        order -> order.toBuilder().setCents(order.getCents() * 19 / 20).build(),
                        type)
                .flatMap(
                        (ProtoOrder order, Collector<ProtoOrder> out) -> {
                            if (order.getQuantity() < 60) {
                                out.collect(order);
                            }
                        },
                        type)
                .map(
                        order -> order.toBuilder().setCents(order.getCents() * 119 / 100).build(),
                        type)
                .filter(order -> order.getCents() > 200)
                .map(
                        order ->
                                order.toBuilder()
                                        .setQuantity(Math.min(order.getQuantity(), 50))
                                        .build(),
                        type)
                .map(
                        order ->
                                order.toBuilder()
                                        .setStatus(
                                                order.getCents() > 500_000 ? "review" : "accepted")
                                        .build(),
                        type);
    }

    @Override
    public KeyedStream<ProtoOrder, Integer> keyBy(DataStream<ProtoOrder> records) {
        return records.keyBy(ProtoOrder::getAccount, Types.INT);
    }

    @Override
    public ChecksumSink<ProtoOrder> sink() {
        return new Sink();
    }

    private static ProtoOrder order(long id, int itemCount) {
        ProtoOrder.Builder order =
                ProtoOrder.newBuilder()
                        .setId(id)
                        .setAccount(Sample.account(id))
                        .setQuantity(Sample.quantity(id))
                        .setCents(Sample.cents(id))
                        .setProduct(Sample.product(id))
                        .setStatus("received");
        for (int i = 0; i < itemCount; i++) {
            order.addItems(
                    ProtoItem.newBuilder()
                            .setSku(Sample.sku(id + i))
                            .setQuantity(i)
                            .setCents(Sample.cents(id + i)));
        }
        return order.build();
    }

    private static final class Sink extends ChecksumSink<ProtoOrder> {
        private static final long serialVersionUID = 1L;

        @Override
        public void invoke(ProtoOrder order, Context context) {
            long digest = order.getId() * 31 + order.getCents() + order.getQuantity();
            for (ProtoItem item : order.getItemsList()) {
                digest += item.getCents();
            }
            checksum.add(digest + order.getStatus().length());
        }
    }
}
