package org.apache.flink.reuse.connectors.jobs;

import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.reuse.connectors.rig.Broker;
import org.apache.flink.reuse.connectors.rig.Case;
import org.apache.flink.reuse.connectors.rig.Pipeline;
import org.apache.flink.reuse.connectors.rig.Reading;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.connectors.kafka.FlinkKafkaConsumer;
import org.apache.flink.streaming.connectors.kafka.FlinkKafkaConsumerBase;
import org.apache.flink.streaming.connectors.kafka.FlinkKafkaProducer;
import org.apache.flink.streaming.connectors.kafka.KafkaContextAware;
import org.apache.flink.streaming.connectors.kafka.KafkaSerializationSchema;
import org.apache.flink.streaming.util.serialization.KeyedSerializationSchema;
import org.apache.flink.util.Collector;

import org.apache.kafka.clients.producer.ProducerRecord;

import java.util.Optional;
import java.util.Properties;

import static org.apache.flink.reuse.connectors.jobs.Topics.bytes;
import static org.apache.flink.reuse.connectors.rig.Case.Kind.HAZARD;
import static org.apache.flink.reuse.connectors.rig.Case.Kind.HAZARD_IN_ANY_MODE;
import static org.apache.flink.reuse.connectors.rig.Case.Kind.ORDINARY;

/** Pipelines with FlinkKafkaConsumer and FlinkKafkaProducer. */
public final class OldKafkaJobs {
    private OldKafkaJobs() {}

    @Case(ORDINARY)
    public static void fromOldConsumer(Pipeline pipeline) {
        Steps.change(pipeline, read(pipeline, new UntilTheLast()));
    }

    @Case(ORDINARY)
    public static void lentToOldProducer(Pipeline pipeline) {
        Steps.runningTotal(pipeline)
                .addSink(
                        new FlinkKafkaProducer<>(
                                Broker.OUT,
                                new Keyed(pipeline.id(), Reading::toBytes),
                                settings(pipeline)));
    }

    @Case(ORDINARY)
    public static void stateToOldProducer(Pipeline pipeline) {
        send(pipeline, Steps.sumsOfPairs(pipeline), new Messages(pipeline.id()));
    }

    @Case(HAZARD)
    public static void oldSchemaKeepsTheLastRecord(Pipeline pipeline) {
        UntilTheLast schema =
                new UntilTheLast() {
                    private transient Reading previous;

                    @Override
                    public boolean isEndOfStream(Reading reading) {
                        reading.time = previous == null ? 0 : previous.value;
                        previous = reading;
                        return super.isEndOfStream(reading);
                    }
                };
        Steps.change(pipeline, read(pipeline, schema));
    }

    /** Both wait in the consumer's queue until the schema has returned. */
    @Case(HAZARD)
    public static void oldSchemaCollectsARecordTwice(Pipeline pipeline) {
        UntilTheLast schema =
                new UntilTheLast() {
                    @Override
                    public void deserialize(byte[] message, Collector<Reading> out) {
                        Reading reading = deserialize(message);
                        out.collect(reading);
                        out.collect(reading);
                    }
                };
        Steps.change(pipeline, read(pipeline, schema));
    }

    @Case(HAZARD_IN_ANY_MODE)
    public static void generatorOfTheOldConsumerReadsAfterEmitting(Pipeline pipeline) {
        var consumer =
                consumer(pipeline, new UntilTheLast())
                        .assignTimestampsAndWatermarks(Steps.watermarkPerRecord());
        Steps.change(pipeline, pipeline.env().addSource(consumer));
    }

    @Case(HAZARD)
    public static void keyedSchemaWrites(Pipeline pipeline) {
        Keyed schema = new Keyed(pipeline.id(), reading -> Steps.scale(reading).toBytes());
        Steps.runningTotal(pipeline)
                .addSink(new FlinkKafkaProducer<>(Broker.OUT, schema, settings(pipeline)));
    }

    @Case(HAZARD)
    public static void partitionerOfTheOldProducerWrites(Pipeline pipeline) {
        var partitioner = Topics.<Reading>partitioner(reading -> reading.value++ > 0 ? 0 : 1);
        Steps.runningTotal(pipeline)
                .addSink(
                        new FlinkKafkaProducer<>(
                                Broker.OUT,
                                new Keyed(pipeline.id(), Reading::toBytes),
                                settings(pipeline),
                                Optional.of(partitioner)));
    }

    @Case(HAZARD)
    public static void choosingATopicWrites(Pipeline pipeline) {
        Messages schema =
                new Messages(pipeline.id()) {
                    @Override
                    public String getTargetTopic(Reading reading) {
                        return super.getTargetTopic(Steps.scale(reading));
                    }
                };
        send(pipeline, Steps.runningTotal(pipeline), schema);
    }

    private static DataStream<Reading> read(Pipeline pipeline, UntilTheLast schema) {
        return pipeline.env().addSource(consumer(pipeline, schema));
    }

    private static FlinkKafkaConsumerBase<Reading> consumer(
            Pipeline pipeline, UntilTheLast schema) {
        return new FlinkKafkaConsumer<>(Topics.TEXT, schema, settings(pipeline))
                .setStartFromEarliest();
    }

    private static void send(Pipeline pipeline, DataStream<Reading> readings, Messages schema) {
        readings.addSink(
                new FlinkKafkaProducer<>(
                        Broker.OUT,
                        schema,
                        settings(pipeline),
                        FlinkKafkaProducer.Semantic.AT_LEAST_ONCE));
    }

    private static Properties settings(Pipeline pipeline) {
        Properties settings = new Properties();
        settings.setProperty("bootstrap.servers", pipeline.system());
        settings.setProperty("enable.auto.commit", "false");
        settings.setProperty("fetch.max.wait.ms", "10");
        settings.setProperty("flink.disable-metrics", "true");
        return settings;
    }

    private static class UntilTheLast extends Topics.Parse {
        @Override
        public boolean isEndOfStream(Reading reading) {
            return reading.value == Reading.COUNT;
        }
    }

    private static final class Keyed implements KeyedSerializationSchema<Reading> {
        private final String id;
        private final SerializationSchema<Reading> values;

        Keyed(String id, SerializationSchema<Reading> values) {
            this.id = id;
            this.values = values;
        }

        @Override
        public byte[] serializeKey(Reading reading) {
            return bytes(id);
        }

        @Override
        public byte[] serializeValue(Reading reading) {
            return values.serialize(reading);
        }

        @Override
        public String getTargetTopic(Reading reading) {
            return null;
        }
    }

    private static class Messages
            implements KafkaSerializationSchema<Reading>, KafkaContextAware<Reading> {
        private final String id;

        Messages(String id) {
            this.id = id;
        }

        @Override
        public ProducerRecord<byte[], byte[]> serialize(Reading reading, Long timestamp) {
            return new ProducerRecord<>(Broker.OUT, bytes(id), reading.toBytes());
        }

        @Override
        public String getTargetTopic(Reading reading) {
            return Broker.OUT;
        }
    }
}
