package org.apache.flink.reuse.it.sql;

import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.Schema;
import org.apache.flink.types.Row;

import java.util.List;

import static org.apache.flink.reuse.it.sql.Sources.reusing;

/** Queries that come from a DataStream or go to one. */
public final class Bridges {
    private Bridges() {}

    static List<Query> queries() {
        return List.of(
                Query.of("rows in and out", Bridges::rows),
                Query.of("into a black hole", Bridges::blackHole).copying("a later branch"),
                Query.of("event time from a DataStream", Bridges::eventTime));
    }

    static List<Query> hazards() {
        return List.of(
                Query.of(
                                "DataStream buffers the source's bytes",
                                tables ->
                                        reusing(tables)
                                                .changelog("SELECT id, bin FROM t")
                                                .addSink(tables.<Row>buffering(Row::toString)))
                        .copying("passes on a value of type BYTES"),
                Query.of("first DataStream branch changes the row", Bridges::fansOut)
                        .copying("a later branch"),
                Query.of("DataStream reuses its bytes", Bridges::reusesBytes)
                        .copying("", "passes on a value of type BYTES"),
                Query.of(
                                "constructor counts",
                                tables ->
                                        tables.report(
                                                tables.sql.toDataStream(
                                                        reusing(tables)
                                                                .sql
                                                                .sqlQuery("SELECT id + 1 FROM t"),
                                                        Numbered.class)))
                        .copying("the constructor of Numbered"));
    }

    private static DataStream<Row> orders(Tables tables) {
        return tables.env
                .fromSequence(1, 20)
                .map(id -> Row.of(id, "item " + id % 3))
                .returns(Types.ROW_NAMED(new String[] {"id", "item"}, Types.LONG, Types.STRING));
    }

    private static void rows(Tables tables) {
        tables.view("orders", tables.sql.fromDataStream(orders(tables)))
                .select("SELECT id * 2, UPPER(item) FROM orders WHERE item <> 'item 1'");
    }

    private static void blackHole(Tables tables) {
        tables.view("orders", tables.sql.fromDataStream(orders(tables)))
                .execute("CREATE TEMPORARY TABLE hole (id BIGINT) WITH ('connector' = 'blackhole')")
                .insert("hole SELECT id + 1 FROM orders");
        tables.select("SELECT item FROM orders");
    }

    private static void eventTime(Tables tables) {
        var timed =
                orders(tables)
                        .assignTimestampsAndWatermarks(
                                WatermarkStrategy.<Row>forMonotonousTimestamps()
                                        .withTimestampAssigner(
                                                (row, previous) -> 1000 * (Long) row.getField(0)));
        Schema schema =
                Schema.newBuilder()
                        .columnByMetadata("rowtime", "TIMESTAMP_LTZ(3)")
                        .watermark("rowtime", "SOURCE_WATERMARK()")
                        .build();
        tables.view("orders", tables.sql.fromDataStream(timed, schema))
                .select("SELECT item, rowtime FROM orders WHERE id > 3");
    }

    private static void fansOut(Tables tables) {
        DataStream<Row> rows = reusing(tables).changelog("SELECT id + 1 FROM t");
        for (int branch = 0; branch < 2; branch++) {
            rows.addSink(
                    tables.<Row>reporting(
                            row -> {
                                row.setField(0, (Integer) row.getField(0) * 2);
                                return row;
                            }));
        }
    }

    private static void reusesBytes(Tables tables) {
        byte[] buffer = new byte[1];
        DataStream<Row> rows =
                tables.env
                        .fromSequence(1, 3)
                        .map(
                                id -> {
                                    buffer[0] = id.byteValue();
                                    return Row.of(id, buffer);
                                })
                        .returns(Types.ROW(Types.LONG, Types.PRIMITIVE_ARRAY(Types.BYTE)));
        tables.view("t", tables.sql.fromDataStream(rows))
                .changelog("SELECT f1 FROM t")
                .addSink(tables.<Row>buffering(Row::toString));
    }

    /** Shows how many of its kind have been made. */
    public static final class Numbered {
        private static int made;

        public Integer id;
        private final transient int number = made++;

        @Override
        public String toString() {
            return id + " is number " + number;
        }
    }
}
