package org.apache.flink.reuse.bench.workloads;

import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.api.java.tuple.Tuple7;
import org.apache.flink.reuse.bench.records.Sample;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.Collector;

import java.util.ArrayList;
import java.util.List;

/**
 * Tuples of id, account, quantity, cents, product, status and a detail: a country, or line items.
 */
final class TupleSteps<D>
        implements Steps<Tuple7<Long, Integer, Integer, Long, String, String, D>> {
    private final MapFunction<Long, Tuple7<Long, Integer, Integer, Long, String, String, D>> maker;
    private final TypeInformation<D> detailType;

    private TupleSteps(
            MapFunction<Long, Tuple7<Long, Integer, Integer, Long, String, String, D>> maker,
            TypeInformation<D> detailType) {
        this.maker = maker;
        this.detailType = detailType;
    }

    static TupleSteps<String> small() {
        return new TupleSteps<>(id -> order(id, Sample.country(id)), Types.STRING);
    }

    static TupleSteps<List<Tuple3<String, Integer, Long>>> large() {
        return new TupleSteps<>(
                id -> order(id, items(id)),
                Types.LIST(Types.TUPLE(Types.STRING, Types.INT, Types.LONG)));
    }

    @Override
    public SingleOutputStreamOperator<Tuple7<Long, Integer, Integer, Long, String, String, D>>
            makeRecords(DataStream<Long> ids) {
        return ids.map(
                maker,
                Types.TUPLE(
                        Types.LONG,
                        Types.INT,
                        Types.INT,
                        Types.LONG,
                        Types.STRING,
                        Types.STRING,
                        detailType));
    }

    @Override
    public DataStream<Tuple7<Long, Integer, Integer, Long, String, String, D>> firstTwo(
            DataStream<Tuple7<Long, Integer, Integer, Long, String, String, D>> records) {
        return records.map(
                        order -> {
                            order.f3 = order.f3 * order.f2;
                            return order;
                        },
                        records.getType())
                .filter(order -> order.f2 > 0);
    }

    @Override
    public DataStream<Tuple7<Long, Integer, Integer, Long, String, String, D>> nextSix(
            DataStream<Tuple7<Long, Integer, Integer, Long, String, String, D>> records) {
        TypeInformation<Tuple7<Long, Integer, Integer, Long, String, String, D>> type =
                records.getType();
        return records.map(
                        order -> {
                            order.f3 = order.f3 - order.f3 / 20;
                            return order;
                        },
                        type)
                .flatMap(
                        (Tuple7<Long, Integer, Integer, Long, String, String, D> order,
                                Collector<Tuple7<Long, Integer, Integer, Long, String, String, D>>
                                        out) -> {
                            if (order.f2 < 60) {
                                out.collect(order);
                            }
                        },
                        type)
                .map(
                        order -> {
                            order.f3 = order.f3 + order.f3 * 19 / 100;
                            return order;
                        },
                        type)
                .filter(order -> order.f3 > 200)
                .map(
                        order -> {
                            order.f2 = Math.min(order.f2, 50);
                            return order;
                        },
                        type)
                .map(
                        order -> {
                            order.f5 = order.f3 > 500_000 ? "review" : "accepted";
                            return order;
                        },
                        type);
    }

    @Override
    public KeyedStream<Tuple7<Long, Integer, Integer, Long, String, String, D>, Integer> keyBy(
            DataStream<Tuple7<Long, Integer, Integer, Long, String, String, D>> records) {
        return records.keyBy(order -> order.f1, Types.INT);
    }

    @Override
    public ChecksumSink<Tuple7<Long, Integer, Integer, Long, String, String, D>> sink() {
        return new Sink<>();
    }

    private static <D> Tuple7<Long, Integer, Integer, Long, String, String, D> order(
            long id, D detail) {
        return Tuple7.of(
                id,
                Sample.account(id),
                Sample.quantity(id),
                Sample.cents(id),
                Sample.product(id),
                "received",
                detail);
    }

    private static List<Tuple3<String, Integer, Long>> items(long id) {
        List<Tuple3<String, Integer, Long>> items = new ArrayList<>(Sample.MANY_ITEMS);
        for (int i = 0; i < Sample.MANY_ITEMS; i++) {
            items.add(Tuple3.of(Sample.sku(id + i), i, Sample.cents(id + i)));
        }
        return items;
    }

    private static final class Sink<D>
            extends ChecksumSink<Tuple7<Long, Integer, Integer, Long, String, String, D>> {
        private static final long serialVersionUID = 1L;

        @Override
        public void invoke(
                Tuple7<Long, Integer, Integer, Long, String, String, D> order, Context context) {
            checksum.add(
                    order.f0 * 31 + order.f3 + order.f2 + order.f4.length() + order.f5.length());
        }
    }
}
