package org.apache.flink.reuse.connectors.jobs;

import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.serialization.SimpleStringSchema;
import org.apache.flink.connector.kafka.sink.KafkaPartitioner;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.reuse.connectors.rig.Broker;
import org.apache.flink.reuse.connectors.rig.Case;
import org.apache.flink.reuse.connectors.rig.Pipeline;
import org.apache.flink.reuse.connectors.rig.Reading;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.logical.IntType;

import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serializer;

import java.util.Map;

import static org.apache.flink.reuse.connectors.jobs.Topics.bytes;
import static org.apache.flink.reuse.connectors.rig.Case.Kind.ORDINARY;
import static org.apache.flink.reuse.connectors.rig.Case.Kind.SPECIAL;

/** Pipelines from and to Kafka, as people write them. */
public final class KafkaJobs {
    private KafkaJobs() {}

    @Case(ORDINARY)
    public static void pojos(Pipeline pipeline) {
        KafkaPartitioner<Reading> bySensor =
                (reading, key, value, topic, partitions) -> reading.sensor.equals("s0") ? 0 : 1;
        Topics.send(
                pipeline,
                Steps.totalsPerWindow(Topics.read(pipeline, Topics.TEXT, new Topics.Parse())),
                Topics.<Reading>keyed(pipeline)
                        .setTopicSelector(reading -> reading.value > 0 ? Broker.OTHER : Broker.OUT)
                        .setPartitioner(bySensor)
                        .setHeaderProvider(reading -> new RecordHeaders().add("unit", bytes("mV")))
                        .setValueSerializationSchema(Reading::toBytes)
                        .build());
    }

    @Case(ORDINARY)
    public static void strings(Pipeline pipeline) {
        DataStream<Reading> readings =
                Topics.read(pipeline, Topics.TEXT, new SimpleStringSchema())
                        .map(line -> new Reading().fill(line));
        Topics.write(
                pipeline,
                Steps.totalsPerWindow(readings).map(Reading::toString),
                new SimpleStringSchema());
    }

    @Case(ORDINARY)
    public static void namedClasses(Pipeline pipeline) {
        Steps.change(
                pipeline,
                Topics.read(pipeline, KafkaRecordDeserializationSchema.valueOnly(Text.class)));
    }

    @Case(ORDINARY)
    public static void lentToRecordSchema(Pipeline pipeline) {
        Topics.send(pipeline, Steps.runningTotal(pipeline), recordSchema(pipeline.id()));
    }

    /** What a reducing window emits comes from state, where any code may reach it. */
    @Case(ORDINARY)
    public static void stateToRecordSchema(Pipeline pipeline) {
        Topics.send(pipeline, Steps.sumsOfPairs(pipeline), recordSchema(pipeline.id()));
    }

    @Case(SPECIAL)
    public static void lentToBuiltSchema(Pipeline pipeline) {
        KafkaPartitioner<Reading> byTime =
                (reading, key, value, topic, partitions) -> (int) reading.time % 2;
        Topics.send(
                pipeline,
                Steps.runningTotal(pipeline),
                Topics.<Reading>keyed(pipeline)
                        .setTopic(Broker.OTHER)
                        .setPartitioner(byTime)
                        .setHeaderProvider(
                                reading -> new RecordHeaders().add("of", bytes(reading.sensor)))
                        .setKafkaValueSerializer(Text.class)
                        .build());
    }

    /** All the rows have one hash code, so a cache takes a reused one for the one before. */
    @Case(SPECIAL)
    public static void topicsOfRows(Pipeline pipeline) {
        Topics.send(
                pipeline,
                Steps.numbers(pipeline)
                        .map(new OneRow(), InternalTypeInfo.ofFields(new IntType(), new IntType())),
                Topics.<RowData>keyed(pipeline)
                        .setTopicSelector(row -> row.getInt(0) > 1 ? Broker.OUT : Broker.OTHER)
                        .setPartitioner(
                                (KafkaPartitioner<RowData>) (row, key, value, topic, all) -> 0)
                        .setValueSerializationSchema((RowData row) -> bytes("" + row.getInt(0)))
                        .build());
    }

    private static KafkaRecordSerializationSchema<Reading> recordSchema(String id) {
        return (reading, context, timestamp) ->
                new ProducerRecord<>(Broker.OUT, bytes(id), reading.toBytes());
    }

    /** Both directions in Kafka's own interfaces. */
    public static final class Text implements Serializer<Reading>, Deserializer<Reading> {
        @Override
        public byte[] serialize(String topic, Reading reading) {
            return reading.toBytes();
        }

        @Override
        public Reading deserialize(String topic, byte[] message) {
            return new Reading().fill(message);
        }

        @Override
        public void configure(Map<String, ?> settings, boolean isKey) {}

        @Override
        public void close() {}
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
