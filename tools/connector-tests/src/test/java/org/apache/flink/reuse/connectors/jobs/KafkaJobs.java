package org.apache.flink.reuse.connectors.jobs;

import org.apache.flink.api.common.serialization.SimpleStringSchema;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.reuse.connectors.rig.Broker;
import org.apache.flink.reuse.connectors.rig.Case;
import org.apache.flink.reuse.connectors.rig.Pipeline;
import org.apache.flink.reuse.connectors.rig.Reading;
import org.apache.flink.streaming.api.datastream.DataStream;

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
        var bySensor = Topics.<Reading>partitioner(reading -> reading.sensor.equals("s0") ? 0 : 1);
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
    public static void valuesOnly(Pipeline pipeline) {
        Topics.write(
                pipeline,
                Topics.read(pipeline, Topics.TEXT, new Topics.Parse()).map(Steps::scale),
                Reading::toBytes);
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
        var byTime = Topics.<Reading>partitioner(reading -> (int) reading.time % 2);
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
}
