package org.apache.flink.reuse.serialization.kryo;

import org.apache.flink.reuse.serialization.RawMemory;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoCopyable;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.serializers.CollectionSerializer;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import com.esotericsoftware.kryo.serializers.FieldSerializer.CachedField;
import com.esotericsoftware.kryo.serializers.MapSerializer;
import org.objenesis.instantiator.ObjectInstantiator;

import javax.annotation.Nullable;

import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.stream.Stream;

/** How Kryo copies the instances of one class, going by the exact class of its serializer. */
final class ClassPlan {

    enum Kind {
        IMMUTABLE,
        FIELDS,
        COLLECTION,
        MAP,
        OTHER
    }

    final Kind kind;
    final FieldPlan[] fields;

    private final Kryo kryo;
    private final Class<?> type;
    @Nullable private final Registration registration;
    @Nullable private final Serializer<?> serializer;

    ClassPlan(Kryo kryo, Class<?> type) {
        this.kryo = kryo;
        this.type = type;
        // Kryo neither registers such a class for a copy, nor asks its serializer.
        boolean copiesItself = KryoCopyable.class.isAssignableFrom(type);
        this.registration = copiesItself ? null : kryo.getRegistration(type);
        this.serializer = copiesItself ? null : registration.getSerializer();
        try {
            this.kind = copiesItself ? Kind.OTHER : kindOf(serializer);
            this.fields =
                    kind == Kind.FIELDS
                            ? fieldsOf((FieldSerializer<?>) serializer)
                            : new FieldPlan[0];
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("This is not Flink's version of Kryo.", e);
        }
    }

    /** A user's serializer may register others when it is first needed. */
    boolean isStale() {
        return registration != null && registration.getSerializer() != serializer;
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    <T> T newInstance() {
        ObjectInstantiator<?> instantiator = registration.getInstantiator();
        return (T) (instantiator != null ? instantiator.newInstance() : kryo.newInstance(type));
    }

    static Field accessible(Class<?> owner, String name) throws NoSuchFieldException {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    private static Kind kindOf(Serializer<?> serializer) throws NoSuchMethodException {
        Class<?> type = serializer.getClass();
        if (type == FieldSerializer.class) {
            return Kind.FIELDS;
        } else if (type == CollectionSerializer.class) {
            return Kind.COLLECTION;
        } else if (type == MapSerializer.class) {
            return Kind.MAP;
        }
        return serializer.isImmutable()
                        && type.getMethod("copy", Kryo.class, Object.class).getDeclaringClass()
                                == Serializer.class
                ? Kind.IMMUTABLE
                : Kind.OTHER;
    }

    private static FieldPlan[] fieldsOf(FieldSerializer<?> serializer)
            throws ReflectiveOperationException {
        CachedField<?>[] transients =
                serializer.getCopyTransient()
                        ? (CachedField<?>[])
                                accessible(FieldSerializer.class, "transientFields").get(serializer)
                        : new CachedField<?>[0];
        CachedField<?>[] others = serializer.getFields();
        return Stream.concat(Arrays.stream(transients), Arrays.stream(others))
                .map(FieldPlan::new)
                .toArray(FieldPlan[]::new);
    }

    /** One field. The objects given to it must be of the plan's class. */
    static final class FieldPlan {
        private static final String PLAIN_REFERENCE =
                "com.esotericsoftware.kryo.serializers.UnsafeCacheFields$UnsafeObjectField";

        private final CachedField<?> field;
        private final long offset;

        FieldPlan(CachedField<?> field) {
            this.field = field;
            this.offset =
                    field.getClass().getName().equals(PLAIN_REFERENCE)
                            ? RawMemory.offsetOf(field.getField())
                            : -1;
        }

        boolean isPlainReference() {
            return offset >= 0;
        }

        @Nullable
        Object get(Object owner) {
            return RawMemory.getObject(owner, offset);
        }

        void set(Object owner, @Nullable Object value) {
            RawMemory.putObject(owner, offset, value);
        }

        void copyByKryo(Object original, Object copy) {
            field.copy(original, copy);
        }
    }
}
