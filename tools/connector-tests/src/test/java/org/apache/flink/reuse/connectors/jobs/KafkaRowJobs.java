package org.apache.flink.reuse.connectors.jobs;

import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.reuse.connectors.rig.Broker;
import org.apache.flink.reuse.connectors.rig.Case;
import org.apache.flink.reuse.connectors.rig.Pipeline;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.connectors.kafka.table.SinkBufferFlushMode;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.util.function.SerializableFunction;

import java.lang.reflect.Constructor;

import static org.apache.flink.reuse.connectors.jobs.Topics.bytes;
import static org.apache.flink.reuse.connectors.rig.Case.Kind.HAZARD_IN_ANY_MODE;

/** Kafka sinks that keep {@code RowData}, although they are told that it is reused. */
public final class KafkaRowJobs {
    private KafkaRowJobs() {}

    @Case(HAZARD_IN_ANY_MODE)
    public static void topicsOfRows(Pipeline pipeline) {
        Topics.send(pipeline, rowsOfOneHashCode(pipeline), byFirstField(pipeline));
    }

    @Case(HAZARD_IN_ANY_MODE)
    public static void topicsOfRowsInOwnSchema(Pipeline pipeline) {
        KafkaRecordSerializationSchema<RowData> built = byFirstField(pipeline);
        Topics.send(
                pipeline,
                rowsOfOneHashCode(pipeline),
                (row, context, time) -> built.serialize(row, context, time));
    }

    /** The sink of upsert-kafka with a buffer. The one key moves about in a reused binary row. */
    @Case(HAZARD_IN_ANY_MODE)
    @SuppressWarnings("unchecked")
    public static void bufferedUpserts(Pipeline pipeline) throws ReflectiveOperationException {
        DataType type = DataTypes.ROW(DataTypes.STRING(), DataTypes.STRING());
        RowDataSerializer rows = new RowDataSerializer((RowType) type.getLogicalType());
        KafkaSink<RowData> sink =
                Topics.sink(
                                pipeline,
                                Topics.<RowData>toOut(pipeline)
                                        .setValueSerializationSchema(
                                                (RowData row) -> row.getString(0).toBytes())
                                        .build())
                        .build();
        SerializableFunction<RowData, RowData> copy = rows::copy;
        Constructor<?> buffered =
                Class.forName(SinkBufferFlushMode.class.getPackageName() + ".ReducingUpsertSink")
                        .getDeclaredConstructors()[0];
        buffered.setAccessible(true);
        Steps.numbers(pipeline)
                .map(
                        number ->
                                (RowData)
                                        rows.toBinaryRow(
                                                GenericRowData.of(
                                                        StringData.fromString(
                                                                "a value."
                                                                        .repeat(number.intValue())),
                                                        StringData.fromString("the one key"))),
                        InternalTypeInfo.<RowData>of(type.getLogicalType()))
                .sinkTo(
                        (Sink<RowData>)
                                buffered.newInstance(
                                        sink,
                                        type,
                                        new int[] {1},
                                        new SinkBufferFlushMode(100, 600_000),
                                        copy));
    }

    /** A cache takes each for the one before. */
    private static DataStream<RowData> rowsOfOneHashCode(Pipeline pipeline) {
        return Steps.numbers(pipeline)
                .map(new OneRow(), InternalTypeInfo.ofFields(new IntType(), new IntType()));
    }

    private static KafkaRecordSerializationSchema<RowData> byFirstField(Pipeline pipeline) {
        return Topics.<RowData>keyed(pipeline)
                .setTopicSelector(row -> row.getInt(0) > 1 ? Broker.OUT : Broker.OTHER)
                .setPartitioner(Topics.<RowData>partitioner(row -> 0))
                .setValueSerializationSchema((RowData row) -> bytes("" + row.getInt(0)))
                .build();
    }

    private static final class OneRow implements MapFunction<Long, RowData> {
        private transient GenericRowData row;

        @Override
        public RowData map(Long number) {
            if (row == null) {
                row = new GenericRowData(2);
            }
            row.setField(0, number.intValue());
            row.setField(1, -31 * number.intValue());
            return row;
        }
    }
}
