package org.apache.flink.reuse.plan;

import org.apache.flink.reuse.analysis.Constructors;
import org.apache.flink.reuse.analysis.GeneratedCode;
import org.apache.flink.reuse.analysis.Shape;
import org.apache.flink.reuse.analysis.Slot;
import org.apache.flink.reuse.analysis.Texts;
import org.apache.flink.reuse.analysis.ThriftCode;

import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.TypeUtils;

import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The form that a generated Thrift struct has once it is written and read into a new instance. */
final class ThriftForm {
    private static final int MAX_STRUCTS = 200;
    private static final String SET_BITS = "__isset_bitfield";

    /** {@code TFieldRequirementType.OPTIONAL}. */
    private static final Byte OPTIONAL = 2;

    private final RecordForm form;
    private final Set<Class<?>> open = new HashSet<>();
    private int structs;

    ThriftForm(RecordForm form) {
        this.form = form;
    }

    Shape struct(Class<?> type) throws ReflectiveOperationException {
        if (!open.add(type) || ++structs > MAX_STRUCTS) {
            throw new UnknownForm("the struct " + type.getName() + " is recursive or too large");
        }
        Map<String, Boolean> optionalByName = fieldsOfGenerated(type);
        Object effect = Constructors.effectOfDefault(type, Collections.emptySet());
        if (effect != null) {
            throw new UnknownForm(effect.toString());
        }
        Object blank = type.getConstructor().newInstance();
        Shape shape = new Shape(type, null);
        Set<String> marked = new HashSet<>();
        long alwaysWritten = 0;
        for (Field field : Objects.requireNonNull(RecordForm.instanceFields(type)).values()) {
            Boolean optional = optionalByName.get(field.getName());
            if (optional == null) {
                continue;
            }
            Object initial = FieldUtils.readField(field, blank, true);
            if (!field.getType().isPrimitive()) {
                shape.slots().put(field.getName(), slot(field.getGenericType()));
                if (initial != null) {
                    // A null is not written, so the copy has the default.
                    check(shape, field.getName()).require(field, Objects::nonNull);
                }
            } else if (optional) {
                requireSetOrInitial(shape, field, blank, initial);
            } else {
                alwaysWritten |= bitOf(field);
                marked.add(field.getName().toUpperCase(Locale.ROOT));
            }
        }
        if (alwaysWritten != 0) {
            long mask = alwaysWritten;
            check(shape, SET_BITS).require(setBitsOf(type), bits -> areSet(bits, mask));
        }
        shape.acceptNewWith(marked);
        open.remove(type);
        return shape;
    }

    /** An optional number that is not marked as set is not written. */
    private void requireSetOrInitial(Shape shape, Field field, Object blank, Object initial)
            throws ReflectiveOperationException {
        long bit = bitOf(field);
        Field setBits = setBitsOf(shape.type());
        boolean beginsUnset = !areSet(setBits.get(blank), bit);
        shape.checkedFields().add(SET_BITS);
        check(shape, field.getName())
                .require(
                        setBits,
                        field,
                        (bits, value) ->
                                areSet(bits, bit) || (beginsUnset && initial.equals(value)));
    }

    private Internals check(Shape shape, String field) {
        shape.requireSetting(Shape.NORMAL);
        shape.checkedFields().add(field);
        return form.internalsOf(shape);
    }

    private static boolean areSet(Object bits, long mask) {
        return (((Number) bits).longValue() & mask) == mask;
    }

    private static Field setBitsOf(Class<?> type) throws NoSuchFieldException {
        Field field = type.getDeclaredField(SET_BITS);
        field.setAccessible(true);
        return field;
    }

    private static long bitOf(Field field) throws ReflectiveOperationException {
        String name = "__" + field.getName().toUpperCase(Locale.ROOT) + "_ISSET_ID";
        Field index = field.getDeclaringClass().getDeclaredField(name);
        index.setAccessible(true);
        return 1L << index.getInt(null);
    }

    /** Whether each field is optional. The class must have no other, and read into JDK's usual. */
    private static Map<String, Boolean> fieldsOfGenerated(Class<?> type)
            throws ReflectiveOperationException {
        String refusal = type.getName() + " is not a plain struct as Thrift generates it";
        if (type.getSuperclass() != Object.class
                || FieldUtils.getDeclaredField(type, "metaDataMap") == null) {
            throw new UnknownForm(refusal);
        }
        Map<String, Boolean> optional = new HashMap<>();
        for (Object each : ((Map<?, ?>) type.getField("metaDataMap").get(null)).values()) {
            optional.put(
                    (String) RecordForm.read(each, "fieldName"),
                    OPTIONAL.equals(RecordForm.read(each, "requirementType")));
        }
        Set<String> names =
                new HashSet<>(Objects.requireNonNull(RecordForm.instanceFields(type)).keySet());
        names.remove(SET_BITS);
        String schemeName = type.getName() + "$" + type.getSimpleName() + "StandardScheme";
        Class<?> scheme = Class.forName(schemeName, false, type.getClassLoader());
        Set<String> made = GeneratedCode.instantiatedBy(scheme);
        if (!names.equals(optional.keySet())
                || !ThriftCode.movesFields(type, scheme, names)
                || made == null
                || made.stream()
                        .anyMatch(
                                name -> name.matches("java\\.util\\.(?!(ArrayList|Hash...)$).*"))) {
            throw new UnknownForm(refusal);
        }
        return optional;
    }

    private Slot slot(Type declared) throws ReflectiveOperationException {
        Class<?> type = TypeUtils.getRawType(declared, null);
        if (type == ByteBuffer.class) {
            // The copy gives a view of all the record's bytes, so any buffer is a stranger.
            return Slot.of(type);
        } else if (type == List.class || type == Set.class || type == Map.class) {
            return container(type, ((ParameterizedType) declared).getActualTypeArguments());
        }
        Shape shape = new Shape(type, null);
        if (type == String.class) {
            shape.requireSetting(Shape.NORMAL);
            form.internalsOf(shape).require(text -> Texts.isWellFormed((String) text));
        }
        if (shape.isValue() && !type.isEnum()) {
            form.recreated.add(type);
        }
        return Slot.of(type, shape.isValue() ? shape : struct(type));
    }

    private Slot container(Class<?> type, Type[] arguments) throws ReflectiveOperationException {
        Shape shape =
                new Shape(
                        type == List.class
                                ? ArrayList.class
                                : type == Set.class ? HashSet.class : HashMap.class,
                        null);
        shape.slots().put(Shape.ITEMS, slot(arguments[arguments.length - 1]));
        if (type == Map.class) {
            shape.slots().put(Shape.KEYS, slot(arguments[0]));
        }
        Class<?> first = TypeUtils.getRawType(arguments[0], null);
        if (type != List.class && (first.isEnum() || !Shape.isValue(first))) {
            throw new UnknownForm("Thrift's copy rebuilds a set or map of " + first.getName());
        }
        form.normalized.add(shape);
        return Slot.of(type, shape);
    }
}
