package org.apache.flink.reuse.connectors.jobs;

import org.apache.flink.api.common.eventtime.SerializableTimestampAssigner;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.reuse.connectors.rig.Case;
import org.apache.flink.reuse.connectors.rig.Pipeline;
import org.apache.flink.reuse.connectors.rig.Reading;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.Collector;

import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.serialization.Deserializer;

import java.util.concurrent.CompletableFuture;

import static org.apache.flink.reuse.connectors.rig.Case.Kind.HAZARD;
import static org.apache.flink.reuse.connectors.rig.Case.Kind.HAZARD_IN_ANY_MODE;

/** Kafka sources that still have a use for what they emit. */
public final class KafkaSourceHazards {
    private KafkaSourceHazards() {}

    @Case(HAZARD)
    public static void schemaReusesItsRecord(Pipeline pipeline) {
        Topics.Parse schema =
                new Topics.Parse() {
                    private transient Reading reused;

                    @Override
                    public void open(InitializationContext context) {
                        reused = new Reading();
                    }

                    @Override
                    public Reading deserialize(byte[] message) {
                        return reused.fill(message);
                    }
                };
        Steps.keep(pipeline, Topics.read(pipeline, Topics.TEXT, schema));
    }

    @Case(HAZARD)
    public static void namedClassReusesItsRecord(Pipeline pipeline) {
        Steps.keep(
                pipeline,
                Topics.read(pipeline, KafkaRecordDeserializationSchema.valueOnly(Reusing.class)));
    }

    @Case(HAZARD)
    public static void schemaReadsAfterEmitting(Pipeline pipeline) {
        Schema schema =
                (message, out) -> {
                    Reading reading = new Reading().fill(message.value());
                    out.collect(reading);
                    out.collect(Reading.of("echo", 0, reading.value));
                };
        Steps.change(pipeline, Topics.read(pipeline, schema));
    }

    @Case(HAZARD)
    public static void unknownCodeEmits(Pipeline pipeline) {
        Schema schema =
                (message, out) -> {
                    CompletableFuture<Reading> parsed =
                            CompletableFuture.completedFuture(new Reading().fill(message.value()));
                    parsed.thenAccept(out::collect);
                    parsed.thenAccept(out::collect);
                };
        Steps.change(pipeline, Topics.read(pipeline, schema));
    }

    @Case(HAZARD)
    public static void recordsShareTheMessage(Pipeline pipeline) {
        Schema schema =
                (message, out) -> {
                    for (int i = 0; i < 2; i++) {
                        Reading reading = new Reading();
                        reading.raw = message.value();
                        out.collect(reading);
                    }
                };
        pipeline.report(Topics.read(pipeline, schema).map(reading -> "" + reading.raw[0]++));
    }

    @Case(HAZARD)
    public static void timestampAssignerKeepsRecords(Pipeline pipeline) {
        SerializableTimestampAssigner<Reading> assigner =
                new SerializableTimestampAssigner<>() {
                    private transient Reading previous;

                    @Override
                    public long extractTimestamp(Reading reading, long ofMessage) {
                        reading.time = previous == null ? 0 : previous.value;
                        previous = reading;
                        return 0;
                    }
                };
        Steps.change(
                pipeline,
                parse(
                        pipeline,
                        WatermarkStrategy.<Reading>noWatermarks().withTimestampAssigner(assigner)));
    }

    @Case(HAZARD_IN_ANY_MODE)
    public static void generatorReadsAfterEmitting(Pipeline pipeline) {
        Steps.change(pipeline, parse(pipeline, Steps.watermarkPerRecord()));
    }

    private static DataStream<Reading> parse(
            Pipeline pipeline, WatermarkStrategy<Reading> strategy) {
        return Topics.read(
                pipeline,
                Topics.TEXT,
                KafkaRecordDeserializationSchema.valueOnly(new Topics.Parse()),
                strategy);
    }

    private interface Schema extends KafkaRecordDeserializationSchema<Reading> {
        @Override
        void deserialize(ConsumerRecord<byte[], byte[]> message, Collector<Reading> out);

        @Override
        default TypeInformation<Reading> getProducedType() {
            return TypeInformation.of(Reading.class);
        }
    }

    /** Fills one record. */
    public static final class Reusing implements Deserializer<Reading> {
        private final Reading reused = new Reading();

        @Override
        public Reading deserialize(String topic, byte[] message) {
            return reused.fill(message);
        }
    }
}
