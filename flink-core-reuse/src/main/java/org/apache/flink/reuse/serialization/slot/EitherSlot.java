package org.apache.flink.reuse.serialization.slot;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.typeutils.runtime.EitherSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.types.Either;

import javax.annotation.Nullable;

import java.io.IOException;
import java.util.function.Supplier;

/** Keeps a target for each side. */
@SuppressWarnings("serial")
final class EitherSlot<L, R> extends Slot<Either<L, R>> {

    private final TypeSerializer<L> leftValues;
    private final TypeSerializer<R> rightValues;
    @Nullable private Either.Left<L, R> left;
    @Nullable private Either.Right<L, R> right;

    private EitherSlot(
            EitherSerializer<L, R> serializer,
            TypeSerializer<L> leftValues,
            TypeSerializer<R> rightValues) {
        super(serializer);
        this.leftValues = leftValues;
        this.rightValues = rightValues;
    }

    static <L, R> Supplier<TypeSerializer<Either<L, R>>> plan(EitherSerializer<L, R> either) {
        Supplier<TypeSerializer<L>> left = Slots.planOrFresh(either.getLeftSerializer());
        Supplier<TypeSerializer<R>> right = Slots.planOrFresh(either.getRightSerializer());
        return () -> new EitherSlot<>(either, left.get(), right.get());
    }

    @Override
    public Either<L, R> deserialize(DataInputView in) throws IOException {
        if (in.readBoolean()) {
            L value = leftValues.deserialize(in);
            if (left == null) {
                left = Either.Left.of(value);
            }
            left.setValue(value);
            return left;
        }
        R value = rightValues.deserialize(in);
        if (right == null) {
            right = Either.Right.of(value);
        }
        right.setValue(value);
        return right;
    }
}
