package org.apache.flink.reuse.chain;

import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.LatencyMarker;
import org.apache.flink.streaming.runtime.streamrecord.RecordAttributes;
import org.apache.flink.streaming.runtime.streamrecord.StreamElement;
import org.apache.flink.streaming.runtime.streamrecord.StreamElementSerializer;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

class ReusingElementReaderTest {
    private final Random random = new Random(3);

    private StreamElement anyElement() {
        Tuple2<Long, String> value = Tuple2.of(random.nextLong(), "s" + random.nextInt());
        return switch (random.nextInt(8)) {
            case 0 -> new Watermark(random.nextLong());
            case 1 -> random.nextBoolean() ? WatermarkStatus.IDLE : WatermarkStatus.ACTIVE;
            case 2 -> new LatencyMarker(random.nextLong(), new OperatorID(1, 2), 3);
            case 3 -> new RecordAttributes(random.nextBoolean());
            case 4, 5 -> new StreamRecord<>(value);
            default -> new StreamRecord<>(value, random.nextLong());
        };
    }

    @Test
    void readsAnySequenceOfElementsWhateverOperatorsLeaveInTheEnvelope() throws IOException {
        TypeSerializer<Tuple2<Long, String>> serializer =
                Types.<Tuple2<Long, String>>TUPLE(Types.LONG, Types.STRING)
                        .createSerializer(new SerializerConfigImpl());
        List<StreamElement> sent = Stream.generate(this::anyElement).limit(5_000).toList();
        DataOutputSerializer out = new DataOutputSerializer(64);
        for (StreamElement element : sent) {
            new StreamElementSerializer<>(serializer).serialize(element, out);
        }

        DataInputDeserializer in = new DataInputDeserializer(out.wrapAsByteBuffer());
        ReusingElementReader<Tuple2<Long, String>> reader = new ReusingElementReader<>(serializer);
        Tuple2<Long, String> mapResult = Tuple2.of(-1L, "the function's own");
        for (StreamElement expected : sent) {
            reader.read(in);
            assertThat(reader.getInstance()).isEqualTo(expected);
            if (expected.isRecord()) {
                reader.getInstance().asRecord().replace(mapResult, 42);
            }
        }
        assertThat(mapResult).isEqualTo(Tuple2.of(-1L, "the function's own"));
    }
}
