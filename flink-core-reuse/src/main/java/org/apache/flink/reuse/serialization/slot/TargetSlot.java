package org.apache.flink.reuse.serialization.slot;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;

import javax.annotation.Nullable;

import java.io.IOException;
import java.util.function.Predicate;

/** Keeps the first fit object that a serializer returns, as the target of its later reads. */
@SuppressWarnings("serial")
final class TargetSlot<T> extends Slot<T> {

    private final Predicate<? super T> isFitTarget;
    @Nullable private T target;

    /**
     * @param serializer must overwrite all of a target, and write into nothing that it refers to
     */
    TargetSlot(TypeSerializer<T> serializer, Predicate<? super T> isFitTarget) {
        super(serializer);
        this.isFitTarget = isFitTarget;
    }

    @Override
    public T deserialize(DataInputView in) throws IOException {
        if (target != null) {
            return serializer.deserialize(target, in);
        }
        T value = serializer.deserialize(in);
        if (value != null && isFitTarget.test(value)) {
            target = value;
        }
        return value;
    }
}
