package org.apache.flink.reuse.pojo;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.BigDecSerializer;
import org.apache.flink.api.common.typeutils.base.BigIntSerializer;
import org.apache.flink.api.common.typeutils.base.EnumSerializer;
import org.apache.flink.api.common.typeutils.base.InstantSerializer;
import org.apache.flink.api.common.typeutils.base.LocalDateSerializer;
import org.apache.flink.api.common.typeutils.base.LocalDateTimeSerializer;
import org.apache.flink.api.common.typeutils.base.LocalTimeSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.api.java.tuple.Tuple;
import org.apache.flink.api.java.typeutils.runtime.PojoSerializer;
import org.apache.flink.api.java.typeutils.runtime.TupleSerializer;

import javax.annotation.Nullable;

import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.Map;

import static org.apache.flink.util.Preconditions.checkNotNull;

/** One serialized field of a POJO: on the wire a null flag, then the value unless it is null. */
public final class PojoSlot {

    public enum Kind {
        /** A primitive field with Flink's serializer for its type. */
        PRIMITIVE,
        /** A box, string, enum, big number or java.time value, which a copy shares. */
        IMMUTABLE,
        /** Has a {@link PojoSerializer}. */
        POJO,
        /** Has any other serializer. */
        OTHER,
        /** The class has lost this field: written as null, skipped when read. */
        REMOVED
    }

    private static final String BASE_SERIALIZERS = "org.apache.flink.api.common.typeutils.base.";

    /** By field type, the serializer whose copy returns its argument. */
    private static final Map<Class<?>, Class<?>> SHARING_SERIALIZERS = new HashMap<>();

    static {
        for (Primitive primitive : Primitive.values()) {
            SHARING_SERIALIZERS.put(primitive.type, primitive.serializer);
            SHARING_SERIALIZERS.put(primitive.box, primitive.serializer);
        }
        SHARING_SERIALIZERS.put(String.class, StringSerializer.class);
        SHARING_SERIALIZERS.put(BigInteger.class, BigIntSerializer.class);
        SHARING_SERIALIZERS.put(BigDecimal.class, BigDecSerializer.class);
        SHARING_SERIALIZERS.put(Instant.class, InstantSerializer.class);
        SHARING_SERIALIZERS.put(LocalDate.class, LocalDateSerializer.class);
        SHARING_SERIALIZERS.put(LocalTime.class, LocalTimeSerializer.class);
        SHARING_SERIALIZERS.put(LocalDateTime.class, LocalDateTimeSerializer.class);
    }

    private final int index;
    @Nullable private final Field field;
    private final TypeSerializer<?> serializer;
    private final Kind kind;

    PojoSlot(int index, @Nullable Field field, TypeSerializer<?> serializer) {
        this.index = index;
        this.field = field;
        this.serializer = serializer;
        this.kind = field == null ? Kind.REMOVED : kindOf(field.getType(), serializer);
    }

    public int index() {
        return index;
    }

    public Kind kind() {
        return kind;
    }

    /** Not for a removed field. */
    public Field field() {
        return checkNotNull(field, "The class has lost this field.");
    }

    public TypeSerializer<?> serializer() {
        return serializer;
    }

    /**
     * Flink's read first gives each field {@code createInstance()}, then overwrites it. Is there
     * user code in that call, whose effects someone could see?
     */
    boolean hasVisibleDefault() {
        return kind != Kind.REMOVED && mayRunUserCode(serializer);
    }

    /** Whether no value of a field of this type can change or refer to a POJO. */
    static boolean isPlainValue(Class<?> type) {
        return type.isEnum() || SHARING_SERIALIZERS.containsKey(type);
    }

    private static Kind kindOf(Class<?> type, TypeSerializer<?> serializer) {
        Class<?> sharing = type.isEnum() ? EnumSerializer.class : SHARING_SERIALIZERS.get(type);
        if (serializer.getClass() == sharing) {
            return type.isPrimitive() ? Kind.PRIMITIVE : Kind.IMMUTABLE;
        }
        return serializer instanceof PojoSerializer ? Kind.POJO : Kind.OTHER;
    }

    private static boolean mayRunUserCode(TypeSerializer<?> serializer) {
        if (serializer.getClass() != TupleSerializer.class) {
            // Those make constants, dates, and empty arrays, collections and values.
            return !serializer.getClass().getName().startsWith(BASE_SERIALIZERS);
        }
        TupleSerializer<?> tuple = (TupleSerializer<?>) serializer;
        for (TypeSerializer<?> part : tuple.getFieldSerializers()) {
            if (mayRunUserCode(part)) {
                return true;
            }
        }
        return tuple.getTupleClass() != Tuple.getTupleClass(tuple.getArity());
    }
}
