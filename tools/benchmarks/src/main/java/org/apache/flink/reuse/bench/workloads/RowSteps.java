package org.apache.flink.reuse.bench.workloads;

import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.reuse.bench.records.Sample;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.types.Row;
import org.apache.flink.util.Collector;

/** Rows accessed by position, whose last field is a country, or line items. */
final class RowSteps implements Steps<Row> {
    private static final int ID = 0;
    private static final int ACCOUNT = 1;
    private static final int QUANTITY = 2;
    private static final int CENTS = 3;
    private static final int STATUS = 5;

    private final MapFunction<Long, Row> maker;
    private final TypeInformation<?> detailType;

    private RowSteps(MapFunction<Long, Row> maker, TypeInformation<?> detailType) {
        this.maker = maker;
        this.detailType = detailType;
    }

    static RowSteps small() {
        return new RowSteps(id -> order(id, Sample.country(id)), Types.STRING);
    }

    static RowSteps large() {
        return new RowSteps(
                id -> order(id, items(id)),
                Types.OBJECT_ARRAY(Types.ROW(Types.STRING, Types.INT, Types.LONG)));
    }

    @Override
    public SingleOutputStreamOperator<Row> makeRecords(DataStream<Long> ids) {
        return ids.map(
                maker,
                Types.ROW(
                        Types.LONG,
                        Types.INT,
                        Types.INT,
                        Types.LONG,
                        Types.STRING,
                        Types.STRING,
                        detailType));
    }

    @Override
    public DataStream<Row> firstTwo(DataStream<Row> records) {
        return records.map(
                        order -> {
                            order.setField(
                                    CENTS,
                                    (long) order.getField(CENTS) * (int) order.getField(QUANTITY));
                            return order;
                        },
                        records.getType())
                .filter(order -> (int) order.getField(QUANTITY) > 0);
    }

    @Override
    public DataStream<Row> nextSix(DataStream<Row> records) {
        TypeInformation<Row> type = records.getType();
        return records.map(
                        order -> {
                            order.setField(
                                    CENTS,
                                    (long) order.getField(CENTS)
                                            - (long) order.getField(CENTS) / 20);
                            return order;
                        },
                        type)
                .flatMap(
                        (Row order, Collector<Row> out) -> {
                            if ((int) order.getField(QUANTITY) < 60) {
                                out.collect(order);
                            }
                        },
                        type)
                .map(
                        order -> {
                            order.setField(
                                    CENTS,
                                    (long) order.getField(CENTS)
                                            + (long) order.getField(CENTS) * 19 / 100);
                            return order;
                        },
                        type)
                .filter(order -> (long) order.getField(CENTS) > 200)
                .map(
                        order -> {
                            order.setField(QUANTITY, Math.min((int) order.getField(QUANTITY), 50));
                            return order;
                        },
                        type)
                .map(
                        order -> {
                            order.setField(
                                    STATUS,
                                    (long) order.getField(CENTS) > 500_000 ? "review" : "accepted");
                            return order;
                        },
                        type);
    }

    @Override
    public KeyedStream<Row, Integer> keyBy(DataStream<Row> records) {
        return records.keyBy(order -> (Integer) order.getField(ACCOUNT), Types.INT);
    }

    @Override
    public ChecksumSink<Row> sink() {
        return new Sink();
    }

    private static Row order(long id, Object detail) {
        return Row.of(
                id,
                Sample.account(id),
                Sample.quantity(id),
                Sample.cents(id),
                Sample.product(id),
                "received",
                detail);
    }

    private static Row[] items(long id) {
        Row[] items = new Row[Sample.MANY_ITEMS];
        for (int i = 0; i < items.length; i++) {
            items[i] = Row.of(Sample.sku(id + i), i, Sample.cents(id + i));
        }
        return items;
    }

    private static final class Sink extends ChecksumSink<Row> {
        private static final long serialVersionUID = 1L;

        @Override
        public void invoke(Row order, Context context) {
            checksum.add(
                    (long) order.getField(ID) * 31
                            + (long) order.getField(CENTS)
                            + (int) order.getField(QUANTITY)
                            + ((String) order.getField(STATUS)).length());
        }
    }
}
