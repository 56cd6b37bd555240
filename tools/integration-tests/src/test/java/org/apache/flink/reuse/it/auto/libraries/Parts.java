package org.apache.flink.reuse.it.auto.libraries;

import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.reuse.it.libraries.Records;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

import java.io.Serializable;

/** What the library hazards share. */
final class Parts {
    private Parts() {}

    static DataStream<Long> ids(StreamExecutionEnvironment env) {
        Records.registerChill(env.getConfig().getSerializerConfig());
        return env.fromSequence(1, 4);
    }

    /** Keeps each record, and shows it when the next one arrives. */
    static <T> DataStream<String> previous(DataStream<T> records) {
        Box<T> last = new Box<>();
        return records.map(
                record -> {
                    String text = "after " + last.value;
                    last.value = record;
                    return text;
                },
                Types.STRING);
    }

    /** Stands for a field of the lambda that captures it. */
    static final class Box<T> implements Serializable {
        T value;
    }
}
