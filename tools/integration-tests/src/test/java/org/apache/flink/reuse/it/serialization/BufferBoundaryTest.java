package org.apache.flink.reuse.it.serialization;

import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.core.memory.MemorySegment;
import org.apache.flink.core.memory.MemorySegmentFactory;
import org.apache.flink.runtime.io.disk.RandomAccessInputView;
import org.apache.flink.runtime.io.disk.SimpleCollectingOutputView;
import org.apache.flink.runtime.io.network.api.serialization.RecordDeserializer;
import org.apache.flink.runtime.io.network.api.serialization.SpillingAdaptiveSpanningRecordDeserializer;
import org.apache.flink.runtime.io.network.api.writer.RecordWriter;
import org.apache.flink.runtime.io.network.buffer.FreeingBufferRecycler;
import org.apache.flink.runtime.io.network.buffer.NetworkBuffer;
import org.apache.flink.runtime.plugable.NonReusingDeserializationDelegate;
import org.apache.flink.runtime.plugable.SerializationDelegate;
import org.apache.flink.types.Row;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

import static org.assertj.core.api.Assertions.assertThat;

/** Bulk strings and arrays on the views that cut records into network buffers and memory pages. */
class BufferBoundaryTest {

    private final TypeSerializer<Row> serializer =
            Types.ROW(Types.STRING, Types.STRING, Types.PRIMITIVE_ARRAY(Types.DOUBLE))
                    .createSerializer(new SerializerConfigImpl());

    @Provide
    Arbitrary<List<Row>> rows() {
        return Combinators.combine(
                        Arbitraries.strings().ascii().ofMaxLength(200),
                        Arbitraries.strings()
                                .withCharRange('\0', '\uffff')
                                .ofMaxLength(100)
                                .injectNull(0.1),
                        Arbitraries.integers()
                                .between(0, 60)
                                .map(n -> new Random(n).doubles(n).toArray()))
                .as((ascii, any, numbers) -> Row.of(ascii, any, numbers))
                .list()
                .ofMaxSize(6);
    }

    @Property(tries = 150, seed = "1")
    void recordsSpanNetworkBuffers(
            @ForAll("rows") List<Row> rows, @ForAll @IntRange(min = 5, max = 2000) int bufferSize)
            throws IOException {
        ByteArrayOutputStream sent = new ByteArrayOutputStream();
        SerializationDelegate<Row> writer = new SerializationDelegate<>(serializer);
        DataOutputSerializer out = new DataOutputSerializer(128);
        for (Row row : rows) {
            writer.setInstance(row);
            ByteBuffer record = RecordWriter.serializeRecord(out, writer);
            sent.write(record.array(), 0, record.limit());
        }

        var reader = new NonReusingDeserializationDelegate<>(serializer);
        var deserializer =
                new SpillingAdaptiveSpanningRecordDeserializer<
                        NonReusingDeserializationDelegate<Row>>(
                        new String[] {System.getProperty("java.io.tmpdir")});
        List<Row> received = new ArrayList<>();
        byte[] bytes = sent.toByteArray();
        for (int start = 0; start < bytes.length; start += bufferSize) {
            NetworkBuffer buffer =
                    new NetworkBuffer(
                            MemorySegmentFactory.allocateUnpooledSegment(bufferSize),
                            FreeingBufferRecycler.INSTANCE);
            buffer.writeBytes(bytes, start, Math.min(bufferSize, bytes.length - start));
            deserializer.setNextBuffer(buffer);
            RecordDeserializer.DeserializationResult result;
            do {
                result = deserializer.getNextRecord(reader);
                if (result.isFullRecord()) {
                    received.add(reader.getInstance());
                }
            } while (!result.isBufferConsumed());
        }
        assertThat(received).isEqualTo(rows);
    }

    @Property(tries = 150, seed = "2")
    void recordsSpanMemoryPages(
            @ForAll("rows") List<Row> rows, @ForAll @IntRange(min = 3, max = 9) int pageBits)
            throws IOException {
        int pageSize = 1 << pageBits;
        ArrayList<MemorySegment> pages = new ArrayList<>();
        var out =
                new SimpleCollectingOutputView(
                        pages,
                        () -> MemorySegmentFactory.allocateUnpooledSegment(pageSize),
                        pageSize);
        DataOutputSerializer flat = new DataOutputSerializer(128);
        for (Row row : rows) {
            serializer.serialize(row, out);
            serializer.serialize(row, flat);
        }

        var in = new RandomAccessInputView(pages, pageSize, out.getCurrentPositionInSegment());
        for (Row row : rows) {
            assertThat(serializer.deserialize(in)).isEqualTo(row);
        }
        byte[] paged = new byte[(int) out.getCurrentOffset()];
        in.setReadPosition(0);
        in.readFully(paged);
        assertThat(paged).isEqualTo(flat.getCopyOfBuffer());
    }
}
