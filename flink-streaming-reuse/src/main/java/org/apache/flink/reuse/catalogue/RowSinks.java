package org.apache.flink.reuse.catalogue;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.reuse.analysis.Unprovable;
import org.apache.flink.reuse.catalogue.RowUse.Decoding;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.table.types.logical.LogicalTypeRoot;

import javax.annotation.Nullable;

import java.util.Arrays;

/** The table sinks that are done with a row when their call returns, and the conversion to Java. */
final class RowSinks {
    static final String READS_MAP = "reads a map, and the copy rounds and re-encodes its entries";

    private RowSinks() {}

    /** Takes a {@code Sink} or a {@code SinkFunction}. */
    static RowUse of(Object sink, TypeSerializer<?> input) throws ReflectiveOperationException {
        if (sink.getClass() == DiscardingSink.class) {
            return new RowUse();
        }
        try {
            if (!Columns.arePlain(input)) {
                return unknown(sink);
            } else if (Connector.hasClass(
                    sink, "connector.print.table.PrintTableSinkFactory$RowDataPrintFunction")) {
                Object converter = PrivateFields.read(sink, "converter");
                return converting(Conversion.of(converter, TableBridges.rowTypeOf(input)));
            } else if (Connector.KAFKA_SINK.describes(sink)) {
                return kafka(PrivateFields.read(sink, "recordSerializer"), input);
            }
        } catch (Unprovable e) {
            return RowUse.refused("may keep rows: " + e.getMessage());
        }
        return unknown(sink);
    }

    /** An operator that does nothing with a row but convert it. */
    static RowUse converting(@Nullable Conversion conversion) {
        if (conversion == null) {
            return RowUse.refused("converts to a type that is not known");
        }
        Conversion shared = conversion.sharedPart();
        if (shared != null) {
            return RowUse.refused(
                    shared.type().isAnyOf(LogicalTypeRoot.MAP, LogicalTypeRoot.MULTISET)
                            ? READS_MAP
                            : "passes on a value of type " + shared + " without converting it");
        }
        RowUse use = new RowUse();
        use.decoding = Decoding.LAST;
        for (Bean bean : conversion.beans()) {
            // Even a constructor without effects may be the first to initialise its class.
            use.runs("the code of " + bean.type().getSimpleName());
            use.isInterrupted = true;
        }
        return use;
    }

    /** The schema turns the row into bytes before the producer gets anything. */
    private static RowUse kafka(Object schema, TypeSerializer<?> input)
            throws ReflectiveOperationException {
        if (!Connector.KAFKA_TABLE_SCHEMA.describes(schema)) {
            return unknown(schema);
        }
        for (String field : Arrays.asList("keySerialization", "valueSerialization")) {
            Object format = PrivateFields.read(schema, field);
            if (format != null
                    && !Connector.hasClass(format, "formats.json.JsonRowDataSerializationSchema")
                    && !Connector.hasClass(format, "formats.csv.CsvRowDataSerializationSchema")) {
                return unknown(format);
            }
        }
        Object partitioner = PrivateFields.read(schema, "partitioner");
        if (partitioner != null
                && !Connector.hasClass(
                        partitioner, Connector.OLD_KAFKA + "partitioner.FlinkFixedPartitioner")) {
            return unknown(partitioner);
        } else if ((Boolean) PrivateFields.read(schema, "hasMetadata")) {
            return RowUse.refused("hands metadata columns to Kafka's producer");
        } else if (Columns.haveMaps(input)) {
            return RowUse.refused(READS_MAP);
        }
        RowUse use = new RowUse();
        use.decoding = Decoding.LAST;
        use.runs("Kafka's producer");
        return use;
    }

    private static RowUse unknown(Object code) {
        return RowUse.refused(
                "hands it to "
                        + Owners.shortName(code.getClass().getName())
                        + ", which may keep rows while object reuse is off");
    }
}
