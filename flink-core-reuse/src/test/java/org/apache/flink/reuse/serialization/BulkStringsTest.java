package org.apache.flink.reuse.serialization;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.api.common.typeutils.base.StringValueSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataInputViewStreamWrapper;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.core.memory.DataOutputViewStreamWrapper;
import org.apache.flink.reuse.testing.StockFlink;
import org.apache.flink.types.StringValue;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

class BulkStringsTest {

    private static final TypeSerializer<String> OURS = StringSerializer.INSTANCE;
    private static final TypeSerializer<String> STOCK = StockFlink.loader().twin(OURS);

    /** ASCII, Latin-1, two and three bytes and their edges, an emoji, and unpaired surrogates. */
    private static final String[] PIECES = {
        "a", "\0", "\u007f", "\u0080", "ÿ", "ж", "\u3fff", "\u4000", "漢", "\uffff", "😀", "\ud83d",
        "\ude00"
    };

    /** Around the limits of words, the length prefix and the scratch buffers. */
    private static final int[] LENGTHS = {2, 6, 12, 16, 40, 127, 1365, 2048, 4096, 16383};

    @Provide
    Arbitrary<List<String>> texts() {
        return Arbitraries.randomValue(
                        random -> {
                            int length =
                                    LENGTHS[random.nextInt(LENGTHS.length)] - 2 + random.nextInt(5);
                            int kinds = 1 + random.nextInt(PIECES.length);
                            int plainOdds = new int[] {1, 3, length + 1}[random.nextInt(3)];
                            StringBuilder text = new StringBuilder();
                            while (text.length() < length) {
                                text.append(
                                        PIECES[
                                                random.nextInt(plainOdds) == 0
                                                        ? random.nextInt(kinds)
                                                        : 0]);
                            }
                            return text.toString();
                        })
                .injectNull(0.05)
                .list()
                .ofSize(4);
    }

    @Property(tries = 400, seed = "1")
    void writesReadsAndCopiesStocksBytes(@ForAll("texts") List<String> texts) throws IOException {
        byte[] bytes = Wire.bytes(STOCK, texts);
        assertThat(Wire.bytes(OURS, texts)).isEqualTo(bytes);
        assertThat(Wire.streamed(OURS, texts)).isEqualTo(bytes);

        DataInputView array = new DataInputDeserializer(bytes);
        DataInputView stream = new DataInputViewStreamWrapper(new ByteArrayInputStream(bytes));
        DataInputView copySource = new DataInputDeserializer(bytes);
        DataOutputSerializer copy = new DataOutputSerializer(1);
        for (String text : texts) {
            assertThat(OURS.deserialize(array)).isEqualTo(text);
            assertThat(OURS.deserialize(stream)).isEqualTo(text);
            OURS.copy(copySource, copy);
        }
        assertThat(copy.getCopyOfBuffer()).isEqualTo(bytes);
    }

    @Property(tries = 100, seed = "2")
    @SuppressWarnings("unchecked")
    void stringValueHasStocksBytes(@ForAll("texts") List<String> texts) throws Exception {
        TypeSerializer<Object> stock =
                (TypeSerializer<Object>)
                        (TypeSerializer<?>)
                                StockFlink.loader().twin(StringValueSerializer.INSTANCE);
        StringValue target = new StringValue();
        for (String text : texts) {
            StringValue value = new StringValue(String.valueOf(text));
            Object stockValue =
                    stock.createInstance()
                            .getClass()
                            .getConstructor(CharSequence.class)
                            .newInstance(value.getValue());
            byte[] bytes = Wire.bytes(stock, List.of(stockValue));

            assertThat(Wire.bytes(StringValueSerializer.INSTANCE, List.of(value))).isEqualTo(bytes);
            target.read(new DataInputDeserializer(bytes));
            assertThat(target.getValue()).isEqualTo(value.getValue());
        }
    }

    @Property(tries = 2000, seed = "3")
    void readsAnyBytesAsStockDoes(
            @ForAll @IntRange(max = 60) int prefix, @ForAll @Size(max = 150) byte[] rest) {
        byte[] bytes = new byte[rest.length + 1];
        bytes[0] = (byte) prefix;
        System.arraycopy(rest, 0, bytes, 1, rest.length);
        assertThat(outcome(OURS, bytes)).isEqualTo(outcome(STOCK, bytes));
    }

    @Example
    void aFalseLengthAllocatesNoMoreThanInStock() throws IOException {
        byte[] claimsAMillion =
                Arrays.copyOf(Wire.bytes(STOCK, List.of("x".repeat(1_000_000))), 10_000);
        allocatedByFailing(OURS, claimsAMillion);
        // The slack is for the exception's deeper stack trace.
        assertThat(allocatedByFailing(OURS, claimsAMillion))
                .isLessThan(allocatedByFailing(STOCK, claimsAMillion) + 4096);
    }

    @Example
    void aViewThatScribblesOnItsArgumentCannotChangeAString() throws IOException {
        String text = new String("immutable".toCharArray());
        OutputStream encrypting =
                new OutputStream() {
                    @Override
                    public void write(int b) {}

                    @Override
                    public void write(byte[] bytes, int offset, int length) {
                        Arrays.fill(bytes, (byte) '?');
                    }
                };
        OURS.serialize(text, new DataOutputViewStreamWrapper(encrypting));
        assertThat(text).isEqualTo("immutable");
    }

    private static String outcome(TypeSerializer<String> serializer, byte[] bytes) {
        DataInputDeserializer in = new DataInputDeserializer(bytes);
        try {
            return serializer.deserialize(in) + " up to " + in.getPosition();
        } catch (IOException e) {
            return e.toString();
        }
    }

    private static long allocatedByFailing(TypeSerializer<String> serializer, byte[] bytes) {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        assertThatThrownBy(() -> serializer.deserialize(new DataInputDeserializer(bytes)))
                .isInstanceOf(EOFException.class);
        return threads.getCurrentThreadAllocatedBytes() - before;
    }
}
