package org.apache.flink.reuse.serialization;

import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.reuse.testing.StockFlink;
import org.apache.flink.types.NullFieldException;
import org.apache.flink.util.InstantiationUtil;
import org.apache.flink.util.function.FunctionWithException;

import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

import java.io.EOFException;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/** Tuples, rows, arrays, lists and maps against the released classes. */
class StockParityTest {

    @Provide
    Arbitrary<Shapes.Sample> samples() {
        return Shapes.sharedWithStock();
    }

    @Property(tries = 200, seed = "1")
    void writesReadsAndCopiesLikeStock(@ForAll("samples") Shapes.Sample sample) throws IOException {
        TypeSerializer<Object> ours = sample.serializer();
        TypeSerializer<Object> stock = StockFlink.loader().twin(ours);
        assertThat(stock.getClass()).isNotEqualTo(ours.getClass());

        byte[] bytes = Wire.bytes(stock, sample.values());
        assertThat(Wire.bytes(ours, sample.values())).isEqualTo(bytes);
        assertThat(Wire.streamed(ours, sample.values()))
                .isEqualTo(Wire.streamed(stock, sample.values()));

        DataInputDeserializer oursIn = new DataInputDeserializer(bytes);
        DataInputDeserializer stockIn = new DataInputDeserializer(bytes);
        for (Object value : sample.values()) {
            assertThat(Described.of(ours.deserialize(oursIn)))
                    .isEqualTo(Described.of(stock.deserialize(stockIn)));
            assertThat(Described.of(ours.copy(value))).isEqualTo(Described.of(stock.copy(value)));
        }
        assertThat(oursIn.available()).isZero();
    }

    @Property(tries = 40, seed = "2")
    void isStoredLikeStockAfterUse(@ForAll("samples") Shapes.Sample sample) throws IOException {
        TypeSerializer<Object> ours = sample.serializer();
        TypeSerializer<Object> stock = StockFlink.loader().twin(ours);
        Wire.bytes(ours, sample.values());
        Wire.bytes(stock, sample.values());

        assertThat(snapshot(ours)).isEqualTo(snapshot(stock));
        TypeSerializer<Object> shipped = StockFlink.loader().twin(ours);
        assertThat(InstantiationUtil.serializeObject(shipped))
                .isEqualTo(InstantiationUtil.serializeObject(stock));
    }

    @Property(tries = 300, seed = "3")
    void truncatedInputIsAnEndOfFile(@ForAll("samples") Shapes.Sample sample, @ForAll Random random)
            throws IOException {
        byte[] bytes = Wire.bytes(sample.serializer(), sample.values().subList(0, 1));
        int length = random.nextInt(bytes.length);

        assertThatThrownBy(
                        () ->
                                sample.serializer()
                                        .deserialize(new DataInputDeserializer(bytes, 0, length)))
                .isInstanceOf(EOFException.class);
        assertThatThrownBy(
                        () ->
                                ReusingReader.of(sample.serializer())
                                        .read(new DataInputDeserializer(bytes, 0, length)))
                .isInstanceOf(EOFException.class);
    }

    @Property(tries = 300, seed = "4")
    void corruptInputHasStocksOutcome(
            @ForAll("samples") Shapes.Sample sample, @ForAll Random random) throws IOException {
        TypeSerializer<Object> ours = sample.serializer();
        TypeSerializer<Object> stock = StockFlink.loader().twin(ours);
        byte[] bytes = Wire.bytes(ours, Collections.singletonList(sample.values().get(0)));
        bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(8));

        Assume.that(!claimsAHugeLength(stock, bytes));

        String expected = outcome(stock::deserialize, bytes);
        assertThat(outcome(ours::deserialize, bytes)).isEqualTo(expected);
        assertThat(outcome(ReusingReader.of(ours)::read, bytes)).isEqualTo(expected);
    }

    @Example
    void aNullTupleFieldIsNamed() {
        TypeSerializer<Tuple3<Long, Long, Long>> serializer =
                Shapes.serializer(Types.TUPLE(Types.LONG, Types.LONG, Types.LONG));
        assertThatThrownBy(() -> Wire.bytes(serializer, List.of(Tuple3.of(1L, null, 3L))))
                .isInstanceOfSatisfying(
                        NullFieldException.class, e -> assertThat(e.getFieldPos()).isOne())
                .hasCauseInstanceOf(NullPointerException.class);
    }

    @Example
    void aTupleOfAnotherClassIsAskedForItsFields() throws IOException {
        TypeSerializer<Object> ours = Shapes.serializer(Types.TUPLE(Types.LONG, Types.STRING));
        Tuple2<Long, String> overriding =
                new Tuple2<>(0L, "") {
                    @Override
                    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
                    public <T> T getField(int position) {
                        return (T) Tuple2.of(1L, "one").getField(position);
                    }
                };
        for (Object other : List.of(overriding, Tuple3.of(1L, "one", 3))) {
            assertThat(ours.copy(other)).isEqualTo(Tuple2.of(1L, "one"));
            assertThat(Wire.bytes(ours, List.of(other)))
                    .isEqualTo(Wire.bytes(ours, List.of(Tuple2.of(1L, "one"))));
        }
    }

    @Example
    void aFieldOfTheWrongClassFailsTheCopyAsInStock() throws IOException {
        TypeSerializer<Object> ours = Shapes.serializer(Types.TUPLE(Types.LONG, Types.STRING));
        for (TypeSerializer<Object> each : List.of(ours, StockFlink.loader().twin(ours))) {
            assertThatThrownBy(() -> each.copy(Tuple2.of(1, "one")))
                    .isInstanceOf(ClassCastException.class)
                    .hasMessageContaining("java.lang.Long");
        }
    }

    /** Stock allocates whatever a length says, which would take the test's heap. */
    private static boolean claimsAHugeLength(TypeSerializer<Object> stock, byte[] bytes) {
        var in =
                new DataInputDeserializer(bytes) {
                    boolean huge;
                    int continuations;

                    @Override
                    public int readInt() throws IOException {
                        int value = super.readInt();
                        return stopIf(value > 1 << 20, value);
                    }

                    @Override
                    public int readUnsignedByte() throws IOException {
                        int value = super.readUnsignedByte();
                        continuations = value < 0x80 ? 0 : continuations + 1;
                        return stopIf(continuations > 2, value);
                    }

                    @Override
                    public float readFloat() throws IOException {
                        return Float.intBitsToFloat(super.readInt());
                    }

                    private int stopIf(boolean tooLarge, int value) throws IOException {
                        huge = tooLarge;
                        if (huge) {
                            throw new EOFException();
                        }
                        return value;
                    }
                };
        outcome(unused -> stock.deserialize(in), bytes);
        return in.huge;
    }

    private static String outcome(
            FunctionWithException<DataInputView, Object, IOException> read, byte[] bytes) {
        try {
            return Described.of(read.apply(new DataInputDeserializer(bytes)));
        } catch (IOException | RuntimeException e) {
            return "fails";
        }
    }

    private static byte[] snapshot(TypeSerializer<?> serializer) throws IOException {
        DataOutputSerializer out = new DataOutputSerializer(64);
        TypeSerializerSnapshot.writeVersionedSnapshot(out, serializer.snapshotConfiguration());
        return out.getCopyOfBuffer();
    }
}
