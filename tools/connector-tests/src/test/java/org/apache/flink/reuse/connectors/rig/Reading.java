package org.apache.flink.reuse.connectors.rig;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.LongStream;

/** The record of most pipelines. */
public class Reading {
    public static final int COUNT = 12;

    public String sensor;
    public long time;
    public long value;
    public byte[] raw;

    /** What every source is given. */
    public static List<Reading> samples() {
        return LongStream.rangeClosed(1, COUNT).mapToObj(Reading::number).toList();
    }

    public static Reading number(long number) {
        return of("s" + number % 2, number * 1000, number);
    }

    public static Reading of(String sensor, long time, long value) {
        Reading reading = new Reading();
        reading.sensor = sensor;
        reading.time = time;
        reading.value = value;
        return reading;
    }

    public Reading fill(String line) {
        String[] columns = line.split(",");
        sensor = columns[0];
        time = Long.parseLong(columns[1]);
        value = Long.parseLong(columns[2]);
        return this;
    }

    public Reading fill(byte[] line) {
        return fill(new String(line, StandardCharsets.UTF_8));
    }

    public byte[] toBytes() {
        return toString().getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public String toString() {
        return sensor + "," + time + "," + value;
    }
}
