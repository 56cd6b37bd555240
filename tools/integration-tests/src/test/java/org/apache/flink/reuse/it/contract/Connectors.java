package org.apache.flink.reuse.it.contract;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.streaming.api.functions.sink.RichSinkFunction;
import org.apache.flink.table.catalog.GenericInMemoryCatalog;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.SinkFunctionProvider;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.LookupTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.SourceFunctionProvider;
import org.apache.flink.table.connector.source.lookup.AsyncLookupFunctionProvider;
import org.apache.flink.table.connector.source.lookup.PartialCachingLookupProvider;
import org.apache.flink.table.connector.source.lookup.cache.DefaultLookupCache;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.factories.Factory;
import org.apache.flink.table.functions.AsyncLookupFunction;
import org.apache.flink.table.functions.LookupFunction;
import org.apache.flink.table.runtime.typeutils.InternalSerializers;
import org.apache.flink.table.types.logical.RowType;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** A catalog whose tables reuse and keep rows as far as the contract for RowData lets them. */
@SuppressWarnings("deprecation")
final class Connectors extends GenericInMemoryCatalog {
    /** The columns of a source. */
    static final String COLUMNS =
            "id BIGINT, grp STRING, amount BIGINT, bin BYTES, ts TIMESTAMP(3)";

    Connectors() {
        super("connectors");
    }

    @Override
    public Optional<Factory> getFactory() {
        return Optional.of(new Tables());
    }

    private static final class Tables
            implements DynamicTableSourceFactory, DynamicTableSinkFactory {
        @Override
        public DynamicTableSource createDynamicTableSource(Context context) {
            Map<String, String> options = context.getCatalogTable().getOptions();
            return new Source(
                    context.getObjectIdentifier().getObjectName(),
                    options.containsKey("async"),
                    options.containsKey("upsert"));
        }

        @Override
        public DynamicTableSink createDynamicTableSink(Context context) {
            Map<String, String> options = context.getCatalogTable().getOptions();
            return new Sink(
                    options.get("output"),
                    !options.containsKey("never-copies"),
                    (RowType) context.getPhysicalRowDataType().getLogicalType());
        }

        @Override
        public String factoryIdentifier() {
            return "contract";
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

    private record Source(String table, boolean async, boolean upsert)
            implements ScanTableSource, LookupTableSource {
        @Override
        public ChangelogMode getChangelogMode() {
            return upsert ? ChangelogMode.upsert() : ChangelogMode.insertOnly();
        }

        @Override
        public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
            return SourceFunctionProvider.of(new OneRow(), true);
        }

        @Override
        public LookupRuntimeProvider getLookupRuntimeProvider(LookupContext context) {
            return async
                    ? AsyncLookupFunctionProvider.of(new AsyncEcho())
                    : PartialCachingLookupProvider.of(
                            new Echo(table),
                            DefaultLookupCache.newBuilder().maximumSize(100).build());
        }

        @Override
        public DynamicTableSource copy() {
            return this;
        }

        @Override
        public String asSummaryString() {
            return "source";
        }
    }

    /** Emits one row object, whose string and binary column point to two buffers in turn. */
    private static final class OneRow
            implements org.apache.flink.streaming.api.functions.source.SourceFunction<RowData> {
        private static final long serialVersionUID = 1L;

        @Override
        public void run(SourceContext<RowData> context) {
            GenericRowData row = new GenericRowData(5);
            byte[][] groups = {{'g', 0}, {'g', 0}};
            byte[][] binaries = new byte[2][1];
            for (long id = 0; id < 24; id++) {
                byte[] group = groups[(int) id % 2];
                byte[] binary = binaries[(int) id % 2];
                group[1] = (byte) ('0' + id % 3);
                binary[0] = (byte) (id % 5);
                row.setField(0, id);
                row.setField(1, StringData.fromBytes(group));
                row.setField(2, id * 17 % 23);
                row.setField(3, binary);
                row.setField(4, TimestampData.fromEpochMillis(1000 * id));
                context.collect(row);
            }
        }

        @Override
        public void cancel() {}
    }

    /** Answers a key of one column with the key and the number of lookups that missed the cache. */
    public static final class Echo extends LookupFunction {
        private static final long serialVersionUID = 1L;

        /** Functions that serialize alike share one cache in a JVM, and would race to fill it. */
        @SuppressWarnings("unused")
        private final String table;

        private long misses;

        Echo(String table) {
            this.table = table;
        }

        @Override
        public Collection<RowData> lookup(RowData key) {
            return List.of(GenericRowData.of(((GenericRowData) key).getField(0), ++misses));
        }
    }

    public static final class AsyncEcho extends AsyncLookupFunction {
        private static final long serialVersionUID = 1L;

        @Override
        public CompletableFuture<Collection<RowData>> asyncLookup(RowData key) {
            return CompletableFuture.supplyAsync(
                    () -> List.of(GenericRowData.of(((GenericRowData) key).getField(0), 1L)));
        }
    }

    private record Sink(String output, boolean copies, RowType type) implements DynamicTableSink {
        @Override
        public ChangelogMode getChangelogMode(ChangelogMode requested) {
            return ChangelogMode.upsert();
        }

        @Override
        public SinkRuntimeProvider getSinkRuntimeProvider(Context context) {
            return SinkFunctionProvider.of(new Buffering(output, copies, type));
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

    /** Keeps its rows until the end. Its first two columns are a BIGINT and a STRING. */
    private static final class Buffering extends RichSinkFunction<RowData> {
        private static final long serialVersionUID = 1L;
        private final String output;
        private final boolean copies;
        private final TypeSerializer<RowData> serializer;
        private final ArrayList<RowData> rows = new ArrayList<>();

        Buffering(String output, boolean copies, RowType type) {
            this.output = output;
            this.copies = copies;
            this.serializer = InternalSerializers.create(type);
        }

        @Override
        public void invoke(RowData row, Context context) {
            rows.add(
                    copies && getRuntimeContext().isObjectReuseEnabled()
                            ? serializer.copy(row)
                            : row);
        }

        @Override
        public void finish() {
            for (RowData row : rows) {
                Run.report(
                        output,
                        row.getRowKind() + " " + row.getLong(0) + " " + row.getString(1),
                        1);
            }
        }
    }
}
