package org.apache.flink.reuse.connectors.jobs;

import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.jdbc.JdbcConnectionOptions;
import org.apache.flink.connector.jdbc.JdbcExactlyOnceOptions;
import org.apache.flink.connector.jdbc.JdbcExecutionOptions;
import org.apache.flink.connector.jdbc.JdbcSink;
import org.apache.flink.connector.jdbc.JdbcStatementBuilder;
import org.apache.flink.connector.jdbc.datasource.connections.SimpleJdbcConnectionProvider;
import org.apache.flink.connector.jdbc.datasource.statements.SimpleJdbcQueryStatement;
import org.apache.flink.reuse.connectors.rig.Case;
import org.apache.flink.reuse.connectors.rig.Pipeline;
import org.apache.flink.reuse.connectors.rig.Reading;
import org.apache.flink.streaming.api.datastream.DataStream;

import org.h2.jdbcx.JdbcDataSource;

import javax.sql.XADataSource;

import static org.apache.flink.reuse.connectors.rig.Case.Kind.HAZARD_IN_ANY_MODE;
import static org.apache.flink.reuse.connectors.rig.Case.Kind.ORDINARY;

/** Pipelines that write running totals to a database, through each of the connector's APIs. */
public final class JdbcJobs {
    private static final String INSERT = "insert into readings values (?, ?)";
    private static final JdbcExecutionOptions BATCHES =
            JdbcExecutionOptions.builder().withBatchSize(5).withMaxRetries(0).build();

    private JdbcJobs() {}

    @Case(ORDINARY)
    public static void freshToFunction(Pipeline pipeline) {
        toFunction(pipeline, freshTotals(pipeline));
    }

    @Case(ORDINARY)
    public static void freshToSink(Pipeline pipeline) {
        toSink(pipeline, freshTotals(pipeline));
    }

    /** Under FULL_REUSE it would be the network input that reuses the record. */
    @Case(ORDINARY)
    public static void overTheNetwork(Pipeline pipeline) {
        toSink(pipeline, freshTotals(pipeline).rebalance());
    }

    @Case(HAZARD_IN_ANY_MODE)
    public static void reusedToFunction(Pipeline pipeline) {
        toFunction(pipeline, Steps.runningTotal(pipeline));
    }

    @Case(HAZARD_IN_ANY_MODE)
    public static void reusedToSink(Pipeline pipeline) {
        toSink(pipeline, Steps.runningTotal(pipeline).filter(total -> total.value > 0));
    }

    @Case(HAZARD_IN_ANY_MODE)
    public static void stateToSink(Pipeline pipeline) {
        toSink(pipeline, Steps.reducedTotal(pipeline));
    }

    @Case(HAZARD_IN_ANY_MODE)
    public static void reusedToDeprecatedSink(Pipeline pipeline) {
        Steps.runningTotal(pipeline)
                .sinkTo(
                        new org.apache.flink.connector.jdbc.sink.JdbcSink<>(
                                DeliveryGuarantee.AT_LEAST_ONCE,
                                new SimpleJdbcConnectionProvider(connection(pipeline)),
                                BATCHES,
                                JdbcExactlyOnceOptions.defaults(),
                                new SimpleJdbcQueryStatement<>(INSERT, statement(pipeline))));
    }

    @Case(HAZARD_IN_ANY_MODE)
    public static void reusedToExactlyOnceFunction(Pipeline pipeline) {
        String url = pipeline.system();
        // Only a checkpoint commits, and the job takes one when it ends.
        pipeline.env().enableCheckpointing(200);
        Steps.runningTotal(pipeline)
                .addSink(
                        JdbcSink.exactlyOnceSink(
                                INSERT,
                                statement(pipeline),
                                BATCHES,
                                JdbcExactlyOnceOptions.builder()
                                        .withTransactionPerConnection(true)
                                        .withRecoveredAndRollback(false)
                                        .build(),
                                () -> dataSource(url)));
    }

    private static DataStream<Reading> freshTotals(Pipeline pipeline) {
        return Steps.numbers(pipeline).map(n -> Reading.of("total", n, n * (n + 1) / 2));
    }

    private static void toFunction(Pipeline pipeline, DataStream<Reading> totals) {
        totals.addSink(JdbcSink.sink(INSERT, statement(pipeline), BATCHES, connection(pipeline)));
    }

    private static void toSink(Pipeline pipeline, DataStream<Reading> totals) {
        totals.sinkTo(
                JdbcSink.<Reading>builder()
                        .withQueryStatement(INSERT, statement(pipeline))
                        .withExecutionOptions(BATCHES)
                        .buildAtLeastOnce(connection(pipeline)));
    }

    private static JdbcStatementBuilder<Reading> statement(Pipeline pipeline) {
        String id = pipeline.id();
        return (statement, reading) -> {
            statement.setString(1, id);
            statement.setString(2, reading.toString());
        };
    }

    private static JdbcConnectionOptions connection(Pipeline pipeline) {
        return new JdbcConnectionOptions.JdbcConnectionOptionsBuilder()
                .withUrl(pipeline.system())
                .build();
    }

    private static XADataSource dataSource(String url) {
        JdbcDataSource source = new JdbcDataSource();
        source.setURL(url);
        return source;
    }
}
