package org.apache.flink.reuse.it.contract;

import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;

import java.util.Map;

/** Adds SQL pipelines to a job. The tables {@code t} and {@code u} have the same rows. */
final class Sql {
    final Job job;
    final StreamTableEnvironment tables;

    private int sinks;

    /** The settings apply to every query of this instance. */
    Sql(Job job, Map<String, String> settings) {
        this.job = job;
        var builder =
                EnvironmentSettings.newInstance()
                        .withConfiguration(Configuration.fromMap(settings));
        this.tables =
                StreamTableEnvironment.create(
                        job.env,
                        (job.setup.isBatch() ? builder.inBatchMode() : builder.inStreamingMode())
                                .build());
        tables.registerCatalog("connectors", new Connectors());
        tables.useCatalog("connectors");
        String timed =
                Connectors.COLUMNS
                        + ", pt AS PROCTIME(), WATERMARK FOR ts AS ts - INTERVAL '1' SECOND";
        create("t", timed, "");
        create("u", timed, "");
    }

    void create(String name, String columns, String options) {
        tables.executeSql(
                "CREATE TABLE %s (%s) WITH ('connector' = 'contract'%s)"
                        .formatted(name, columns, options.isEmpty() ? "" : ", " + options));
    }

    void query(String name, String query) {
        job.add(name, () -> probe(tables.sqlQuery(query)));
    }

    void probe(Table table) {
        job.probe(tables.toChangelogStream(table));
    }

    /** Writes to a connector that buffers its rows. */
    void insert(String name, String columns, String options, String query) {
        job.add(
                name,
                () -> {
                    String sink = "sink" + sinks++;
                    create(sink, columns, "'output' = '" + job.newOutput() + "'" + options);
                    tables.createStatementSet()
                            .addInsertSql("INSERT INTO " + sink + " " + query)
                            .attachAsDataStream();
                });
    }
}
