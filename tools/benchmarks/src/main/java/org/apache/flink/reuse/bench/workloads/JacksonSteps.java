package org.apache.flink.reuse.bench.workloads;

import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.reuse.bench.records.Sample;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.Collector;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** Jackson trees, through Kryo. */
final class JacksonSteps implements Steps<ObjectNode> {
    private final int itemCount;

    JacksonSteps(int itemCount) {
        this.itemCount = itemCount;
    }

    @Override
    public SingleOutputStreamOperator<ObjectNode> makeRecords(DataStream<Long> ids) {
        int count = itemCount;
        return ids.map(id -> order(id, count), Types.GENERIC(ObjectNode.class));
    }

    @Override
    public DataStream<ObjectNode> firstTwo(DataStream<ObjectNode> records) {
        return records.map(
                        order ->
                                order.put(
                                        "cents",
                                        order.get("cents").asLong()
                                                * order.get("quantity").asInt()),
                        records.getType())
                .filter(order -> order.get("quantity").asInt() > 0);
    }

    @Override
    public DataStream<ObjectNode> nextSix(DataStream<ObjectNode> records) {
        TypeInformation<ObjectNode> type = records.getType();
        return records.map(order -> order.put("cents", order.get("cents").asLong() * 19 / 20), type)
                .flatMap(
                        (ObjectNode order, Collector<ObjectNode> out) -> {
                            if (order.get("quantity").asInt() < 60) {
                                out.collect(order);
                            }
                        },
                        type)
                .map(order -> order.put("cents", order.get("cents").asLong() * 119 / 100), type)
                .filter(order -> order.get("cents").asLong() > 200)
                .map(
                        order -> order.put("quantity", Math.min(order.get("quantity").asInt(), 50)),
                        type)
                .map(
                        order ->
                                order.put(
                                        "status",
                                        order.get("cents").asLong() > 500_000
                                                ? "review"
                                                : "accepted"),
                        type);
    }

    @Override
    public KeyedStream<ObjectNode, Integer> keyBy(DataStream<ObjectNode> records) {
        return records.keyBy(order -> order.get("account").asInt(), Types.INT);
    }

    @Override
    public ChecksumSink<ObjectNode> sink() {
        return new Sink();
    }

    private static ObjectNode order(long id, int itemCount) {
        ObjectNode order =
                JsonNodeFactory.instance
                        .objectNode()
                        .put("id", id)
                        .put("account", Sample.account(id))
                        .put("quantity", Sample.quantity(id))
                        .put("cents", Sample.cents(id))
                        .put("product", Sample.product(id))
                        .put("status", "received");
        ArrayNode items = order.putArray("items");
        for (int i = 0; i < itemCount; i++) {
            items.addObject()
                    .put("sku", Sample.sku(id + i))
                    .put("quantity", i)
                    .put("cents", Sample.cents(id + i));
        }
        return order;
    }

    private static final class Sink extends ChecksumSink<ObjectNode> {
        private static final long serialVersionUID = 1L;

        @Override
        public void invoke(ObjectNode order, Context context) {
            long digest =
                    order.get("id").asLong() * 31
                            + order.get("cents").asLong()
                            + order.get("quantity").asInt();
            for (JsonNode item : order.get("items")) {
                digest += item.get("cents").asLong();
            }
            checksum.add(digest + order.get("status").asText().length());
        }
    }
}
