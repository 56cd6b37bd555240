package org.apache.flink.reuse.serialization.slot;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.array.BooleanPrimitiveArraySerializer;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.api.common.typeutils.base.array.CharPrimitiveArraySerializer;
import org.apache.flink.api.common.typeutils.base.array.DoublePrimitiveArraySerializer;
import org.apache.flink.api.common.typeutils.base.array.FloatPrimitiveArraySerializer;
import org.apache.flink.api.common.typeutils.base.array.IntPrimitiveArraySerializer;
import org.apache.flink.api.common.typeutils.base.array.LongPrimitiveArraySerializer;
import org.apache.flink.api.common.typeutils.base.array.ShortPrimitiveArraySerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.reuse.serialization.bulk.BulkArray;
import org.apache.flink.util.function.BiConsumerWithException;

import javax.annotation.Nullable;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Fills the previous array again if the next has the same length. */
@SuppressWarnings("serial")
final class PrimitiveArraySlot<A> extends Slot<A> {

    private static final Map<Class<?>, Supplier<TypeSerializer<?>>> PLANS = new HashMap<>();

    static {
        add(BytePrimitiveArraySerializer.INSTANCE, byte[]::new, DataInputView::readFully);
        add(IntPrimitiveArraySerializer.INSTANCE, int[]::new, BulkArray.INTS::read);
        add(LongPrimitiveArraySerializer.INSTANCE, long[]::new, BulkArray.LONGS::read);
        add(FloatPrimitiveArraySerializer.INSTANCE, float[]::new, BulkArray.FLOATS::read);
        add(DoublePrimitiveArraySerializer.INSTANCE, double[]::new, BulkArray.DOUBLES::read);
        add(
                BooleanPrimitiveArraySerializer.INSTANCE,
                boolean[]::new,
                PrimitiveArraySlot::fillBooleans);
        add(CharPrimitiveArraySerializer.INSTANCE, char[]::new, PrimitiveArraySlot::fillChars);
        add(ShortPrimitiveArraySerializer.INSTANCE, short[]::new, PrimitiveArraySlot::fillShorts);
    }

    private final IntFunction<A> factory;
    private final BiConsumerWithException<DataInputView, A, IOException> filler;
    private A target;
    private int targetLength;

    private PrimitiveArraySlot(
            TypeSerializer<A> serializer,
            IntFunction<A> factory,
            BiConsumerWithException<DataInputView, A, IOException> filler) {
        super(serializer);
        this.factory = factory;
        this.filler = filler;
        this.target = factory.apply(0);
    }

    @Nullable
    static Supplier<TypeSerializer<?>> plan(TypeSerializer<?> serializer) {
        return PLANS.get(serializer.getClass());
    }

    @Override
    public A deserialize(DataInputView in) throws IOException {
        int length = in.readInt();
        if (length != targetLength) {
            target = factory.apply(length);
            targetLength = length;
        }
        filler.accept(in, target);
        return target;
    }

    private static <A> void add(
            TypeSerializer<A> serializer,
            IntFunction<A> factory,
            BiConsumerWithException<DataInputView, A, IOException> filler) {
        PLANS.put(
                serializer.getClass(), () -> new PrimitiveArraySlot<>(serializer, factory, filler));
    }

    private static void fillBooleans(DataInputView in, boolean[] array) throws IOException {
        for (int i = 0; i < array.length; i++) {
            array[i] = in.readBoolean();
        }
    }

    private static void fillChars(DataInputView in, char[] array) throws IOException {
        for (int i = 0; i < array.length; i++) {
            array[i] = in.readChar();
        }
    }

    private static void fillShorts(DataInputView in, short[] array) throws IOException {
        for (int i = 0; i < array.length; i++) {
            array[i] = in.readShort();
        }
    }
}
