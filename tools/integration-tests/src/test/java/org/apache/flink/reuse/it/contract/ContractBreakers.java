package org.apache.flink.reuse.it.contract;

import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.functions.ScalarFunction;

import java.util.List;
import java.util.Map;

/** The wrong examples of DEFAULT's rules in docs/contracts.md. */
final class ContractBreakers {
    static final List<String> NAMES =
            List.of(
                    "keeps what it emits",
                    "changes a record that fans out",
                    "UDF changes its argument",
                    "sink buffers RowData");

    private ContractBreakers() {}

    static void addTo(Job job) {
        job.add(NAMES.get(0), () -> job.probe(Sources.ordered(job).map(new RunningTotal())));
        job.add(
                NAMES.get(1),
                () -> {
                    DataStream<Item> items = Sources.ordered(job);
                    job.watch(items);
                    job.probe(items);
                });
        Sql sql = new Sql(job, Map.of());
        sql.tables.createTemporarySystemFunction("MASK", Mask.class);
        sql.query(
                NAMES.get(2),
                "SELECT id, MASK(bin) FROM t UNION ALL SELECT id, MASK(MASK(bin)) FROM t");
        sql.insert(
                NAMES.get(3),
                "id BIGINT, grp STRING",
                ", 'never-copies' = ''",
                "SELECT id, grp FROM t");
    }

    private static final class RunningTotal implements MapFunction<Item, Item> {
        private static final long serialVersionUID = 1L;
        private transient Item total;

        @Override
        public Item map(Item item) {
            total = total == null ? item : total.add(item.amount);
            return total;
        }
    }

    /** Writes to its argument. */
    public static final class Mask extends ScalarFunction {
        private static final long serialVersionUID = 1L;

        public byte[] eval(byte[] bytes) {
            bytes[0]++;
            return bytes;
        }
    }
}
