package org.apache.flink.reuse.connectors.jobs;

import org.apache.flink.api.common.eventtime.SerializableTimestampAssigner;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.serialization.AbstractDeserializationSchema;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.formats.avro.AvroDeserializationSchema;
import org.apache.flink.formats.avro.AvroRowDeserializationSchema;
import org.apache.flink.formats.avro.AvroSerializationSchema;
import org.apache.flink.formats.avro.RegistryAvroDeserializationSchema;
import org.apache.flink.formats.avro.RegistryAvroSerializationSchema;
import org.apache.flink.formats.avro.SchemaCoder;
import org.apache.flink.formats.avro.typeutils.GenericRecordAvroTypeInfo;
import org.apache.flink.formats.json.JsonDeserializationSchema;
import org.apache.flink.formats.json.JsonSerializationSchema;
import org.apache.flink.reuse.connectors.avro.Sample;
import org.apache.flink.reuse.connectors.rig.Case;
import org.apache.flink.reuse.connectors.rig.Pipeline;
import org.apache.flink.reuse.connectors.rig.Reading;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.JsonNodeFactory;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;

import com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;

import static org.apache.flink.reuse.connectors.rig.Case.Kind.HAZARD;
import static org.apache.flink.reuse.connectors.rig.Case.Kind.HAZARD_IN_ANY_MODE;
import static org.apache.flink.reuse.connectors.rig.Case.Kind.ORDINARY;

/** Kafka, JSON or Avro, filter, enrich, watermarks, keyBy, window and Kafka again. */
public final class KafkaFormatJobs {
    private KafkaFormatJobs() {}

    @Case(ORDINARY)
    public static void jsonPojos(Pipeline pipeline) {
        var readings =
                Topics.read(pipeline, Topics.JSON, new JsonDeserializationSchema<>(Reading.class));
        Topics.write(pipeline, Steps.totalsPerWindow(readings), new JsonSerializationSchema<>());
    }

    @Case(ORDINARY)
    public static void ownJacksonSchema(Pipeline pipeline) {
        var readings = Topics.read(pipeline, Topics.JSON, new Jackson());
        Topics.write(pipeline, Steps.totalsPerWindow(readings), new Jackson());
    }

    @Case(ORDINARY)
    public static void jsonTrees(Pipeline pipeline) {
        DataStream<ObjectNode> totals =
                Topics.read(
                                pipeline,
                                Topics.JSON,
                                new JsonDeserializationSchema<>(ObjectNode.class))
                        .filter(tree -> tree.get("value").asLong() > 1)
                        .map(tree -> tree.put("value", tree.get("value").asLong() * 10))
                        .assignTimestampsAndWatermarks(
                                inOrder(
                                        (ObjectNode tree, long previous) ->
                                                tree.get("time").asLong()))
                        .keyBy(tree -> tree.get("sensor").asText())
                        .window(TumblingEventTimeWindows.of(Steps.WINDOW))
                        .process(new TreeTotal());
        Topics.write(pipeline, totals, new JsonSerializationSchema<>());
    }

    @Case(ORDINARY)
    public static void specificAvro(Pipeline pipeline) {
        samples(
                pipeline,
                AvroDeserializationSchema.forSpecific(Sample.class),
                AvroSerializationSchema.forSpecific(Sample.class));
    }

    /** The base classes of the Confluent schemas. */
    @Case(ORDINARY)
    public static void avroWithARegistry(Pipeline pipeline) {
        samples(
                pipeline,
                new RegistryAvroDeserializationSchema<>(Sample.class, null, Registry::new),
                RegistryAvroSerializationSchema.forSpecific(Sample.class, Registry::new));
    }

    private static void samples(
            Pipeline pipeline, DeserializationSchema<Sample> in, SerializationSchema<Sample> out) {
        DataStream<Sample> totals =
                Topics.read(pipeline, Topics.AVRO, in)
                        .filter(sample -> sample.getValue() > 1)
                        .map(
                                sample -> {
                                    sample.setValue(sample.getValue() * 10);
                                    return sample;
                                })
                        .assignTimestampsAndWatermarks(
                                inOrder((Sample sample, long previous) -> sample.getTime()))
                        .keyBy(sample -> sample.getSensor().toString())
                        .window(TumblingEventTimeWindows.of(Steps.WINDOW))
                        .process(new SampleTotal());
        Topics.write(pipeline, totals, out);
    }

    @Case(ORDINARY)
    public static void genericAvro(Pipeline pipeline) {
        var type = new GenericRecordAvroTypeInfo(Sample.SCHEMA$);
        DataStream<GenericRecord> totals =
                Topics.read(
                                pipeline,
                                Topics.AVRO,
                                AvroDeserializationSchema.forGeneric(Sample.SCHEMA$))
                        .filter(record -> (Long) record.get("value") > 1)
                        .map(
                                record -> {
                                    record.put("value", (Long) record.get("value") * 10);
                                    return record;
                                },
                                type)
                        .assignTimestampsAndWatermarks(
                                inOrder(
                                        (GenericRecord record, long previous) ->
                                                (Long) record.get("time")))
                        .keyBy(record -> record.get("sensor").toString())
                        .window(TumblingEventTimeWindows.of(Steps.WINDOW))
                        .process(new RecordTotal(), type);
        Topics.write(pipeline, totals, AvroSerializationSchema.forGeneric(Sample.SCHEMA$));
    }

    /** Flink's schema reads into one Avro record, and puts its fixed bytes into each row. */
    @Case(HAZARD_IN_ANY_MODE)
    public static void avroRowsShareTheirFixedBytes(Pipeline pipeline) {
        var schema = new AvroRowDeserializationSchema(Formats.ONE_BYTE.toString());
        Steps.keep(pipeline, Topics.read(pipeline, Topics.BYTES, schema));
    }

    @Case(HAZARD)
    public static void subclassOfTheJsonSchemaUpdatesOneRecord(Pipeline pipeline) {
        JsonDeserializationSchema<Reading> schema =
                new JsonDeserializationSchema<>(Reading.class) {
                    private transient Reading reused;

                    @Override
                    public Reading deserialize(byte[] message) throws IOException {
                        reused =
                                reused == null
                                        ? super.deserialize(message)
                                        : mapper.readerForUpdating(reused).readValue(message);
                        return reused;
                    }
                };
        Steps.keep(pipeline, Topics.read(pipeline, Topics.JSON, schema));
    }

    private static <T> WatermarkStrategy<T> inOrder(SerializableTimestampAssigner<T> timeOf) {
        return WatermarkStrategy.<T>forMonotonousTimestamps().withTimestampAssigner(timeOf);
    }

    private static final class Jackson extends AbstractDeserializationSchema<Reading>
            implements SerializationSchema<Reading> {
        private static final ObjectMapper MAPPER = new ObjectMapper();

        @Override
        public Reading deserialize(byte[] message) throws IOException {
            return MAPPER.readValue(message, Reading.class);
        }

        @Override
        public byte[] serialize(Reading reading) {
            try {
                return MAPPER.writeValueAsBytes(reading);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** Knows one schema, whose id it writes but does not read. */
    private static final class Registry implements SchemaCoder {
        @Override
        public Schema readSchema(InputStream in) throws IOException {
            new DataInputStream(in).skipBytes(0);
            return Sample.SCHEMA$;
        }

        @Override
        public void writeSchema(Schema schema, OutputStream out) throws IOException {
            out.write(ByteBuffer.allocate(4).putInt(1).array());
        }
    }

    private static final class TreeTotal
            extends ProcessWindowFunction<ObjectNode, ObjectNode, String, TimeWindow> {
        @Override
        public void process(
                String sensor,
                Context context,
                Iterable<ObjectNode> all,
                Collector<ObjectNode> out) {
            long total = 0;
            for (ObjectNode tree : all) {
                total += tree.get("value").asLong();
            }
            out.collect(
                    JsonNodeFactory.instance
                            .objectNode()
                            .put("sensor", sensor)
                            .put("time", context.window().getEnd())
                            .put("value", total));
        }
    }

    private static final class SampleTotal
            extends ProcessWindowFunction<Sample, Sample, String, TimeWindow> {
        @Override
        public void process(
                String sensor, Context context, Iterable<Sample> all, Collector<Sample> out) {
            long total = 0;
            for (Sample sample : all) {
                total += sample.getValue();
            }
            out.collect(new Sample(sensor, context.window().getEnd(), total));
        }
    }

    private static final class RecordTotal
            extends ProcessWindowFunction<GenericRecord, GenericRecord, String, TimeWindow> {
        @Override
        public void process(
                String sensor,
                Context context,
                Iterable<GenericRecord> all,
                Collector<GenericRecord> out) {
            long total = 0;
            for (GenericRecord record : all) {
                total += (Long) record.get("value");
            }
            GenericRecord result = new GenericData.Record(Sample.SCHEMA$);
            result.put("sensor", sensor);
            result.put("time", context.window().getEnd());
            result.put("value", total);
            out.collect(result);
        }
    }
}
