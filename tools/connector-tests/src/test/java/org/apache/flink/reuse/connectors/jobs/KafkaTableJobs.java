package org.apache.flink.reuse.connectors.jobs;

import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.formats.common.TimestampFormat;
import org.apache.flink.formats.csv.CsvRowDataSerializationSchema;
import org.apache.flink.formats.json.JsonFormatOptions.MapNullKeyMode;
import org.apache.flink.formats.json.JsonRowDataSerializationSchema;
import org.apache.flink.reuse.connectors.rig.Broker;
import org.apache.flink.reuse.connectors.rig.Case;
import org.apache.flink.reuse.connectors.rig.Pipeline;
import org.apache.flink.streaming.connectors.kafka.partitioner.FlinkFixedPartitioner;
import org.apache.flink.streaming.connectors.kafka.table.SinkBufferFlushMode;
import org.apache.flink.table.data.BoxedWrapperRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VarBinaryType;
import org.apache.flink.table.types.logical.VarCharType;

import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

import static org.apache.flink.reuse.connectors.rig.Case.Kind.HAZARD;
import static org.apache.flink.reuse.connectors.rig.Case.Kind.ORDINARY;

/** The sink of a Kafka table, behind a function that reuses its row as a Calc does. */
@SuppressWarnings({"deprecation", "serial"})
public final class KafkaTableJobs {
    private static final LogicalType[] COLUMNS = {
        VarCharType.STRING_TYPE, new BigIntType(), new VarBinaryType(2), VarCharType.STRING_TYPE
    };

    private static final RowType VALUE = RowType.of(Arrays.copyOfRange(COLUMNS, 1, 4));

    private KafkaTableJobs() {}

    @Case(ORDINARY)
    public static void tableAsJson(Pipeline pipeline) throws ReflectiveOperationException {
        write(pipeline, json(), new FlinkFixedPartitioner<RowData>());
    }

    @Case(ORDINARY)
    public static void tableAsCsv(Pipeline pipeline) throws ReflectiveOperationException {
        write(pipeline, csv(VALUE), new FlinkFixedPartitioner<RowData>());
    }

    @Case(HAZARD)
    public static void tablePartitionerWrites(Pipeline pipeline)
            throws ReflectiveOperationException {
        write(
                pipeline,
                json(),
                Topics.<RowData>partitioner(
                        row -> {
                            row.getBinary(2)[1]++;
                            return 0;
                        }));
    }

    private static SerializationSchema<RowData> json() {
        return new JsonRowDataSerializationSchema(
                VALUE, TimestampFormat.SQL, MapNullKeyMode.FAIL, "null", false, false);
    }

    private static SerializationSchema<RowData> csv(RowType type) {
        return new CsvRowDataSerializationSchema.Builder(type).disableQuoteCharacter().build();
    }

    /** The first column is the key. Later releases take a list of topics and a pattern. */
    @SuppressWarnings("unchecked")
    private static void write(
            Pipeline pipeline, SerializationSchema<RowData> format, Object partitioner)
            throws ReflectiveOperationException {
        Constructor<?> schema =
                Class.forName(
                                SinkBufferFlushMode.class.getPackageName()
                                        + ".DynamicKafkaRecordSerializationSchema")
                        .getDeclaredConstructors()[0];
        schema.setAccessible(true);
        RowData.FieldGetter[] getters =
                IntStream.range(0, COLUMNS.length)
                        .mapToObj(i -> RowData.createFieldGetter(COLUMNS[i], i))
                        .toArray(RowData.FieldGetter[]::new);
        List<Object> arguments =
                new ArrayList<>(
                        schema.getParameterTypes()[0] == String.class
                                ? List.of(Broker.OUT)
                                : Arrays.asList(List.of(Broker.OUT), null));
        arguments.addAll(
                List.of(
                        partitioner,
                        csv(RowType.of(VarCharType.STRING_TYPE)),
                        format,
                        Arrays.copyOf(getters, 1),
                        Arrays.copyOfRange(getters, 1, 4),
                        false,
                        new int[] {-1, -1, -1},
                        false));
        Topics.send(
                pipeline,
                Steps.numbers(pipeline)
                        .map(new OneRow(pipeline.id()), InternalTypeInfo.ofFields(COLUMNS)),
                (KafkaRecordSerializationSchema<RowData>) schema.newInstance(arguments.toArray()));
    }

    private static final class OneRow implements MapFunction<Long, RowData> {
        private final String key;
        private final byte[] bytes = new byte[2];
        private transient BoxedWrapperRowData row;

        OneRow(String key) {
            this.key = key;
        }

        @Override
        public RowData map(Long number) {
            if (row == null) {
                row = new BoxedWrapperRowData(4);
            }
            bytes[0] = number.byteValue();
            row.setNonPrimitiveValue(0, StringData.fromString(key));
            row.setLong(1, number);
            row.setNonPrimitiveValue(2, bytes);
            row.setNonPrimitiveValue(3, StringData.fromString("number " + number));
            return row;
        }
    }
}
