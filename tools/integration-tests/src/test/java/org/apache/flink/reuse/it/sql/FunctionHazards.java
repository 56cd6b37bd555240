package org.apache.flink.reuse.it.sql;

import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.InputGroup;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.types.Row;

import java.util.Arrays;
import java.util.List;

import static org.apache.flink.reuse.it.sql.Sources.reusing;

/** Queries whose functions need a chain copy. */
@SuppressWarnings("serial")
public final class FunctionHazards {
    private static final GenericRowData PUBLISHED = new GenericRowData(4);

    private FunctionHazards() {}

    /** The twins of the hazards, whose functions are proven harmless. */
    static List<Query> harmless() {
        return List.of(
                Query.of(
                        "function reads bytes",
                        tables ->
                                reusing(tables)
                                        .function("f", Checksum.class)
                                        .select("SELECT f(bin), name FROM t")),
                Query.of(
                        "function filters the source's rows",
                        tables ->
                                reusing(tables)
                                        .function("f", Nexmark.Digits.class)
                                        .select("SELECT id FROM t WHERE f(name) < id")));
    }

    static List<Query> all() {
        return List.of(
                Query.of(
                                "writes its bytes in an overload",
                                tables ->
                                        reusing(tables)
                                                .function("f", Overloaded.class)
                                                .select(
                                                        "SELECT f(bin, id) FROM t UNION ALL SELECT f(bin, id + 1) FROM t"))
                        .inAnyOrder()
                        .copying("Overloaded", "Overloaded"),
                Query.of(
                                "writes its bytes beside a sibling",
                                tables ->
                                        reusing(tables)
                                                .function("bump", Bump.class)
                                                .select(
                                                        """
                                                        SELECT bump(bin) FROM t UNION ALL
                                                        SELECT bump(bin) + 100 FROM t
                                                        """))
                        .inAnyOrder()
                        .copying("Bump", "Bump"),
                Query.of(
                                "keeps its bytes",
                                tables ->
                                        reusing(tables)
                                                .function("last_byte", LastByte.class)
                                                .select("SELECT last_byte(bin) FROM t"))
                        .copying("LastByte"),
                Query.of(
                                "returns one buffer to a buffering sink",
                                tables ->
                                        reusing(tables)
                                                .function("encode_id", Encode.class)
                                                .changelog("SELECT encode_id(id) FROM t")
                                                .addSink(tables.<Row>buffering(Row::toString)))
                        .copying("passes on a value of type BYTES"),
                Query.of("overwrites its static buffer further down", FunctionHazards::encodeTwice)
                        .copying("EncodeShared.eval"),
                Query.of(
                                "changes the source's row from a filter",
                                tables ->
                                        Sources.publishing(tables, () -> PUBLISHED)
                                                .function("rename_row", Rename.class)
                                                .select("SELECT name FROM t WHERE rename_row(id)"))
                        .copying("Rename"),
                Query.of(
                                "table function keeps a string's memory",
                                tables ->
                                        reusing(tables)
                                                .function("f", LastName.class)
                                                .select(lateral("name")))
                        .copying("LastName"),
                Query.of(
                                "table function writes its array",
                                tables ->
                                        reusing(tables)
                                                .function("f", Accumulate.class)
                                                .select(lateral("numbers")))
                        .copying("Accumulate"),
                Query.of(
                                "table function emits at the end",
                                tables ->
                                        reusing(tables)
                                                .function("f", Total.class)
                                                .select(lateral("id")))
                        .copying("Total may emit in finish or close"),
                Query.of(
                                "table function decodes a string that is in two columns",
                                tables ->
                                        tables.source(
                                                        "u",
                                                        "id INT",
                                                        out -> out.accept(GenericRowData.of(1)))
                                                .function("f", Length.class)
                                                .function("emoji", Emoji.class)
                                                .select(
                                                        """
                                                SELECT b < '\uFF5A', x FROM
                                                  (SELECT s AS a, s AS b FROM u, LATERAL TABLE(emoji(id)) AS e(s)),
                                                  LATERAL TABLE(f(a)) AS l(x)
                                                """))
                        .copying("Emoji runs while"),
                Query.of("writes a RAW value beside a sibling", FunctionHazards::raw)
                        .inAnyOrder()
                        .copying("", "Count", "RAW", "Count", "RAW"));
    }

    private static String lateral(String argument) {
        return "SELECT id, x FROM t, LATERAL TABLE(f(%s)) AS l(x)".formatted(argument);
    }

    private static void encodeTwice(Tables tables) {
        tables.function("encode_id", EncodeShared.class)
                .source(
                        "t",
                        """
                        id INT, ts TIMESTAMP(3), bin AS encode_id(id), WATERMARK FOR ts AS ts
                        """,
                        out -> out.accept(GenericRowData.of(1, TimestampData.fromEpochMillis(0))))
                .select(
                        "SELECT CAST(bin AS STRING), ts FROM t WHERE encode_id(id + 1) IS NOT NULL");
    }

    private static void raw(Tables tables) {
        var counters =
                tables.env
                        .fromData(1)
                        .map(id -> Row.of(new Counter()))
                        .returns(Types.ROW(Types.GENERIC(Counter.class)));
        tables.view("t", tables.sql.fromDataStream(counters))
                .function("f", Count.class)
                .select(
                        """
                        SELECT x FROM t, LATERAL TABLE(f(f0, 1)) AS l(x) UNION ALL
                        SELECT x FROM t, LATERAL TABLE(f(f0, 2)) AS l(x)
                        """);
    }

    /** Reads its argument, and writes only a buffer of its own. */
    public static final class Checksum extends ScalarFunction {
        private transient int[] sums;

        @Override
        public void open(FunctionContext context) throws Exception {
            super.open(context);
            sums = new int[1];
        }

        public int eval(byte[] bytes) {
            for (byte each : bytes) {
                sums[0] = 31 * sums[0] + each;
            }
            return sums[0];
        }
    }

    /** Only one of its methods writes its argument. */
    public static final class Overloaded extends ScalarFunction {
        public int eval(byte[] bytes, String other) {
            return bytes[0];
        }

        public int eval(byte[] bytes, Integer step) {
            bytes[0] += (byte) (10 * step);
            return bytes[0];
        }
    }

    /** Reads its argument. */
    public static final class Peek extends ScalarFunction {
        public int eval(byte[] bytes) {
            return bytes == null || bytes.length == 0 ? -1 : bytes[0];
        }
    }

    /** Writes its argument. */
    public static final class Bump extends ScalarFunction {
        public int eval(byte[] bytes) {
            return bytes == null || bytes.length == 0 ? -1 : ++bytes[0];
        }
    }

    /** Keeps its argument. */
    public static final class LastByte extends ScalarFunction {
        private byte[] last = {-1};

        public int eval(byte[] bytes) {
            int before = last[0];
            last = bytes == null || bytes.length == 0 ? last : bytes;
            return before;
        }
    }

    /** Reuses its result. */
    public static final class Encode extends ScalarFunction {
        private final byte[] buffer = new byte[1];

        public byte[] eval(Integer id) {
            buffer[0] = id.byteValue();
            return buffer;
        }
    }

    /** Shares its result with its other instances. */
    public static final class EncodeShared extends ScalarFunction {
        private static final byte[] BUFFER = new byte[1];

        public byte[] eval(Integer id) {
            BUFFER[0] = (byte) ('a' + id);
            return BUFFER;
        }
    }

    /** Reaches the row without being handed it. */
    public static final class Rename extends ScalarFunction {
        public boolean eval(Integer id) {
            PUBLISHED.setField(1, StringData.fromString("renamed"));
            return true;
        }
    }

    /** Keeps an argument that points into the source's bytes. */
    public static final class LastName extends TableFunction<String> {
        private transient StringData last;

        public void eval(
                @DataTypeHint(value = "STRING", bridgedTo = StringData.class) StringData s) {
            collect(last == null ? "" : Arrays.toString(last.toBytes()));
            last = s;
        }
    }

    /** Writes an element that the source does not set again. */
    public static final class Accumulate extends TableFunction<Integer> {
        public void eval(int[] numbers) {
            collect(++numbers[1]);
        }
    }

    /** Emits after the last call. */
    public static final class Total extends TableFunction<Integer> {
        private int total;

        public void eval(Integer id) {
            total += id;
        }

        @Override
        public void finish() {
            collect(total);
        }
    }

    /** Emits a string that has not been decoded. */
    @DataTypeHint(value = "STRING", bridgedTo = byte[].class)
    public static final class Emoji extends TableFunction<byte[]> {
        public void eval(Integer id) {
            collect(StringData.fromString(Sources.EMOJI).toBytes());
        }
    }

    /** Harmless, but its argument is decoded for it. */
    public static final class Length extends TableFunction<Integer> {
        public void eval(String text) {
            collect(text.length());
        }
    }

    /** A mutable value of a RAW column. */
    public static final class Counter {
        private int count;
    }

    /** Writes its argument. */
    public static final class Count extends TableFunction<Integer> {
        public void eval(@DataTypeHint(inputGroup = InputGroup.ANY) Object counter, Integer step) {
            ((Counter) counter).count += step;
            collect(((Counter) counter).count);
        }
    }
}
