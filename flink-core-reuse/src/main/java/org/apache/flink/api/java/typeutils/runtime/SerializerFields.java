package org.apache.flink.api.java.typeutils.runtime;

import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.typeutils.TypeExtractor;
import org.apache.flink.reuse.serialization.Tuples;
import org.apache.flink.types.Row;

import javax.annotation.Nullable;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Takes apart one of Flink's serializers that has a fixed set of fields, and builds it again around
 * other field serializers. It is in this package to reach those parts.
 */
@Internal
public final class SerializerFields<T> {

    private final TypeSerializer<?>[] serializers;
    @Nullable private final Class<?> targetClass;
    private final Function<TypeSerializer<?>[], TypeSerializer<?>> builder;

    private SerializerFields(
            TypeSerializer<?>[] serializers,
            @Nullable Class<?> targetClass,
            Function<TypeSerializer<?>[], TypeSerializer<?>> builder) {
        this.serializers = serializers;
        this.targetClass = targetClass;
        this.builder = builder;
    }

    /** Null for anything but Flink's Tuple, Row, POJO and nullable serializers. */
    @Nullable
    public static <T> SerializerFields<T> of(TypeSerializer<T> serializer) {
        Class<?> type = serializer.getClass();
        if (type == TupleSerializer.class) {
            TupleSerializer<?> tuple = (TupleSerializer<?>) serializer;
            return new SerializerFields<>(
                    tuple.getFieldSerializers(),
                    Tuples.hasOnlyTupleFields(tuple.getTupleClass()) ? tuple.getTupleClass() : null,
                    fields -> new TupleSerializer<>(tuple.getTupleClass(), fields));
        } else if (type == RowSerializer.class) {
            RowSerializer row = (RowSerializer) serializer;
            return new SerializerFields<>(
                    row.fieldSerializers(), Row.class, row::withFieldSerializers);
        } else if (type == PojoSerializer.class) {
            PojoSerializer<?> pojo = (PojoSerializer<?>) serializer;
            return new SerializerFields<>(
                    pojo.getFieldSerializers(),
                    TypeExtractor.isRecord(pojo.getPojoClass()) ? null : pojo.getPojoClass(),
                    fields -> withFields(pojo, fields));
        } else if (type == NullableSerializer.class) {
            NullableSerializer<?> nullable = (NullableSerializer<?>) serializer;
            return new SerializerFields<>(
                    new TypeSerializer<?>[] {nullable.originalSerializer()},
                    null,
                    inner -> NullableSerializer.wrap(inner[0], nullable.getLength() > 0));
        }
        return null;
    }

    public List<TypeSerializer<?>> serializers() {
        return Arrays.asList(serializers);
    }

    /** Whether the serializer's reusing read can overwrite any of its records completely. */
    public boolean hasTargets() {
        return targetClass != null;
    }

    /** Whether it can overwrite this one. A POJO's subclass has fields that are not listed here. */
    public boolean isTarget(T record) {
        return record.getClass() == targetClass;
    }

    /** A serializer of the same format, which shares all but the fields' with the original. */
    @SuppressWarnings("unchecked")
    public TypeSerializer<T> with(TypeSerializer<?>[] fieldSerializers) {
        return (TypeSerializer<T>) builder.apply(fieldSerializers);
    }

    @SuppressWarnings("unchecked")
    private static <P> PojoSerializer<P> withFields(
            PojoSerializer<P> pojo, TypeSerializer<?>[] fields) {
        return new PojoSerializer<>(
                pojo.getPojoClass(),
                pojo.getFields(),
                (TypeSerializer<Object>[]) fields,
                pojo.getRegisteredClasses(),
                pojo.getRegisteredSerializers(),
                pojo.getSubclassSerializerCache(),
                pojo.getSerializerConfig());
    }
}
