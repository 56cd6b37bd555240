package org.apache.flink.reuse.serialization.slot;

import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.BooleanValueSerializer;
import org.apache.flink.api.common.typeutils.base.ByteValueSerializer;
import org.apache.flink.api.common.typeutils.base.CharValueSerializer;
import org.apache.flink.api.common.typeutils.base.DateSerializer;
import org.apache.flink.api.common.typeutils.base.DoubleValueSerializer;
import org.apache.flink.api.common.typeutils.base.FloatValueSerializer;
import org.apache.flink.api.common.typeutils.base.GenericArraySerializer;
import org.apache.flink.api.common.typeutils.base.IntValueSerializer;
import org.apache.flink.api.common.typeutils.base.ListSerializer;
import org.apache.flink.api.common.typeutils.base.LongValueSerializer;
import org.apache.flink.api.common.typeutils.base.MapSerializer;
import org.apache.flink.api.common.typeutils.base.ShortValueSerializer;
import org.apache.flink.api.common.typeutils.base.SqlDateSerializer;
import org.apache.flink.api.common.typeutils.base.SqlTimeSerializer;
import org.apache.flink.api.common.typeutils.base.SqlTimestampSerializer;
import org.apache.flink.api.common.typeutils.base.StringValueSerializer;
import org.apache.flink.api.java.typeutils.runtime.EitherSerializer;
import org.apache.flink.api.java.typeutils.runtime.RowSerializer;
import org.apache.flink.api.java.typeutils.runtime.SerializerFields;
import org.apache.flink.api.java.typeutils.runtime.TupleSerializer;
import org.apache.flink.reuse.serialization.BasicSerializers;

import javax.annotation.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/**
 * Decides, by a serializer's exact class, how far reuse reaches into its records. A serializer that
 * is not known here reads fresh objects, and so does a user's own {@code Value} type: nothing says
 * that their reusing read overwrites everything.
 */
@Internal
public final class Slots {

    /** Their reusing read overwrites the whole object, and it refers to no other. */
    private static final List<Class<?>> LEAVES =
            Arrays.asList(
                    BooleanValueSerializer.class,
                    ByteValueSerializer.class,
                    CharValueSerializer.class,
                    ShortValueSerializer.class,
                    IntValueSerializer.class,
                    LongValueSerializer.class,
                    FloatValueSerializer.class,
                    DoubleValueSerializer.class,
                    StringValueSerializer.class,
                    DateSerializer.class,
                    SqlDateSerializer.class,
                    SqlTimeSerializer.class,
                    SqlTimestampSerializer.class);

    private Slots() {}

    /**
     * Returns a source of slots, each with targets of its own, or null if nothing can be reused. A
     * slot's {@code deserialize} returns a value that is valid until its next call.
     */
    @Nullable
    @SuppressWarnings("unchecked")
    public static <T> Supplier<TypeSerializer<T>> plan(TypeSerializer<T> serializer) {
        return (Supplier<TypeSerializer<T>>) planByClass(serializer);
    }

    /**
     * Like {@link #plan}, for a container's elements. A tuple or row of boxes and strings is read
     * fresh there: storing each field into an old one costs more than making a new one.
     */
    @Nullable
    static <T> Supplier<TypeSerializer<T>> planElement(TypeSerializer<T> serializer) {
        SerializerFields<T> fields =
                serializer instanceof TupleSerializer || serializer instanceof RowSerializer
                        ? SerializerFields.of(serializer)
                        : null;
        boolean isFlat =
                fields != null
                        && fields.serializers().stream().allMatch(BasicSerializers::isImmutable);
        return isFlat ? null : plan(serializer);
    }

    @Nullable
    private static <T> Supplier<?> planByClass(TypeSerializer<T> serializer) {
        Class<?> type = serializer.getClass();
        if (LEAVES.contains(type)) {
            return () -> new TargetSlot<>(serializer, value -> true);
        } else if (type == GenericArraySerializer.class) {
            return ContainerSlots.plan((GenericArraySerializer<?>) serializer);
        } else if (type == ListSerializer.class) {
            return ContainerSlots.plan((ListSerializer<?>) serializer);
        } else if (type == MapSerializer.class) {
            return ContainerSlots.plan((MapSerializer<?, ?>) serializer);
        } else if (type == EitherSerializer.class) {
            return EitherSlot.plan((EitherSerializer<?, ?>) serializer);
        } else if (type.getName().equals(RowDataSlot.SERIALIZER)) {
            return RowDataSlot.plan(serializer);
        } else if (type.getName().equals(AvroSlot.SERIALIZER)) {
            return AvroSlot.plan(serializer);
        }
        SerializerFields<T> composite = SerializerFields.of(serializer);
        return composite == null ? PrimitiveArraySlot.plan(serializer) : planComposite(composite);
    }

    @Nullable
    private static <T> Supplier<TypeSerializer<T>> planComposite(SerializerFields<T> composite) {
        List<Supplier<? extends TypeSerializer<?>>> fields = new ArrayList<>();
        boolean anyFieldReuses = false;
        for (TypeSerializer<?> field : composite.serializers()) {
            Supplier<? extends TypeSerializer<?>> slots = plan(field);
            anyFieldReuses |= slots != null;
            fields.add(slots != null ? slots : fresh(field));
        }
        if (!composite.hasTargets() && !anyFieldReuses) {
            return null;
        }
        return () -> {
            TypeSerializer<?>[] slots = new TypeSerializer<?>[fields.size()];
            Arrays.setAll(slots, i -> fields.get(i).get());
            TypeSerializer<T> reader = composite.with(slots);
            return composite.hasTargets()
                    ? new TargetSlot<>(reader, composite::isTarget)
                    : new FreshSlot<>(reader);
        };
    }

    /** Like {@link #plan}, but falls back to fresh reads. */
    static <T> Supplier<TypeSerializer<T>> planOrFresh(TypeSerializer<T> serializer) {
        Supplier<TypeSerializer<T>> slots = plan(serializer);
        return slots != null ? slots : fresh(serializer);
    }

    private static <T> Supplier<TypeSerializer<T>> fresh(TypeSerializer<T> field) {
        // Flink's basic serializers ignore a target, and compiled code inlines them if it sees
        // them.
        TypeSerializer<T> reader =
                BasicSerializers.isImmutable(field) ? field : new FreshSlot<>(field);
        return () -> reader;
    }
}
