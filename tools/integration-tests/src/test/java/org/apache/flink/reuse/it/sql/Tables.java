package org.apache.flink.reuse.it.sql;

import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.SinkFunction;
import org.apache.flink.streaming.api.functions.source.SourceFunction;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamStatementSet;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.catalog.GenericInMemoryCatalog;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.DynamicTableSink.SinkRuntimeProvider;
import org.apache.flink.table.connector.sink.SinkFunctionProvider;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.SourceFunctionProvider;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.factories.Factory;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.types.Row;
import org.apache.flink.util.function.SerializableFunction;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** The table environment of one {@link Query}, with connectors that the query supplies. */
@SuppressWarnings("deprecation")
final class Tables {
    /** The body of a source. */
    interface Rows extends Serializable {
        void emit(Consumer<RowData> out);
    }

    final StreamExecutionEnvironment env;
    final StreamTableEnvironment sql;

    private final String query;
    private final Map<String, Rows> sources = new HashMap<>();
    private final Map<String, SinkRuntimeProvider> sinks = new HashMap<>();
    private int outputs;

    Tables(StreamExecutionEnvironment env, String query) {
        this.env = env;
        this.query = query;
        this.sql = StreamTableEnvironment.create(env);
        sql.registerCatalog(
                "test",
                new GenericInMemoryCatalog("test") {
                    @Override
                    public Optional<Factory> getFactory() {
                        return Optional.of(new Connectors());
                    }
                });
        sql.useCatalog("test");
    }

    Tables set(String key, String value) {
        sql.getConfig().set(key, value);
        return this;
    }

    /** Batches end by their size alone. */
    Tables miniBatches() {
        return set("table.exec.mini-batch.enabled", "true")
                .set("table.exec.mini-batch.allow-latency", "10000 d")
                .set("table.exec.mini-batch.size", "7");
    }

    Tables function(String name, Class<? extends UserDefinedFunction> function) {
        sql.createTemporaryFunction(name, function);
        return this;
    }

    Tables execute(String statement) {
        sql.executeSql(statement);
        return this;
    }

    Tables source(String name, String columns, Rows rows) {
        sources.put(name, rows);
        return create(name, columns);
    }

    Tables sink(String name, String columns, SinkRuntimeProvider provider) {
        sinks.put(name, provider);
        return create(name, columns);
    }

    Tables sink(String name, String columns, SinkFunction<RowData> function) {
        return sink(name, columns, SinkFunctionProvider.of(function));
    }

    private Tables create(String name, String columns) {
        return execute("CREATE TABLE %s (%s) WITH ('connector' = 'test')".formatted(name, columns));
    }

    /** Plans the statements together, so that they share their sources. */
    void insert(String... statements) {
        StreamStatementSet set = sql.createStatementSet();
        for (String statement : statements) {
            set.addInsertSql("INSERT INTO " + statement);
        }
        set.attachAsDataStream();
    }

    DataStream<Row> changelog(String select) {
        return sql.toChangelogStream(sql.sqlQuery(select));
    }

    void select(String select) {
        report(changelog(select));
    }

    Tables view(String name, Table table) {
        sql.createTemporaryView(name, table);
        return this;
    }

    <T> void report(DataStream<T> records) {
        records.addSink(reporting(Object::toString)).name("Report");
    }

    <T> SinkFunction<T> reporting(SerializableFunction<T, Object> line) {
        return new Report<>(query + "#" + outputs++, line, false);
    }

    <T> SinkFunction<T> buffering(SerializableFunction<T, Object> line) {
        return new Report<>(query + "#" + outputs++, line, true);
    }

    private final class Connectors implements DynamicTableSourceFactory, DynamicTableSinkFactory {
        @Override
        public DynamicTableSource createDynamicTableSource(Context context) {
            return new Source(sources.get(context.getObjectIdentifier().getObjectName()));
        }

        @Override
        public DynamicTableSink createDynamicTableSink(Context context) {
            return new Sink(sinks.get(context.getObjectIdentifier().getObjectName()));
        }

        @Override
        public String factoryIdentifier() {
            return "test";
        }

        @Override
        public Set<ConfigOption<?>> requiredOptions() {
            return Set.of();
        }

        @Override
        public Set<ConfigOption<?>> optionalOptions() {
            return Set.of();
        }
    }

    private record Source(Rows rows) implements ScanTableSource, SourceFunction<RowData> {
        @Override
        public ChangelogMode getChangelogMode() {
            return ChangelogMode.insertOnly();
        }

        @Override
        public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
            return SourceFunctionProvider.of(this, true);
        }

        @Override
        public void run(SourceContext<RowData> context) {
            rows.emit(context::collect);
        }

        @Override
        public void cancel() {}

        @Override
        public DynamicTableSource copy() {
            return this;
        }

        @Override
        public String asSummaryString() {
            return "source";
        }
    }

    private record Sink(SinkRuntimeProvider provider) implements DynamicTableSink {
        @Override
        public ChangelogMode getChangelogMode(ChangelogMode requested) {
            return requested;
        }

        @Override
        public SinkRuntimeProvider getSinkRuntimeProvider(Context context) {
            return provider;
        }

        @Override
        public DynamicTableSink copy() {
            return this;
        }

        @Override
        public String asSummaryString() {
            return "sink";
        }
    }
}
