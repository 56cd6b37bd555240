package org.apache.flink.reuse.connectors.jobs;

import org.apache.flink.formats.avro.AvroSerializationSchema;
import org.apache.flink.reuse.connectors.avro.Sample;
import org.apache.flink.reuse.connectors.rig.Reading;

import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;

import static org.apache.flink.reuse.connectors.jobs.Topics.bytes;

/** The samples as JSON and as Avro. */
final class Formats {
    /** Any one byte is a record of this schema. */
    static final Schema ONE_BYTE =
            SchemaBuilder.record("Tagged")
                    .fields()
                    .name("tag")
                    .type()
                    .fixed("Tag")
                    .size(1)
                    .noDefault()
                    .endRecord();

    private Formats() {}

    static byte[] json(Reading reading) {
        return bytes(
                "{\"sensor\":\"%s\",\"time\":%s,\"value\":%s}"
                        .formatted(reading.sensor, reading.time, reading.value));
    }

    static byte[] avro(Reading reading) {
        return AvroSerializationSchema.forSpecific(Sample.class)
                .serialize(new Sample(reading.sensor, reading.time, reading.value));
    }

    static byte[] oneByte(Reading reading) {
        return new byte[] {(byte) reading.value};
    }
}
