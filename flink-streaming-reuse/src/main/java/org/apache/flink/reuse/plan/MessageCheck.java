package org.apache.flink.reuse.plan;

import org.apache.flink.reuse.analysis.Shape;
import org.apache.flink.reuse.analysis.Texts;
import org.apache.flink.reuse.codegen.ClassBuilder;
import org.apache.flink.reuse.codegen.MethodBuilder;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Label;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;

import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;

import javax.annotation.Nullable;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Tests that a Protobuf message would come back from its bytes as it is, and can never change. It
 * must hold no unknown field, no lone surrogate, no negative zero, and no bytes, which may be a
 * view of someone's buffer. Public only for its generated subclasses.
 */
public abstract class MessageCheck implements Predicate<Object> {
    private static final ClassValue<Predicate<Object>> CHECKS =
            new ClassValue<Predicate<Object>>() {
                @Override
                protected Predicate<Object> computeValue(Class<?> type) {
                    try {
                        return isMessage(type) ? compile(type) : forPart(type);
                    } catch (ReflectiveOperationException | UnsupportedOperationException e) {
                        return part -> false;
                    }
                }
            };

    private Object noUnknownFields;

    static boolean isMessage(Class<?> type) {
        return type.getSuperclass() != null
                && type.getSuperclass().getName().startsWith("com.google.protobuf.GeneratedMessage")
                && Modifier.isFinal(type.getModifiers())
                && Shape.isValue(type);
    }

    static Predicate<Object> of(Class<?> type) {
        return CHECKS.get(type);
    }

    private static Predicate<Object> forPart(Class<?> type) {
        if (type == String.class) {
            return text -> Texts.isWellFormed((String) text);
        } else if (type == Double.class || type == Float.class) {
            return number -> isNoNegativeZero(((Number) number).doubleValue());
        } else if (type.getName().equals("com.google.protobuf.MapField")) {
            return MessageCheck::hasNormalEntries;
        } else if (type.getName().equals("com.google.protobuf.ByteString$LiteralByteString")) {
            return bytes -> !((Iterable<?>) bytes).iterator().hasNext();
        }
        boolean plain =
                type == Integer.class
                        || type == Long.class
                        || type == Boolean.class
                        || type.isEnum();
        return part -> plain;
    }

    private static MessageCheck compile(Class<?> type) throws ReflectiveOperationException {
        ClassBuilder<MessageCheck> builder = new ClassBuilder<>(MessageCheck.class, type);
        MethodBuilder constructor = builder.constructor(0);
        constructor.returnValue();
        constructor.endMethod();

        Field unknownFields = FieldUtils.getField(type, "unknownFields", true);
        MethodBuilder test = builder.override("test");
        Label differs = test.newLabel();
        test.loadThis();
        test.loadArg(0);
        test.readField(unknownFields);
        test.call(MessageCheck.class, "areEmpty");
        test.ifZCmp(MethodBuilder.EQ, differs);
        for (Field field : type.getDeclaredFields()) {
            String check = checkFor(field.getType());
            if (check != null && !Modifier.isStatic(field.getModifiers())) {
                test.loadArg(0);
                test.readField(field);
                if (field.getType() == float.class) {
                    test.cast(Type.FLOAT_TYPE, Type.DOUBLE_TYPE);
                }
                test.call(MessageCheck.class, check);
                test.ifZCmp(MethodBuilder.EQ, differs);
            }
        }
        test.push(true);
        test.returnValue();
        test.mark(differs);
        test.push(false);
        test.returnValue();
        test.endMethod();

        MessageCheck check = builder.define().getConstructor().newInstance();
        check.noUnknownFields =
                MethodUtils.invokeStaticMethod(unknownFields.getType(), "getDefaultInstance");
        return check;
    }

    @Nullable
    private static String checkFor(Class<?> type) {
        if (type.isPrimitive()) {
            return type == double.class || type == float.class ? "isNoNegativeZero" : null;
        } else if (type.getName().matches(".*Internal\\$(Int|Long|Boolean|Float|Double)List")) {
            return null;
        }
        return List.class.isAssignableFrom(type) ? "areNormal" : "isNormal";
    }

    public final boolean areEmpty(@Nullable Object unknownFields) {
        return unknownFields == null || noUnknownFields.equals(unknownFields);
    }

    /** Code from before protoc 3.19 takes it for the default, and does not write it. */
    public static boolean isNoNegativeZero(double number) {
        return Double.doubleToRawLongBits(number) != Long.MIN_VALUE;
    }

    public static boolean isNormal(@Nullable Object part) {
        return part instanceof String
                ? Texts.isWellFormed((String) part)
                : part == null || of(part.getClass()).test(part);
    }

    public static boolean areNormal(@Nullable Object parts) {
        List<?> list = (List<?>) parts;
        int size = list == null ? 0 : list.size();
        Class<?> type = null;
        Predicate<Object> check = null;
        for (int i = 0; i < size; i++) {
            Object part = list.get(i);
            if (part.getClass() != type) {
                type = part.getClass();
                check = of(type);
            }
            if (!check.test(part)) {
                return false;
            }
        }
        return true;
    }

    private static boolean hasNormalEntries(Object mapField) {
        try {
            Map<?, ?> map = (Map<?, ?>) mapField.getClass().getMethod("getMap").invoke(mapField);
            return map.keySet().stream().allMatch(MessageCheck::isNormal)
                    && map.values().stream().allMatch(MessageCheck::isNormal);
        } catch (ReflectiveOperationException e) {
            return false;
        }
    }
}
