package org.apache.flink.reuse.it.sql;

import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.columnar.ColumnarArrayData;
import org.apache.flink.table.data.columnar.vector.heap.HeapIntVector;
import org.apache.flink.types.Row;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;

import static org.apache.flink.reuse.it.sql.Sources.reusing;

/** Queries that come from a DataStream or go to one. */
@SuppressWarnings("serial")
public final class Bridges {
    private static final String PRICE = "DECIMAL(10, 2)";

    private Bridges() {}

    static List<Query> queries() {
        return List.of(
                Query.of("rows in and out", Bridges::rows),
                Query.of("beans in and out", tables -> beans(tables, Item.class)),
                Query.of("records out", tables -> beans(tables, ItemRecord.class)),
                Query.of("columnar array is an Object[] until its second copy", Bridges::columnar)
                        .copying("passes on a value of type ARRAY<INT>"),
                Query.of("tuples out", Bridges::tuples),
                Query.of("into a black hole", Bridges::blackHole),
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
                Query.of("setter changes its value", tables -> beans(tables, Doubling.class))
                        .copying("the setter of Doubling.id"),
                Query.of(
                                "record's constructor changes its value",
                                tables -> beans(tables, Marking.class))
                        .copying("the constructor of Marking"),
                Query.of("getter changes a reused bean", Bridges::countingGetter)
                        .copying("Counting.getReads does more than return a field"),
                Query.of(
                                "constructor counts",
                                tables ->
                                        tables.report(
                                                tables.sql.toDataStream(
                                                        reusing(tables)
                                                                .sql
                                                                .sqlQuery("SELECT id + 1 FROM t"),
                                                        Numbered.class)))
                        .copying("Numbered.<init>"));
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

    private static void beans(Tables tables, Class<?> target) {
        Item reused = new Item();
        DataStream<Item> items =
                tables.env
                        .fromSequence(1, 5)
                        .map(
                                id -> {
                                    reused.setId(id);
                                    reused.setName("item " + id);
                                    reused.price = BigDecimal.valueOf(id, 1);
                                    return reused;
                                });
        Table table =
                tables.view("items", tables.sql.fromDataStream(items))
                        .sql
                        .sqlQuery("SELECT id + 1 AS id, name, price FROM items");
        tables.report(tables.sql.toDataStream(table, target));
    }

    private static void tuples(Tables tables) {
        tables.report(
                tables.sql.toDataStream(
                        tables.sql.fromDataStream(orders(tables)),
                        DataTypes.of(Types.TUPLE(Types.LONG, Types.STRING))));
    }

    private static void columnar(Tables tables) {
        tables.source(
                        "t",
                        "numbers ARRAY<INT>",
                        out ->
                                out.accept(
                                        GenericRowData.of(
                                                new ColumnarArrayData(new HeapIntVector(2), 0, 2))))
                .changelog("SELECT * FROM t")
                .addSink(tables.<Row>reporting(row -> row.getField(0).getClass() + " " + row))
                .name("Report");
    }

    private static void countingGetter(Tables tables) {
        Counting reused = new Counting();
        DataStream<Counting> same = tables.env.fromSequence(1, 3).map(id -> reused);
        tables.view("t", tables.sql.fromDataStream(same)).select("SELECT * FROM t");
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

    /** A bean that does nothing but hold its values. */
    public static class Item implements Serializable {
        private Long id;
        private String name;

        @DataTypeHint(PRICE)
        public BigDecimal price;

        public Long getId() {
            return id;
        }

        public void setId(Long id) {
            this.id = id;
        }

        public String getName() {
            return name;
        }

        public void setName(String name) {
            this.name = name;
        }

        @Override
        public String toString() {
            return id + " " + name + " " + price;
        }
    }

    /** The same as a record. */
    public record ItemRecord(Long id, String name, @DataTypeHint(PRICE) BigDecimal price) {}

    /** Its constructor would be applied twice by a copy. */
    public record Marking(Long id, String name, @DataTypeHint(PRICE) BigDecimal price) {
        public Marking {
            name += "!";
        }
    }

    /** Its setter would be applied twice by a copy. */
    public static final class Doubling {
        private Long id;
        public String name;

        @DataTypeHint(PRICE)
        public BigDecimal price;

        public Long getId() {
            return id;
        }

        public void setId(Long id) {
            this.id = 2 * id;
        }

        @Override
        public String toString() {
            return id + " " + name;
        }
    }

    /** Reading it changes it. */
    public static final class Counting implements Serializable {
        private int reads;

        public int getReads() {
            return reads++;
        }

        public void setReads(int reads) {
            this.reads = reads;
        }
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
