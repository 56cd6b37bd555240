package org.apache.flink.reuse.connectors.jobs;

import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.serialization.AbstractDeserializationSchema;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchemaBuilder;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.connector.kafka.sink.KafkaSinkBuilder;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.reuse.connectors.rig.Broker;
import org.apache.flink.reuse.connectors.rig.Pipeline;
import org.apache.flink.reuse.connectors.rig.Reading;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.connectors.kafka.partitioner.FlinkKafkaPartitioner;
import org.apache.flink.util.function.SerializableFunction;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The topics that pipelines read, and their sources and sinks. */
public final class Topics {
    static final String TEXT = "text";
    static final String JSON = "json";
    static final String AVRO = "avro";
    static final String BYTES = "bytes";

    private Topics() {}

    public static Map<String, List<byte[]>> inputs() {
        return Map.of(
                TEXT,
                samples(Reading::toBytes),
                JSON,
                samples(Formats::json),
                AVRO,
                samples(Formats::avro),
                BYTES,
                samples(Formats::oneByte));
    }

    private static List<byte[]> samples(Function<Reading, byte[]> format) {
        return Reading.samples().stream().map(format).toList();
    }

    static <T> DataStream<T> read(
            Pipeline pipeline, String topic, DeserializationSchema<T> schema) {
        return read(
                pipeline,
                topic,
                KafkaRecordDeserializationSchema.valueOnly(schema),
                WatermarkStrategy.noWatermarks());
    }

    static <T> DataStream<T> read(Pipeline pipeline, KafkaRecordDeserializationSchema<T> schema) {
        return read(pipeline, TEXT, schema, WatermarkStrategy.noWatermarks());
    }

    static <T> DataStream<T> read(
            Pipeline pipeline,
            String topic,
            KafkaRecordDeserializationSchema<T> schema,
            WatermarkStrategy<T> strategy) {
        KafkaSource<T> source =
                KafkaSource.<T>builder()
                        .setBootstrapServers(pipeline.system())
                        .setTopics(topic)
                        .setDeserializer(schema)
                        .setBounded(OffsetsInitializer.latest())
                        .setProperty("fetch.max.wait.ms", "10")
                        .setProperty("register.consumer.metrics", "false")
                        .setClientIdPrefix(pipeline.id())
                        .build();
        return pipeline.env().fromSource(source, strategy, pipeline.id());
    }

    /** A schema that has the pipeline's id as its key, and no topic yet. */
    static <T> KafkaRecordSerializationSchemaBuilder<T> keyed(Pipeline pipeline) {
        String id = pipeline.id();
        return KafkaRecordSerializationSchema.<T>builder()
                .setKeySerializationSchema(record -> bytes(id));
    }

    static <T> KafkaRecordSerializationSchemaBuilder<T> toOut(Pipeline pipeline) {
        return Topics.<T>keyed(pipeline).setTopic(Broker.OUT);
    }

    static <T> void write(Pipeline pipeline, DataStream<T> records, SerializationSchema<T> schema) {
        send(
                pipeline,
                records,
                Topics.<T>toOut(pipeline).setValueSerializationSchema(schema).build());
    }

    static <T> void send(
            Pipeline pipeline, DataStream<T> records, KafkaRecordSerializationSchema<T> schema) {
        records.sinkTo(sink(pipeline, schema).build()).name(pipeline.id());
    }

    static <T> KafkaSinkBuilder<T> sink(
            Pipeline pipeline, KafkaRecordSerializationSchema<T> schema) {
        return KafkaSink.<T>builder()
                .setBootstrapServers(pipeline.system())
                .setProperty("register.producer.metrics", "false")
                .setRecordSerializer(schema);
    }

    /** In the class that all releases have. */
    static <T> FlinkKafkaPartitioner<T> partitioner(SerializableFunction<T, Integer> choice) {
        return new FlinkKafkaPartitioner<>() {
            @Override
            public int partition(T record, byte[] key, byte[] value, String topic, int[] all) {
                return choice.apply(record);
            }
        };
    }

    static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    /** Makes a new record for each message. */
    static class Parse extends AbstractDeserializationSchema<Reading> {
        Parse() {
            super(Reading.class);
        }

        @Override
        public Reading deserialize(byte[] message) {
            return new Reading().fill(message);
        }
    }
}
