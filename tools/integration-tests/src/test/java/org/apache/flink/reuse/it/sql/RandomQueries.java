package org.apache.flink.reuse.it.sql;

import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.data.utils.JoinedRowData;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.apache.flink.types.Row;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Stacks of random views, each with the same columns, over a source of awkward, reused rows. */
final class RandomQueries {
    private record Column(String name, String type, String... expressions) {}

    private static final List<Column> COLUMNS =
            List.of(
                    new Column(
                            "id",
                            "INT",
                            "id + 1",
                            "r.x",
                            "m[s]",
                            "CHAR_LENGTH(t)",
                            "peek(b)",
                            "bump(b)",
                            "last_byte(b)",
                            "IF(s < t, 1, 2)",
                            "IF(s >= '\uFF5A', 3, 4)"),
                    new Column(
                            "s",
                            "STRING",
                            "t",
                            "UPPER(s)",
                            "s || t",
                            "r.y",
                            "a[1]",
                            "SUBSTR(t, 2)",
                            "CAST(b AS STRING)",
                            "GREATEST(s, t)",
                            "CAST(r AS STRING)"),
                    new Column(
                            "t",
                            "STRING",
                            "s",
                            "LOWER(t)",
                            "TRIM(s)",
                            "COALESCE(a[2], s)",
                            "REVERSE(t)",
                            "'constant'"),
                    new Column(
                            "b",
                            "BYTES",
                            "encode_id(COALESCE(id, 0))",
                            "encode_shared(COALESCE(id, 0))",
                            "CAST(s AS BYTES)"),
                    new Column(
                            "a",
                            "ARRAY<STRING>",
                            "ARRAY[s, t]",
                            "ARRAY_SORT(a)",
                            "MAP_KEYS(m)",
                            "ARRAY_REVERSE(a)"),
                    new Column("n", "ARRAY<INT>", "ARRAY[id, r.x]", "ARRAY_DISTINCT(n)"),
                    new Column(
                            "r",
                            "ROW<x INT, y STRING>",
                            "CAST(ROW(id, s) AS ROW<x INT, y STRING>)"),
                    new Column("m", "MAP<STRING, INT>", "MAP[COALESCE(s, ''), id]"),
                    new Column(
                            "d",
                            "DECIMAL(10, 2)",
                            "CAST(d * 1.5 AS DECIMAL(10, 2))",
                            "ROUND(d, 1)",
                            "IF(id > 2, d, 1)",
                            "-d"),
                    new Column("ts", "TIMESTAMP(3)", "ts - INTERVAL '400' DAY(3)"),
                    new Column("dt", "DATE", "CAST(ts AS DATE)"),
                    new Column("tm", "TIME", "TIME '10:11:12'"));

    private static final List<String> FILTERS =
            List.of(
                    "id <> 2",
                    "s <= t",
                    "t < '\uFF5A'",
                    "digits(s) < 2",
                    "peek(b) <> 7",
                    "s LIKE '%a%' OR d > 0");

    private static final List<String> TEXTS =
            List.of("a/1", " b ", "", "\uFF5A", Sources.EMOJI, "\u00DFa", "lone \uD83D");

    private final Random random;
    private boolean hasRaces;
    private boolean hasUpdates;
    private boolean hasCorrelate;
    private boolean hasRollup;

    private RandomQueries(long seed) {
        this.random = new Random(seed);
    }

    static Query withSeed(long seed) {
        return Query.of("seed " + seed, tables -> new RandomQueries(seed).define(tables, seed))
                .inAnyOrder();
    }

    private void define(Tables tables, long seed) {
        String columns =
                COLUMNS.stream().map(c -> c.name + " " + c.type).collect(Collectors.joining(", "));
        tables.source("v0", columns, out -> emit(new Random(seed), out))
                .function("digits", Nexmark.Digits.class)
                .function("parts", Nexmark.Parts.class)
                .function("peek", FunctionHazards.Peek.class)
                .function("bump", FunctionHazards.Bump.class)
                .function("last_byte", FunctionHazards.LastByte.class)
                .function("encode_id", FunctionHazards.Encode.class)
                .function("encode_shared", FunctionHazards.EncodeShared.class);
        int views = 1 + random.nextInt(4);
        for (int i = 0; i < views; i++) {
            tables.execute("CREATE VIEW v%d AS %s".formatted(i + 1, step("v" + i)));
        }
        List<String> shown = new ArrayList<>(List.of("id"));
        COLUMNS.stream()
                .skip(1)
                .filter(c -> random.nextInt(3) == 0)
                .forEach(c -> shown.add(c.name));
        tables.changelog("SELECT %s FROM v%d".formatted(String.join(", ", shown), views))
                .addSink(tables.<Row>buffering(Row::toString));
    }

    private String step(String from) {
        // Calcite cannot plan grouping sets beside a correlation.
        int kind =
                random.nextInt(hasRollup ? 2 : hasRaces || hasUpdates ? 6 : hasCorrelate ? 8 : 9);
        hasCorrelate |= kind >= 2 && kind <= 4;
        hasRollup |= kind == 8;
        hasRaces |= kind == 5;
        hasUpdates |= kind > 5;
        return switch (kind) {
            case 0 -> "SELECT * FROM %s WHERE %s".formatted(from, pick(FILTERS));
            case 1 -> select(from, "s", "s");
            case 2 -> select(from + ", UNNEST(a) AS u(e)", "t", "e");
            case 3 -> select(from + ", UNNEST(n) AS u(e)", "id", "e");
            case 4 -> select(from + " LEFT JOIN LATERAL TABLE(parts(s)) ON TRUE", "t", "part");
            case 5 -> select(from, "s", "s") + " UNION ALL " + select(from, "t", "t");
            case 6 ->
                    select(
                                    "(SELECT *, ROW_NUMBER() OVER (PARTITION BY dt ORDER BY id) AS p FROM %s)"
                                            .formatted(from),
                                    "s",
                                    "s")
                            + " WHERE p <= 2";
            default ->
                    """
                    SELECT MAX(id) id, MAX(s) s, MIN(t) t, b, a, n, r, MAP['k', MIN(id)] m,
                      MAX(d) d, MAX(ts) ts, dt, tm FROM %s GROUP BY b, a, n, r, %s
                    """
                            .formatted(from, kind == 7 ? "dt, tm" : "ROLLUP(dt, tm)");
        };
    }

    /** Gives one column the expression, and some others a random one. */
    private String select(String from, String column, String expression) {
        List<String> list = new ArrayList<>();
        for (Column each : COLUMNS) {
            String value = random.nextInt(4) == 0 ? pick(List.of(each.expressions)) : each.name;
            list.add((each.name.equals(column) ? expression : value) + " AS " + each.name);
        }
        return "SELECT %s FROM %s".formatted(String.join(", ", list), from);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Each record is generic, binary or joined, and is overwritten after the call. */
    private static void emit(Random random, Consumer<RowData> out) {
        ClassLoader loader = LogicalType.class.getClassLoader();
        LogicalType[] types =
                COLUMNS.stream()
                        .map(column -> LogicalTypeParser.parse(column.type, loader))
                        .toArray(LogicalType[]::new);
        RowDataSerializer binary = new RowDataSerializer(types);
        GenericRowData row = new GenericRowData(types.length);
        List<byte[]> memory = new ArrayList<>();
        Integer[] numbers = new Integer[2];
        for (int id = 0; id < 30; id++) {
            StringData first = text(random, memory);
            numbers[0] = id % 3;
            numbers[1] = id % 2 == 0 ? null : id;
            byte[] bytes = {(byte) (id % 4)};
            memory.add(bytes);
            Nexmark.fill(
                    row,
                    id,
                    first,
                    id % 5 == 0 ? first : text(random, memory),
                    bytes,
                    new GenericArrayData(new Object[] {first, text(random, memory)}),
                    new GenericArrayData(numbers),
                    GenericRowData.of(id, text(random, memory)),
                    new GenericMapData(new HashMap<>(Map.of(StringData.fromString("a/1"), id))),
                    DecimalData.fromBigDecimal(BigDecimal.valueOf(id * 37 - 300, 2), 10, 2),
                    TimestampData.fromEpochMillis(random.nextInt() * 1000L + id),
                    id % 3 - 1,
                    1000 * id);
            out.accept(
                    switch (random.nextInt(4)) {
                        case 0 -> binary.toBinaryRow(row);
                        case 1 -> new JoinedRowData(binary.toBinaryRow(row), new GenericRowData(0));
                        default -> row;
                    });
            memory.forEach(each -> Arrays.fill(each, (byte) '#'));
            memory.clear();
        }
    }

    /** Null, decoded, or in the middle of some bytes. */
    private static StringData text(Random random, List<byte[]> memory) {
        String text = TEXTS.get(random.nextInt(TEXTS.size()));
        byte[] bytes = ("--" + text).getBytes(StandardCharsets.UTF_8);
        memory.add(bytes);
        return switch (random.nextInt(7)) {
            case 0 -> null;
            case 1, 2, 3 -> StringData.fromString(text);
            default -> StringData.fromBytes(bytes, 2, bytes.length - 2);
        };
    }
}
