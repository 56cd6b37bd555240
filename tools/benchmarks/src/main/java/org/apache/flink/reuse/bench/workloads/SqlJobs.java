package org.apache.flink.reuse.bench.workloads;

import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.Row;

/** Queries over the small Row, from a DataStream and back into one. */
final class SqlJobs {
    private SqlJobs() {}

    static void calc(DataStream<Long> ids) {
        query(
                ids,
                """
                SELECT id, cents * quantity, UPPER(product)
                FROM orders WHERE quantity > 0 AND country <> 'BR'
                """);
    }

    static void aggregate(DataStream<Long> ids) {
        query(ids, "SELECT COUNT(*), SUM(cents), country FROM orders GROUP BY account, country");
    }

    /** Runs a query whose columns are two BIGINTs and a STRING. */
    private static void query(DataStream<Long> ids, String sql) {
        StreamTableEnvironment tables =
                StreamTableEnvironment.create(ids.getExecutionEnvironment());
        DataStream<Row> orders = RowSteps.small().makeRecords(ids).name(Workload.MAKE_RECORDS);
        tables.createTemporaryView(
                "orders",
                tables.fromDataStream(orders)
                        .as("id", "account", "quantity", "cents", "product", "status", "country"));
        tables.toChangelogStream(tables.sqlQuery(sql)).addSink(new Sink());
    }

    private static final class Sink extends ChecksumSink<Row> {
        private static final long serialVersionUID = 1L;

        @Override
        public void invoke(Row row, Context context) {
            long numbers = (long) row.getField(0) * 31 + (long) row.getField(1);
            checksum.add(
                    numbers + ((String) row.getField(2)).charAt(0) + row.getKind().toByteValue());
        }
    }
}
