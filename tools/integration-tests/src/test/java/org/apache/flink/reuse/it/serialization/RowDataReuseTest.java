package org.apache.flink.reuse.it.serialization;

import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.core.memory.MemorySegmentFactory;
import org.apache.flink.reuse.serialization.ReusingReader;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.VarCharType;
import org.apache.flink.types.RowKind;

import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

class RowDataReuseTest {

    private final RowDataSerializer numbers =
            new RowDataSerializer(new ArrayType(new BigIntType()));

    @Property(tries = 100, seed = "1")
    void rowsEqualFreshOnes(@ForAll @Size(max = 8) List<@Size(max = 20) long[]> arrays)
            throws IOException {
        byte[] bytes = bytes(numbers, arrays.stream().map(GenericArrayData::new));
        DataInputDeserializer fresh = new DataInputDeserializer(bytes);
        DataInputDeserializer reusing = new DataInputDeserializer(bytes);
        ReusingReader<RowData> reader = ReusingReader.of(numbers);
        byte[] mine = new byte[256];
        while (fresh.available() > 0) {
            RowData row = reader.read(reusing);
            assertThat(row).isEqualTo(numbers.deserialize(fresh));
            row.setRowKind(RowKind.DELETE);
            ((BinaryRowData) row).pointTo(MemorySegmentFactory.wrap(mine), 0, mine.length);
        }
        assertThat(mine).containsOnly(0);
    }

    @Example
    void aRowWithoutStringsReusesItsBytes() throws IOException {
        DataInputDeserializer in =
                new DataInputDeserializer(
                        bytes(numbers, Stream.of(new GenericArrayData(new long[] {1, 2}), null)));
        ReusingReader<RowData> reader = ReusingReader.of(numbers);
        BinaryRowData row = (BinaryRowData) reader.read(in);
        Object segments = row.getSegments();

        assertThat(reader.read(in)).isSameAs(row);
        assertThat(row.getSegments()).isSameAs(segments);
    }

    @Example
    void aNestedStringOutlivesItsRow() throws IOException {
        RowDataSerializer words = new RowDataSerializer(new ArrayType(VarCharType.STRING_TYPE));
        Stream<?> arrays =
                Stream.of("the first word", "the other word")
                        .map(
                                word ->
                                        new GenericArrayData(
                                                new Object[] {StringData.fromString(word)}));
        DataInputDeserializer in = new DataInputDeserializer(bytes(words, arrays));
        ReusingReader<RowData> reader = ReusingReader.of(words);
        StringData first = reader.read(in).getArray(0).getString(0);

        assertThat(reader.read(in).getArray(0).getString(0)).hasToString("the other word");
        assertThat(first).hasToString("the first word");
    }

    private static byte[] bytes(RowDataSerializer serializer, Stream<?> fields) throws IOException {
        DataOutputSerializer out = new DataOutputSerializer(64);
        for (Object field : fields.toList()) {
            serializer.serialize(GenericRowData.of(field), out);
        }
        return out.getCopyOfBuffer();
    }
}
