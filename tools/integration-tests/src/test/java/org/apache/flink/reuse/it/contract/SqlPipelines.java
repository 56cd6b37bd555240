package org.apache.flink.reuse.it.contract;

import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.Tumble;
import org.apache.flink.table.functions.TableAggregateFunction;
import org.apache.flink.types.Row;
import org.apache.flink.util.Collector;

import java.util.List;
import java.util.Map;

import static org.apache.flink.table.api.Expressions.$;
import static org.apache.flink.table.api.Expressions.call;
import static org.apache.flink.table.api.Expressions.lit;

/** Queries over the operators of the Table runtime. */
final class SqlPipelines {
    private static final List<String> JOIN_TYPES = List.of("INNER", "LEFT", "RIGHT", "FULL");
    private static final String TUMBLE =
            "TABLE(TUMBLE(TABLE %s, DESCRIPTOR(ts), INTERVAL '6' SECOND))";
    private static final String GROUP_WINDOW = "TUMBLE(ts, INTERVAL '6' SECOND)";

    private SqlPipelines() {}

    static void addTo(Job job) {
        if (job.setup.isBatch()) {
            Sql sql =
                    new Sql(
                            job,
                            Map.of(
                                    "table.optimizer.multiple-input-enabled", "false",
                                    "table.optimizer.agg-phase-strategy", "TWO_PHASE"));
            stateless(sql);
            batchAggregates(sql);
            batchJoins(sql);
            new Sql(job, Map.of("table.optimizer.multiple-input-enabled", "true"))
                    .query(
                            "multiple inputs",
                            "SELECT /*+ BROADCAST(u), BROADCAST(v) */ t.id, u.bin, v.grp FROM t"
                                    + " JOIN u ON t.id = u.amount JOIN u AS v ON t.amount = v.id");
        } else {
            Sql sql = new Sql(job, Map.of("__table.exec.sort.non-temporal.enabled__", "true"));
            stateless(sql);
            updating(sql);
            eventTime(sql);
            miniBatch(
                    new Sql(
                            job,
                            Map.of(
                                    "table.exec.mini-batch.enabled", "true",
                                    "table.exec.mini-batch.allow-latency", "5 s",
                                    "table.exec.mini-batch.size", "7")));
        }
    }

    @SuppressWarnings("deprecation")
    private static void stateless(Sql sql) {
        Job job = sql.job;
        sql.query("calc", "SELECT id + 1, UPPER(grp), grp FROM t WHERE amount > 3");
        sql.query("calc with arrays", "SELECT id, bin, x'01', ARRAY[amount, 1] FROM t");
        sql.query("correlate", "SELECT grp, bin, n FROM t, UNNEST(ARRAY[id, amount]) AS x(n)");
        sql.query("expand", "SELECT grp, id, SUM(amount) FROM t GROUP BY GROUPING SETS (grp, id)");
        sql.query("window function", "SELECT grp, bin, window_end FROM " + TUMBLE.formatted("t"));
        sql.query("sort", "SELECT id, grp, bin FROM t ORDER BY amount, id");
        sql.query("sort with a limit", "SELECT id, grp, bin FROM t ORDER BY amount, id LIMIT 5");
        sql.insert(
                "buffering sink",
                "id BIGINT, grp STRING NOT NULL, ts TIMESTAMP(3)",
                "",
                "SELECT id, grp, ts FROM t");

        sql.create("names", "grp STRING, n BIGINT", "");
        sql.create("other_names", "grp STRING, n BIGINT", "");
        sql.create("blobs", "bin BYTES, n BIGINT", "");
        sql.create("slow", "grp STRING, n BIGINT", "'async' = ''");
        String lookup =
                "SELECT t.id, d.* FROM t JOIN %1$s FOR SYSTEM_TIME AS OF t.pt AS d ON t.%2$s = d.%2$s";
        sql.query("cached lookup", lookup.formatted("names", "grp"));
        sql.query("cached lookup by bytes", lookup.formatted("blobs", "bin") + " AND d.n > 0");
        sql.query("async lookup", lookup.formatted("slow", "grp"));
        sql.create("plain", Connectors.COLUMNS + ", pt AS PROCTIME()", "");
        // Batch jobs are planned with reuse off, and then run with it. A Calc would copy the key.
        job.env.getConfig().setObjectReuseMode(ObjectReuseMode.COPY_PER_OPERATOR);
        sql.query(
                "cached lookup planned without reuse",
                "SELECT id, t.grp, amount, bin, ts, n FROM plain AS t"
                        + " JOIN other_names FOR SYSTEM_TIME AS OF t.pt AS d ON t.grp = d.grp");
        job.env.getConfig().setObjectReuseMode(ObjectReuseMode.DEFAULT);

        job.add(
                "from and to DataStream",
                () ->
                        sql.probe(
                                sql.tables
                                        .fromDataStream(Sources.tuples(job).rebalance())
                                        .where($("f1").isGreater(3))));
        job.add(
                "from and to DataStream, old methods",
                () -> {
                    Table table =
                            sql.tables.fromDataStream(
                                    Sources.tuples(job).rebalance(), $("f2"), $("f1"));
                    job.probe(sql.tables.toAppendStream(table, Row.class));
                });
    }

    private static void updating(Sql sql) {
        sql.query(
                "group aggregate",
                "SELECT grp, SUM(amount), MAX(CAST(id AS STRING)) FROM t GROUP BY grp");
        sql.query("deduplication", firstRows("ts DESC", "= 1"));
        sql.query("top two", firstRows("amount DESC, id", "<= 2"));
        sql.query(
                "join",
                "SELECT t.grp, SUM(t.amount * u.id) FROM t JOIN u ON t.grp = u.grp GROUP BY t.grp");
        sql.query("outer join", join("", "FULL", "id", "amount"));
        sql.query("semi join", "SELECT id, grp, bin FROM t WHERE id IN (SELECT amount * 2 FROM u)");
        sql.create(
                "upserts",
                Connectors.COLUMNS + ", PRIMARY KEY (grp) NOT ENFORCED",
                "'upsert' = ''");
        sql.query("changelog normalize", "SELECT id, grp, bin FROM upserts");
        sql.insert(
                "upsert materializer",
                "total BIGINT, grp STRING, PRIMARY KEY (total) NOT ENFORCED",
                "",
                "SELECT MOD(SUM(amount), 4), grp FROM t GROUP BY grp");
    }

    private static void eventTime(Sql sql) {
        sql.query("sort by time", "SELECT id, grp, bin FROM t ORDER BY ts");
        sql.query("over", over("2 PRECEDING"));
        sql.query(
                "window aggregate",
                "SELECT grp, window_end, SUM(amount) FROM "
                        + TUMBLE.formatted("t")
                        + " GROUP BY grp, window_start, window_end");
        sql.query(
                "group window",
                "SELECT grp, MAX(CAST(id AS STRING)) FROM t GROUP BY grp, " + GROUP_WINDOW);
        sql.query(
                "session function",
                "SELECT id, bin, window_end FROM TABLE(SESSION(TABLE t PARTITION BY grp, DESCRIPTOR(ts), INTERVAL '4' SECOND))");
        sql.job.add(
                "window table aggregate",
                () ->
                        sql.probe(
                                sql.tables
                                        .from("t")
                                        .window(Tumble.over(lit(6).seconds()).on($("ts")).as("w"))
                                        .groupBy($("grp"), $("w"))
                                        .flatAggregate(call(Total.class, $("amount")).as("total"))
                                        .select($("grp"), $("total"))));

        String left = "(SELECT * FROM " + TUMBLE.formatted("t") + ") l";
        String right = "(SELECT * FROM " + TUMBLE.formatted("u") + ") r";
        String sameWindow =
                "l.window_start = r.window_start AND l.window_end = r.window_end AND l.grp = r.grp AND l.amount > r.amount";
        for (String type : JOIN_TYPES) {
            sql.query(
                    type + " window join",
                    "SELECT l.id, l.bin, r.id FROM %s %s JOIN %s ON %s"
                            .formatted(left, type, right, sameWindow));
        }
        sql.query(
                "semi window join",
                "SELECT l.id, l.bin FROM %s WHERE EXISTS (SELECT * FROM %s WHERE %s)"
                        .formatted(left, right, sameWindow));
        sql.query("SQL interval join", intervalJoin());
        sql.create(
                "versions",
                Connectors.COLUMNS
                        + ", WATERMARK FOR ts AS ts - INTERVAL '1' SECOND, PRIMARY KEY (grp) NOT ENFORCED",
                "");
        sql.query(
                "temporal join",
                "SELECT t.id, t.bin, v.amount FROM t JOIN versions FOR SYSTEM_TIME AS OF t.ts AS v ON t.grp = v.grp");
        sql.query(
                "match recognize",
                "SELECT * FROM t MATCH_RECOGNIZE (PARTITION BY grp ORDER BY ts MEASURES a.id AS a_id, b.bin AS b_bin"
                        + " AFTER MATCH SKIP TO NEXT ROW PATTERN (a b) DEFINE b AS b.amount > a.amount)");
    }

    private static void miniBatch(Sql sql) {
        sql.query(
                "mini-batch aggregate",
                "SELECT MOD(id, 2), SUM(amount), MAX(grp) FROM t GROUP BY MOD(id, 2)");
        sql.query(
                "mini-batch ARRAY_AGG of bytes", "SELECT grp, ARRAY_AGG(bin) FROM t GROUP BY grp");
        sql.query(
                "mini-batch ARRAY_AGG of strings",
                "SELECT MOD(id, 2), ARRAY_AGG(grp) FROM t GROUP BY MOD(id, 2)");
        sql.query("mini-batch in event time", intervalJoin());
        for (String type : JOIN_TYPES) {
            sql.query("mini-batch " + type + " join", join("", type, "id", "amount"));
        }
    }

    private static void batchAggregates(Sql sql) {
        sql.query("limit", "SELECT id, grp, bin FROM t LIMIT 5");
        sql.query(
                "rank",
                "SELECT id, bin, n FROM (SELECT *, RANK() OVER (PARTITION BY grp ORDER BY amount) AS n FROM t) WHERE n <= 2");
        sql.query("over", over("UNBOUNDED PRECEDING"));
        sql.query("buffered over", over("2 PRECEDING"));
        sql.query("sort aggregate", "SELECT MOD(id, 2), MAX(grp) FROM t GROUP BY MOD(id, 2)");
        sql.query("aggregate without keys", "SELECT MIN(grp), SUM(amount) FROM t");
        sql.query("ARRAY_AGG of bytes without keys", "SELECT ARRAY_AGG(bin) FROM t");
        sql.query(
                "ARRAY_AGG of strings",
                "SELECT MOD(id, 2), ARRAY_AGG(grp) FROM t GROUP BY MOD(id, 2)");
        sql.query(
                "ARRAY_AGG over strings",
                "SELECT id, ARRAY_AGG(grp) OVER (ORDER BY id ROWS UNBOUNDED PRECEDING) FROM t");
        sql.query("hash window", "SELECT grp, SUM(amount) FROM t GROUP BY grp, " + GROUP_WINDOW);
        sql.query("hash window without keys", "SELECT SUM(amount) FROM t GROUP BY " + GROUP_WINDOW);
        sql.query("sort window", "SELECT amount, MAX(grp) FROM t GROUP BY amount, " + GROUP_WINDOW);
        sql.query("sort window without keys", "SELECT MIN(grp) FROM t GROUP BY " + GROUP_WINDOW);
    }

    /** A key that is one number gets a generated operator, and any other a HashJoinOperator. */
    private static void batchJoins(Sql sql) {
        sql.query("long hash join", join("SHUFFLE_HASH(u)", "INNER", "id", "amount"));
        for (String type : JOIN_TYPES) {
            sql.query(type + " hash join", join("SHUFFLE_HASH(u)", type, "grp", "grp"));
        }
        sql.query("merge join", join("SHUFFLE_MERGE(u)", "INNER", "grp", "grp"));
        sql.query("nested loop join", join("NEST_LOOP(u)", "LEFT", "grp", "grp"));
        String exists = "EXISTS (SELECT * FROM u WHERE t.grp = u.grp AND t.id = u.amount)";
        sql.query("semi hash join", "SELECT id, grp, bin, amount FROM t WHERE " + exists);
        sql.query("anti hash join", "SELECT id, grp, bin, amount FROM t WHERE NOT " + exists);
        sql.query(
                "semi hash join that builds its left side",
                "SELECT id, grp FROM (SELECT * FROM t LIMIT 2000000) t WHERE " + exists);
    }

    private static String join(String hint, String type, String leftKey, String rightKey) {
        return "SELECT %s t.id, t.bin, u.grp, u.id FROM t %s JOIN u ON t.%s = u.%s AND t.amount > u.id"
                .formatted(hint.isEmpty() ? "" : "/*+ " + hint + " */", type, leftKey, rightKey);
    }

    private static String intervalJoin() {
        return "SELECT t.id, t.bin, u.id FROM t JOIN u ON t.grp = u.grp"
                + " AND u.ts BETWEEN t.ts - INTERVAL '4' SECOND AND t.ts + INTERVAL '4' SECOND";
    }

    private static String firstRows(String order, String condition) {
        return "SELECT id, grp, bin FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY grp ORDER BY %s) AS n FROM t) WHERE n %s"
                .formatted(order, condition);
    }

    private static String over(String start) {
        return "SELECT id, bin, SUM(amount) OVER (PARTITION BY grp ORDER BY ts ROWS BETWEEN %s AND CURRENT ROW) FROM t"
                .formatted(start);
    }

    /** A sum, as a table aggregate. */
    public static final class Total extends TableAggregateFunction<Long, long[]> {
        private static final long serialVersionUID = 1L;

        @Override
        public long[] createAccumulator() {
            return new long[1];
        }

        public void accumulate(long[] total, Long amount) {
            total[0] += amount;
        }

        public void emitValue(long[] total, Collector<Long> out) {
            out.collect(total[0]);
        }
    }
}
