package org.apache.flink.reuse.it.sql;

import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamSink;
import org.apache.flink.streaming.api.functions.sink.SinkFunction;
import org.apache.flink.table.connector.ProviderContext;
import org.apache.flink.table.connector.sink.DataStreamSinkProvider;
import org.apache.flink.table.data.BoxedWrapperRowData;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

import static org.apache.flink.reuse.it.sql.Sources.reusing;

/** Queries whose sources or sinks need a chain copy, or a guard that makes one. */
@SuppressWarnings("deprecation")
final class ConnectorHazards {
    private static final GenericRowData PUBLISHED = new GenericRowData(4);
    private static final String SINK = "hands it to Report, which may keep rows";

    private ConnectorHazards() {}

    static List<Query> all() {
        return List.of(
                Query.of(
                                "mini-batch keeps the source's bytes",
                                tables ->
                                        reusing(tables)
                                                .miniBatches()
                                                .select("SELECT ARRAY_AGG(bin) FROM t"))
                        .copying(
                                "runs while MiniBatchAssigner",
                                "LocalGroupAggregate keeps binary columns",
                                "ARRAY<BYTES>",
                                "ARRAY<BYTES>"),
                Query.of("sink buffers", ConnectorHazards::buffers).copying(SINK),
                Query.of("sink buffers behind a filter", ConnectorHazards::buffersFiltered)
                        .copying(SINK),
                Query.of("sink looks at the class", ConnectorHazards::printsRows).copying(SINK),
                Query.of("sink sets the RowKind at a fan-out", ConnectorHazards::setsKind)
                        .copying(SINK, SINK),
                Query.of("sink changes the source's row amid an unnest", ConnectorHazards::renames)
                        .copying("runs while Correlate still needs its input"),
                Query.of("sink decodes a string beside a comparison", ConnectorHazards::decodes)
                        .copying(SINK, SINK),
                Query.of("sink's key selector looks at the class", ConnectorHazards::keysByClass)
                        .copying("passes it on to a key selector"),
                Query.of("source's row has getters with effects", ConnectorHazards::countsReads),
                Query.of("string starts inside its memory", ConnectorHazards::pads)
                        .copying("trims and pads", SINK),
                Query.of("map entry is too precise", ConnectorHazards::roundsMap)
                        .copying("rounds and re-encodes", "to SQL's form and back"),
                Query.of(
                        "decimal has another scale than its column",
                        tables ->
                                tables.source(
                                                "t",
                                                "price DECIMAL(6, 1)",
                                                out -> out.accept(GenericRowData.of(decimal())))
                                        .select("SELECT * FROM t")));
    }

    private static DecimalData decimal() {
        return DecimalData.fromBigDecimal(new BigDecimal("1.255"), 6, 3);
    }

    private static void buffers(Tables tables) {
        reusing(tables)
                .sink("s", "id INT", tables.<RowData>buffering(row -> row.getInt(0)))
                .insert("s SELECT id + 1 FROM t");
    }

    private static void buffersFiltered(Tables tables) {
        reusing(tables)
                .sink(
                        "s",
                        "id INT NOT NULL, name STRING, bin BYTES, numbers ARRAY<INT NOT NULL>",
                        tables.<RowData>buffering(row -> row.getString(1)))
                .insert("s SELECT * FROM t WHERE id > 0");
    }

    private static void printsRows(Tables tables) {
        reusing(tables)
                .sink("s", "id INT", tables.<RowData>reporting(row -> row.getClass().getName()))
                .insert("s SELECT id + 1 FROM t");
    }

    private static void setsKind(Tables tables) {
        reusing(tables)
                .sink("a", "id INT", tables.reporting(ConnectorHazards::retract))
                .sink("b", "id INT", tables.reporting(ConnectorHazards::retract))
                .insert("a SELECT id FROM t", "b SELECT id FROM t");
    }

    private static RowKind retract(RowData row) {
        RowKind kind = row.getRowKind();
        row.setRowKind(RowKind.DELETE);
        return kind;
    }

    private static void renames(Tables tables) {
        Sources.publishing(tables, () -> PUBLISHED)
                .changelog("SELECT name, n FROM t, UNNEST(numbers) AS u(n)")
                .addSink(
                        tables.<Row>reporting(
                                row -> {
                                    PUBLISHED.setField(1, StringData.fromString("renamed"));
                                    return row;
                                }));
    }

    private static void decodes(Tables tables) {
        Sources.emoji(tables)
                .sink("a", "a STRING, b STRING", tables.<RowData>reporting(row -> row.getString(0)))
                .sink("b", "less BOOLEAN", tables.<RowData>reporting(row -> row.getBoolean(0)))
                .insert("a SELECT * FROM t", "b SELECT name < '\uFF5A' FROM t");
    }

    private static void keysByClass(Tables tables) {
        SinkFunction<String> report = tables.reporting(line -> line);
        DataStreamSinkProvider keyed =
                new DataStreamSinkProvider() {
                    @Override
                    public DataStreamSink<?> consumeDataStream(
                            ProviderContext context, DataStream<RowData> rows) {
                        return rows.keyBy(ConnectorHazards::markBoxed)
                                .map(row -> "id " + row.getInt(0))
                                .addSink(report);
                    }
                };
        reusing(tables).sink("s", "id INT NOT NULL", keyed).insert("s SELECT id + 1 FROM t");
    }

    private static Integer markBoxed(RowData row) {
        if (row instanceof BoxedWrapperRowData boxed) {
            boxed.setInt(0, -1);
        }
        return 0;
    }

    private static void countsReads(Tables tables) {
        tables.source("t", "a BYTES, b BYTES", out -> out.accept(new OneBuffer()))
                .select("SELECT a = b FROM t");
    }

    /** A view that decodes every column into the same array. */
    private static final class OneBuffer extends BoxedWrapperRowData {
        private final byte[] buffer = new byte[1];

        OneBuffer() {
            super(2);
        }

        @Override
        public boolean isNullAt(int column) {
            return false;
        }

        @Override
        public byte[] getBinary(int column) {
            buffer[0] = (byte) column;
            return buffer;
        }
    }

    private static void pads(Tables tables) {
        tables.set("table.exec.sink.type-length-enforcer", "TRIM_PAD")
                .source(
                        "t",
                        "name CHAR(3)",
                        out ->
                                out.accept(
                                        GenericRowData.of(
                                                StringData.fromBytes(new byte[] {'x', 'y'}, 1, 1))))
                .sink("s", "name CHAR(3)", tables.<RowData>reporting(row -> row.getString(0)))
                .insert("s SELECT * FROM t");
    }

    private static void roundsMap(Tables tables) {
        tables.source(
                        "t",
                        "times MAP<INT, TIMESTAMP(3)>",
                        out ->
                                out.accept(
                                        GenericRowData.of(
                                                new GenericMapData(
                                                        new HashMap<>(
                                                                Map.of(
                                                                        1,
                                                                        TimestampData
                                                                                .fromEpochMillis(
                                                                                        1, 5)))))))
                .select("SELECT * FROM t");
    }
}
