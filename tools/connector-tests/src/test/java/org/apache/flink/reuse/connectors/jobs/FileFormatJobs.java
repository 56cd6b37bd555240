package org.apache.flink.reuse.connectors.jobs;

import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.formats.avro.AvroBuilder;
import org.apache.flink.formats.avro.AvroWriterFactory;
import org.apache.flink.formats.avro.AvroWriters;
import org.apache.flink.formats.avro.typeutils.GenericRecordAvroTypeInfo;
import org.apache.flink.formats.csv.CsvReaderFormat;
import org.apache.flink.reuse.connectors.avro.Sample;
import org.apache.flink.reuse.connectors.rig.Case;
import org.apache.flink.reuse.connectors.rig.Pipeline;
import org.apache.flink.reuse.connectors.rig.Reading;
import org.apache.flink.streaming.api.datastream.DataStream;

import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.annotation.JsonCreator;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.annotation.JsonProperty;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.annotation.JsonPropertyOrder;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.JsonParser;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.DeserializationContext;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonDeserializer;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.module.SimpleModule;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.dataformat.csv.CsvMapper;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.dataformat.csv.CsvSchema;

import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.Encoder;
import org.apache.avro.specific.SpecificDatumWriter;

import java.io.IOException;

import static org.apache.flink.reuse.connectors.rig.Case.Kind.HAZARD;
import static org.apache.flink.reuse.connectors.rig.Case.Kind.ORDINARY;

/** Pipelines with Flink's CSV reader and its Avro writers. */
public final class FileFormatJobs {
    private static final CsvSchema COLUMNS =
            CsvSchema.builder().addColumn("sensor").addColumn("time").addColumn("value").build();

    private FileFormatJobs() {}

    @Case(ORDINARY)
    public static void csvPojos(Pipeline pipeline) {
        pipeline.report(
                Folders.read(pipeline, CsvReaderFormat.forPojo(Line.class))
                        .map(line -> line.sensor + ++line.value));
    }

    @Case(ORDINARY)
    public static void csvWithASchema(Pipeline pipeline) {
        Steps.change(
                pipeline,
                Folders.read(
                        pipeline,
                        CsvReaderFormat.forSchema(COLUMNS, TypeInformation.of(Reading.class))));
    }

    @Case(ORDINARY)
    public static void lentToAvroFile(Pipeline pipeline) {
        runningTotal(pipeline)
                .sinkTo(Folders.avro(pipeline, AvroWriters.forSpecificRecord(Sample.class)));
    }

    @Case(ORDINARY)
    public static void genericToAvroFile(Pipeline pipeline) {
        Steps.numbers(pipeline)
                .map(
                        number -> {
                            GenericRecord record = new GenericData.Record(Sample.SCHEMA$);
                            record.put("sensor", "s");
                            record.put("time", number);
                            record.put("value", number);
                            return record;
                        },
                        new GenericRecordAvroTypeInfo(Sample.SCHEMA$))
                .sinkTo(Folders.avro(pipeline, AvroWriters.forGenericRecord(Sample.SCHEMA$)));
    }

    @Case(HAZARD)
    public static void csvModuleReturnsOneRecord(Pipeline pipeline) {
        var format =
                CsvReaderFormat.forSchema(
                        () -> {
                            CsvMapper mapper = new CsvMapper();
                            mapper.registerModule(
                                    new SimpleModule()
                                            .addDeserializer(Reading.class, new OneReading()));
                            return mapper;
                        },
                        mapper -> COLUMNS,
                        TypeInformation.of(Reading.class));
        Steps.change(pipeline, Folders.read(pipeline, format));
    }

    @Case(HAZARD)
    public static void csvCreatorReturnsOneRecord(Pipeline pipeline) {
        pipeline.report(
                Folders.read(
                                pipeline,
                                CsvReaderFormat.forSchema(
                                        COLUMNS, TypeInformation.of(Interned.class)))
                        .map(line -> "" + ++line.value));
    }

    @Case(HAZARD)
    public static void datumWriterWrites(Pipeline pipeline) {
        AvroBuilder<Sample> builder =
                out -> new DataFileWriter<>(new Doubles()).create(Sample.SCHEMA$, out);
        runningTotal(pipeline).sinkTo(Folders.avro(pipeline, new AvroWriterFactory<>(builder)));
    }

    private static DataStream<Sample> runningTotal(Pipeline pipeline) {
        return Steps.numbers(pipeline).map(new RunningTotal());
    }

    /** A line of the file. */
    @JsonPropertyOrder({"sensor", "time", "value"})
    public static final class Line {
        public String sensor;
        public long time;
        public long value;
    }

    /** Jackson gets the same one for every line. */
    public static final class Interned {
        private static final Interned ONLY = new Interned();

        public long value;

        @JsonCreator
        static Interned of(
                @JsonProperty("sensor") String sensor,
                @JsonProperty("time") long time,
                @JsonProperty("value") long value) {
            return ONLY;
        }
    }

    private static final class OneReading extends JsonDeserializer<Reading> {
        private final Reading only = Reading.number(1);

        @Override
        public Reading deserialize(JsonParser line, DeserializationContext context)
                throws IOException {
            line.skipChildren();
            return only;
        }
    }

    private static final class RunningTotal implements MapFunction<Long, Sample> {
        private transient Sample total;

        @Override
        public Sample map(Long number) {
            total = total == null ? new Sample("total", 0L, 0L) : total;
            total.setValue(total.getValue() + number);
            return total;
        }
    }

    private static final class Doubles extends SpecificDatumWriter<Sample> {
        @Override
        public void write(Sample sample, Encoder out) throws IOException {
            sample.setValue(2 * sample.getValue());
            super.write(sample, out);
        }
    }
}
