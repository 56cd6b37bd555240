package org.apache.flink.reuse.it.sql;

import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.types.Row;

import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/** Queries of the kinds in the Nexmark benchmark, over one stream of people, auctions and bids. */
public final class Nexmark {
    private static final String EVENTS =
            """
            kind INT,
            person ROW<id BIGINT, name STRING, state STRING, at_ TIMESTAMP(3)>,
            auction ROW<id BIGINT, seller BIGINT, category INT, tags ARRAY<STRING>, at_ TIMESTAMP(3)>,
            bid ROW<auction BIGINT, bidder BIGINT, price BIGINT, url STRING, at_ TIMESTAMP(3)>,
            ts AS CASE kind WHEN 0 THEN person.at_ WHEN 1 THEN auction.at_ ELSE bid.at_ END,
            WATERMARK FOR ts AS ts - INTERVAL '1' SECOND
            """;

    private static final String BID_WINDOWS =
            "TABLE(TUMBLE(TABLE bid, DESCRIPTOR(ts), INTERVAL '10' SECOND))";

    private Nexmark() {}

    static List<Query> queries() {
        return List.of(
                select("pass through", "SELECT * FROM bid"),
                select("currency", "SELECT auction, bidder, 0.908 * price, ts FROM bid"),
                select("selection", "SELECT auction, price FROM bid WHERE MOD(auction, 3) = 0"),
                select(
                        "strings",
                        """
                        SELECT SPLIT_INDEX(url, '/', 1), REGEXP_EXTRACT(url, '(\\d+)', 1),
                          'a "quoted" // in1.setRowKind(' || UPPER(url), DATE_FORMAT(ts, 'HH:mm:ss')
                        FROM bid WHERE url LIKE '%/1%'
                        """),
                select(
                        "scalar function",
                        "SELECT digits(url), price FROM bid WHERE digits(url) < price"),
                select("unnest", "SELECT id, tag FROM auction, UNNEST(tags) AS t(tag)"),
                select(
                        "table function",
                        """
                        SELECT price, part, size
                        FROM bid LEFT JOIN LATERAL TABLE(parts(url)) ON TRUE
                        """),
                select(
                                "union",
                                """
                                SELECT id, name FROM person UNION ALL
                                SELECT bidder, url FROM bid WHERE price > 500
                                """)
                        .inAnyOrder(),
                select("last bid", top(1, "bidder", "ts DESC")),
                select("first bid", top(1, "auction", "ts")),
                select("top bids", top(3, "auction", "price DESC")),
                select(
                        "statistics",
                        """
                        SELECT auction, COUNT(DISTINCT bidder), MAX(url), AVG(price)
                        FROM bid GROUP BY auction
                        """),
                select(
                        "rollup",
                        "SELECT url, bidder, SUM(price) FROM bid GROUP BY ROLLUP(url, bidder)"),
                select(
                        "tumbling window",
                        """
                        SELECT window_start, MAX(price), MIN(url) FROM %s
                        GROUP BY window_start, window_end
                        """
                                .formatted(BID_WINDOWS)),
                select(
                                "hopping window",
                                """
                                SELECT auction, window_end, COUNT(*)
                                FROM TABLE(HOP(TABLE bid, DESCRIPTOR(ts),
                                  INTERVAL '5' SECOND, INTERVAL '10' SECOND))
                                GROUP BY auction, window_start, window_end
                                """)
                        .inAnyOrder(),
                select(
                        "session window",
                        """
                        SELECT bidder, COUNT(*), SESSION_END(ts, INTERVAL '3' SECOND) FROM bid
                        GROUP BY bidder, SESSION(ts, INTERVAL '3' SECOND)
                        """),
                select("window columns", "SELECT url, window_end FROM " + BID_WINDOWS),
                select(
                        "moving average",
                        """
                        SELECT url, AVG(price) OVER (PARTITION BY bidder ORDER BY ts
                          ROWS BETWEEN 3 PRECEDING AND CURRENT ROW) FROM bid
                        """),
                select(
                                "local items",
                                """
                                SELECT name, state, a.id FROM auction a JOIN person p ON seller = p.id
                                WHERE category < 3 AND state <> 'OR'
                                """)
                        .inAnyOrder(),
                select(
                                "interval join",
                                """
                                SELECT a.id, url, price FROM auction a, bid b WHERE a.id = b.auction
                                  AND b.ts BETWEEN a.ts AND a.ts + INTERVAL '20' SECOND
                                """)
                        .inAnyOrder(),
                select(
                                "window join",
                                """
                                SELECT name, price FROM %s b
                                JOIN TABLE(TUMBLE(TABLE person, DESCRIPTOR(ts), INTERVAL '10' SECOND)) p
                                ON bidder = id AND b.window_start = p.window_start
                                  AND b.window_end = p.window_end
                                """
                                        .formatted(BID_WINDOWS))
                        .inAnyOrder(),
                query(
                                "mini-batch aggregate",
                                tables ->
                                        tables.miniBatches()
                                                .select(
                                                        """
                                                        SELECT url, SUM(price) FROM bid GROUP BY url
                                                        """))
                        .copying("Calc -> LocalGroupAggregate: copied"),
                query(
                        "mini-batch deduplication",
                        tables -> tables.miniBatches().select(top(1, "bidder", "ts DESC"))),
                query("several sinks", Nexmark::severalSinks)
                        .copying("-> Sink: cheap: copied: Sink: cheap hands it to Report"));
    }

    private static String top(int rows, String key, String order) {
        return """
               SELECT auction, bidder, price, url FROM (
                 SELECT *, ROW_NUMBER() OVER (PARTITION BY %s ORDER BY %s) AS place FROM bid)
               WHERE place <= %d
               """
                .formatted(key, order, rows);
    }

    private static void severalSinks(Tables tables) {
        tables.execute("CREATE TEMPORARY TABLE shown (url STRING) WITH ('connector' = 'print')")
                .sink("cheap", "url STRING", tables.<RowData>reporting(row -> row.getString(0)))
                .insert(
                        "shown SELECT name FROM person WHERE id < 0",
                        "cheap SELECT url FROM bid WHERE price < 200");
    }

    private static Query select(String name, String select) {
        return query(name, tables -> tables.select(select));
    }

    private static Query query(String name, Consumer<Tables> definition) {
        return Query.of(
                name,
                tables -> {
                    tables.source("events", EVENTS, Nexmark::events)
                            .function("digits", Digits.class)
                            .function("parts", Parts.class)
                            .execute(view("person", 0, "person.id, person.name, person.state"))
                            .execute(view("auction", 1, "auction.id, seller, category, tags"))
                            .execute(view("bid", 2, "bid.auction, bidder, price, url"));
                    definition.accept(tables);
                });
    }

    private static String view(String name, int kind, String columns) {
        return "CREATE VIEW %s AS SELECT %s, ts FROM events WHERE kind = %d"
                .formatted(
                        name, columns.replaceAll(", (\\w+)(?![\\w.])", ", " + name + ".$1"), kind);
    }

    /** Reuses every row, array and byte, so that a copy too few shows. */
    private static void events(Consumer<RowData> out) {
        Random random = new Random(1);
        byte[] text = {'w', '/', 0, '/', 0};
        GenericRowData event = new GenericRowData(4);
        GenericRowData person = new GenericRowData(4);
        GenericRowData auction = new GenericRowData(5);
        GenericRowData bid = new GenericRowData(5);
        StringData[] tags = new StringData[2];
        for (int i = 0; i < 200; i++) {
            text[2] = (byte) ('0' + random.nextInt(3));
            text[4] = (byte) ('a' + random.nextInt(3));
            StringData string = StringData.fromBytes(text);
            TimestampData time = TimestampData.fromEpochMillis(300L * i);
            long id = random.nextInt(6);
            long other = random.nextInt(6);
            tags[0] = StringData.fromBytes(text, 2, 1);
            tags[1] = i % 4 == 0 ? null : string;
            fill(person, id, string, StringData.fromString(i % 2 == 0 ? "OR" : "ID"), time);
            fill(auction, id, other, i % 7, new GenericArrayData(tags), time);
            fill(bid, id, other, (long) random.nextInt(1000), i % 11 == 0 ? null : string, time);
            int kind = Math.min(i % 5, 2);
            fill(
                    event,
                    kind,
                    kind == 0 ? person : null,
                    kind == 1 ? auction : null,
                    kind == 2 ? bid : null);
            out.accept(event);
        }
    }

    static GenericRowData fill(GenericRowData row, Object... values) {
        for (int i = 0; i < values.length; i++) {
            row.setField(i, values[i]);
        }
        return row;
    }

    /** Counts the digits of a text. */
    public static final class Digits extends ScalarFunction {
        private static final long serialVersionUID = 1L;

        public long eval(String text) {
            return text == null ? 0 : text.replaceAll("\\D", "").length();
        }
    }

    /** Splits a path, into one reused row. */
    @FunctionHint(output = @DataTypeHint("ROW<part STRING, size INT>"))
    public static final class Parts extends TableFunction<Row> {
        private static final long serialVersionUID = 1L;

        private final Row row = new Row(2);

        public void eval(String path) {
            for (String part : path == null ? new String[0] : path.split("/", -1)) {
                row.setField(0, part);
                row.setField(1, part.length());
                collect(row);
            }
        }
    }
}
