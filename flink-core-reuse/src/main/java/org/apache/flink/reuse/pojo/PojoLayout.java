package org.apache.flink.reuse.pojo;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.typeutils.TypeExtractor;
import org.apache.flink.api.java.typeutils.runtime.PojoCodec;
import org.apache.flink.api.java.typeutils.runtime.PojoSerializer;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What one {@link PojoSerializer} does with instances of exactly its class. Two serializers of a
 * class can differ: a restored one has the fields and the order of its snapshot.
 */
public final class PojoLayout {

    private final Class<?> type;
    private final List<PojoSlot> slots;

    /**
     * @param fields in the order they are written; null where the class has lost the field
     */
    public PojoLayout(Class<?> type, Field[] fields, TypeSerializer<?>[] serializers) {
        List<PojoSlot> all = new ArrayList<>(serializers.length);
        for (int i = 0; i < serializers.length; i++) {
            all.add(new PojoSlot(i, fields[i], serializers[i]));
        }
        this.type = type;
        this.slots = Collections.unmodifiableList(all);
    }

    public static PojoLayout of(PojoSerializer<?> serializer) {
        return PojoCodec.layoutOf(serializer);
    }

    public Class<?> type() {
        return type;
    }

    public boolean isRecord() {
        return TypeExtractor.isRecord(type);
    }

    /** If so, every value is of a subclass and has a serializer of its own. */
    public boolean isAbstract() {
        return Modifier.isAbstract(type.getModifiers());
    }

    /** In the order they are written. */
    public List<PojoSlot> slots() {
        return slots;
    }

    /**
     * The instance fields that a copy or a read leaves as the constructor set them: transient ones,
     * and those added since a restored serializer's snapshot.
     */
    public List<Field> unserializedFields() {
        Set<Field> serialized = new HashSet<>();
        for (PojoSlot slot : slots) {
            if (slot.kind() != PojoSlot.Kind.REMOVED) {
                serialized.add(slot.field());
            }
        }
        List<Field> rest = new ArrayList<>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !serialized.contains(field)) {
                    rest.add(field);
                }
            }
        }
        return rest;
    }

    /** Equal for layouts that compile to the same code. It refers to no serializer. */
    List<Object> shape() {
        List<Object> shape = new ArrayList<>(3 * slots.size());
        for (PojoSlot slot : slots) {
            shape.add(slot.kind());
            if (slot.kind() != PojoSlot.Kind.REMOVED) {
                shape.add(slot.field());
                shape.add(slot.hasVisibleDefault());
            }
        }
        return shape;
    }
}
