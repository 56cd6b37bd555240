package org.apache.flink.reuse.plan;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.typeutils.runtime.KryoRegistration;
import org.apache.flink.reuse.analysis.Shape;
import org.apache.flink.reuse.analysis.Slot;

import javax.annotation.Nullable;

import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Protobuf messages and Thrift structs under Chill's serializers, as Flink's manual registers them.
 * These cannot copy, so Flink writes each record and reads it back.
 */
final class ChillForms {
    private static final String PROTOBUF = "com.twitter.chill.protobuf.ProtobufSerializer";
    private static final String THRIFT = "com.twitter.chill.thrift.TBaseSerializer";

    private ChillForms() {}

    /** Null unless Kryo uses one of the two serializers for the type. */
    @Nullable
    static Slot slotOf(TypeSerializer<?> kryo, Class<?> type, RecordForm form)
            throws ReflectiveOperationException {
        Set<String> serializers = serializersFor(kryo, type);
        Shape shape;
        if (serializers.equals(Collections.singleton(PROTOBUF))) {
            shape = message(type, form);
        } else if (serializers.equals(Collections.singleton(THRIFT))) {
            form.noteStrangers();
            shape = new ThriftForm(form).struct(type);
        } else {
            return null;
        }
        return Slot.of(type, shape);
    }

    private static Set<String> serializersFor(TypeSerializer<?> kryo, Class<?> type) {
        Object entry = ((Map<?, ?>) RecordForm.read(kryo, "kryoRegistrations")).get(type.getName());
        KryoRegistration registration = (KryoRegistration) entry;
        Set<String> names = new HashSet<>();
        if (registration != null && registration.getSerializerClass() != null) {
            names.add(nameOf(registration.getSerializerClass()));
        } else if (registration != null
                && registration.getSerializableSerializerInstance() != null) {
            names.add(nameOf(registration.getSerializableSerializerInstance()));
        } else {
            for (String table : Arrays.asList("defaultSerializers", "defaultSerializerClasses")) {
                ((Map<?, ?>) RecordForm.read(kryo, table))
                        .forEach(
                                (base, serializer) -> {
                                    if (((Class<?>) base).isAssignableFrom(type)) {
                                        names.add(nameOf(serializer));
                                    }
                                });
            }
        }
        return names;
    }

    private static String nameOf(Object serializer) {
        return serializer instanceof Class
                ? ((Class<?>) serializer).getName()
                : RecordForm.read(serializer, "serializer").getClass().getName();
    }

    private static Shape message(Class<?> type, RecordForm form) {
        if (!MessageCheck.isMessage(type)) {
            throw new UnknownForm(type.getName() + " is not a plain generated message");
        }
        Shape shape = new Shape(type, null);
        shape.requireSetting(Shape.NORMAL);
        form.internalsOf(shape).require(MessageCheck.of(type));
        recreate(type, form.recreated);
        return shape;
    }

    /** The message and all values that its getters lead to. */
    private static void recreate(Type declared, Set<Class<?>> recreated) {
        if (declared instanceof ParameterizedType) {
            for (Type argument : ((ParameterizedType) declared).getActualTypeArguments()) {
                recreate(argument, recreated);
            }
        } else if (declared instanceof Class) {
            Class<?> type = (Class<?>) declared;
            if (Shape.isValue(type)
                    && !type.isEnum()
                    && recreated.add(type)
                    && MessageCheck.isMessage(type)) {
                for (Method getter : type.getDeclaredMethods()) {
                    recreate(getter.getGenericReturnType(), recreated);
                }
            }
        }
    }
}
