package org.apache.flink.reuse.pojo;

import org.apache.flink.reuse.codegen.MethodBuilder;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Label;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Writes calls of a POJO's constructor, which fail with the exceptions that Flink gives. */
final class Construction {

    private final boolean isRecord;
    private final Map<String, Class<?>> parameters;
    private final MethodHandle constructor;

    Construction(PojoLayout layout) throws ReflectiveOperationException {
        Class<?> type = layout.type();
        this.isRecord = layout.isRecord();
        this.parameters = isRecord ? componentsOf(type) : Collections.emptyMap();
        Constructor<?> found =
                type.getDeclaredConstructor(parameters.values().toArray(new Class<?>[0]));
        if (!isRecord && !Modifier.isPublic(type.getModifiers() & found.getModifiers())) {
            throw new IllegalAccessException("the class or its constructor is not public");
        }
        found.setAccessible(true);
        this.constructor = MethodHandles.lookup().unreflectConstructor(found);
    }

    /** Pushes a new instance of a class. */
    void newInstance(MethodBuilder code, Class<? extends Throwable> wrapped) {
        call(code, Collections.emptyMap(), wrapped);
    }

    /** Pushes a new record. A component without a variable gets zero or null. */
    void newRecord(MethodBuilder code, Map<String, Integer> variables) {
        call(code, variables, Throwable.class);
    }

    /** Ends a try block that began at {@code start}. */
    void wrapFailures(MethodBuilder code, Label start, Class<? extends Throwable> wrapped) {
        Label end = code.mark();
        Label done = code.newLabel();
        code.goTo(done);
        code.catchException(start, end, Type.getType(wrapped));
        code.call(
                CodecSupport.class,
                isRecord ? "cannotInstantiateRecord" : "cannotInstantiateClass");
        code.throwException();
        code.mark(done);
    }

    private void call(
            MethodBuilder code,
            Map<String, Integer> variables,
            Class<? extends Throwable> wrapped) {
        Label start = code.mark();
        code.loadHandle(constructor);
        for (Map.Entry<String, Class<?>> parameter : parameters.entrySet()) {
            Integer variable = variables.get(parameter.getKey());
            if (variable != null) {
                code.loadLocal(variable);
            } else if (parameter.getValue().isPrimitive()) {
                code.push(0L);
                Primitive.of(parameter.getValue()).fromBits(code);
            } else {
                code.visitInsn(Opcodes.ACONST_NULL);
            }
        }
        code.invokeHandle(constructor);
        wrapFailures(code, start, wrapped);
    }

    /** By reflection, since this code is compiled for Java 8. */
    private static Map<String, Class<?>> componentsOf(Class<?> type)
            throws ReflectiveOperationException {
        Map<String, Class<?>> components = new LinkedHashMap<>();
        for (Object component : (Object[]) get(type, "getRecordComponents")) {
            components.put(
                    (String) get(component, "getName"), (Class<?>) get(component, "getType"));
        }
        return components;
    }

    private static Object get(Object owner, String getter) throws ReflectiveOperationException {
        return owner.getClass().getMethod(getter).invoke(owner);
    }
}
