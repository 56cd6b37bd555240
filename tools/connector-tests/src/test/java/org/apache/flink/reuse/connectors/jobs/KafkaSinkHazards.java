package org.apache.flink.reuse.connectors.jobs;

import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchemaBuilder;
import org.apache.flink.reuse.connectors.rig.Broker;
import org.apache.flink.reuse.connectors.rig.Case;
import org.apache.flink.reuse.connectors.rig.Pipeline;
import org.apache.flink.reuse.connectors.rig.Reading;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.connectors.kafka.partitioner.FlinkKafkaPartitioner;

import org.apache.kafka.clients.producer.Partitioner;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Serializer;

import java.util.List;
import java.util.Map;

import static org.apache.flink.reuse.connectors.jobs.Topics.bytes;
import static org.apache.flink.reuse.connectors.rig.Case.Kind.HAZARD;

/** Kafka sinks that change or keep a record which is not theirs. */
public final class KafkaSinkHazards {
    private static final Reading SHARED = Reading.of("shared", 0, 0);
    private static final Reading SEEN = Reading.of("seen", 0, 0);

    private KafkaSinkHazards() {}

    @Case(HAZARD)
    public static void valueSchemaWrites(Pipeline pipeline) {
        Topics.write(
                pipeline, Steps.runningTotal(pipeline), reading -> Steps.scale(reading).toBytes());
    }

    @Case(HAZARD)
    public static void keySchemaWrites(Pipeline pipeline) {
        String id = pipeline.id();
        sendTotals(
                pipeline,
                KafkaRecordSerializationSchema.<Reading>builder()
                        .setTopic(Broker.OUT)
                        .setKeySerializationSchema(
                                reading -> bytes(reading.value++ > 0 ? id : "")));
    }

    @Case(HAZARD)
    public static void headerProviderWrites(Pipeline pipeline) {
        sendTotals(
                pipeline,
                Topics.<Reading>toOut(pipeline)
                        .setHeaderProvider(
                                reading ->
                                        new RecordHeaders().add("" + reading.value++, bytes(""))));
    }

    /** The selector only reads, but the connector caches its answers by record. */
    @Case(HAZARD)
    public static void topicsAreCached(Pipeline pipeline) {
        sendTotals(
                pipeline,
                Topics.<Reading>keyed(pipeline)
                        .setPartitioner(Topics.<Reading>partitioner(reading -> 0))
                        .setTopicSelector(reading -> reading.time > 1 ? Broker.OTHER : Broker.OUT));
    }

    @Case(HAZARD)
    public static void partitionerKeeps(Pipeline pipeline) {
        FlinkKafkaPartitioner<Reading> byPrevious =
                new FlinkKafkaPartitioner<>() {
                    private transient Reading previous;

                    @Override
                    public int partition(Reading next, byte[] k, byte[] v, String t, int[] all) {
                        int partition = previous == null ? 0 : (int) previous.time % 2;
                        previous = next;
                        return partition;
                    }
                };
        sendTotals(
                pipeline,
                Topics.<Reading>keyed(pipeline).setTopic(Broker.OTHER).setPartitioner(byPrevious));
    }

    @Case(HAZARD)
    public static void namedClassKeeps(Pipeline pipeline) {
        Topics.send(
                pipeline,
                Steps.runningTotal(pipeline),
                Topics.<Reading>toOut(pipeline).setKafkaValueSerializer(Previous.class).build());
    }

    @Case(HAZARD)
    public static void interceptorKeepsTheArray(Pipeline pipeline) {
        sendRaw(pipeline, Steps.runningTotal(pipeline), "interceptor.classes", SendsPrevious.class);
    }

    @Case(HAZARD)
    public static void partitionerOfTheProducerWritesTheArray(Pipeline pipeline) {
        sendRaw(pipeline, Steps.runningTotal(pipeline), "partitioner.class", Scribbles.class);
    }

    /** The interceptor is handed no part of the record, and changes it all the same. */
    @Case(HAZARD)
    public static void interceptorReachesAStaticRecord(Pipeline pipeline) {
        DataStream<Reading> shared =
                Steps.numbers(pipeline).map(number -> SHARED).filter(r -> true);
        String id = pipeline.id();
        KafkaRecordSerializationSchema<Reading> schema =
                (reading, context, time) -> new ProducerRecord<>(Broker.OUT, bytes(id), bytes(""));
        shared.sinkTo(
                Topics.sink(pipeline, schema)
                        .setProperty("interceptor.classes", Counts.class.getName())
                        .build());
        pipeline.report(shared.map(Reading::toString));
    }

    /** The producer calls the header's getters, after the schema has returned. */
    @Case(HAZARD)
    public static void headerReachesAStaticRecord(Pipeline pipeline) {
        DataStream<Reading> shared = Steps.numbers(pipeline).map(number -> SEEN).filter(r -> true);
        String id = pipeline.id();
        Topics.send(
                pipeline,
                shared,
                (reading, context, time) ->
                        new ProducerRecord<>(
                                Broker.OUT, null, bytes(id), bytes(""), List.of(new MarksSeen())));
        pipeline.report(shared.map(Reading::toString));
    }

    private static void sendTotals(
            Pipeline pipeline, KafkaRecordSerializationSchemaBuilder<Reading> schema) {
        Topics.send(
                pipeline,
                Steps.runningTotal(pipeline),
                schema.setValueSerializationSchema(Reading::toBytes).build());
    }

    private static void sendRaw(
            Pipeline pipeline, DataStream<Reading> readings, String setting, Class<?> plugIn) {
        String id = pipeline.id();
        KafkaRecordSerializationSchema<Reading> schema =
                (reading, context, time) ->
                        new ProducerRecord<>(Broker.OUT, bytes(id), reading.raw);
        readings.sinkTo(
                Topics.sink(pipeline, schema).setProperty(setting, plugIn.getName()).build());
    }

    /** Writes the record before. */
    public static final class Previous implements Serializer<Reading> {
        private Reading previous = new Reading();

        @Override
        public byte[] serialize(String topic, Reading reading) {
            byte[] message = previous.toBytes();
            previous = reading;
            return message;
        }
    }

    private static final class MarksSeen implements Header {
        @Override
        public String key() {
            SEEN.value = 1;
            return "seen";
        }

        @Override
        public byte[] value() {
            return new byte[0];
        }
    }

    private interface Interceptor extends ProducerInterceptor<byte[], byte[]> {
        @Override
        default void onAcknowledgement(RecordMetadata metadata, Exception failure) {}

        @Override
        default void configure(Map<String, ?> settings) {}

        @Override
        default void close() {}
    }

    /** Sends the message before. */
    public static final class SendsPrevious implements Interceptor {
        private ProducerRecord<byte[], byte[]> previous;

        @Override
        public ProducerRecord<byte[], byte[]> onSend(ProducerRecord<byte[], byte[]> message) {
            ProducerRecord<byte[], byte[]> sent = previous == null ? message : previous;
            previous = message;
            return sent;
        }
    }

    /** Counts messages in the static record. */
    public static final class Counts implements Interceptor {
        @Override
        public ProducerRecord<byte[], byte[]> onSend(ProducerRecord<byte[], byte[]> message) {
            SHARED.value++;
            return message;
        }
    }

    /** Changes the value that it is shown, which may be once or twice. */
    public static final class Scribbles implements Partitioner {
        @Override
        public int partition(String t, Object k, byte[] key, Object v, byte[] value, Cluster all) {
            value[0] &= ~1;
            return 0;
        }

        @Override
        public void configure(Map<String, ?> settings) {}

        @Override
        public void close() {}
    }
}
