package org.apache.flink.reuse.serialization.unrolled;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.reuse.codegen.ClassBuilder;
import org.apache.flink.reuse.codegen.MethodBuilder;
import org.apache.flink.reuse.serialization.BasicSerializers;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Label;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;
import org.apache.flink.shaded.asm9.org.objectweb.asm.commons.Method;

import org.apache.commons.lang3.reflect.MethodUtils;

import java.util.function.Consumer;

/**
 * The calls to field serializers that tuples and rows have in common. In every method the first
 * argument is the array of those serializers, and the second is what is read from. The third is the
 * output or the reuse target.
 */
abstract class Generator {

    static final int SOURCE = 1;
    static final int TARGET = 2;

    final TypeSerializer<?>[] fields;
    private final Class<?> recordClass;

    Generator(TypeSerializer<?>[] fields, Class<?> recordClass) {
        this.fields = fields;
        this.recordClass = recordClass;
    }

    abstract void copy(MethodBuilder code);

    abstract void write(MethodBuilder code);

    abstract void read(MethodBuilder code);

    abstract void readInto(MethodBuilder code);

    /** Pushes a field of the record in an argument. */
    abstract void getField(MethodBuilder code, int argument, int field);

    final <C> Class<? extends C> define(Class<C> kind) {
        ClassBuilder<C> builder = new ClassBuilder<>(kind, recordClass);
        complete(builder.constructor(0), code -> {});
        complete(builder.override("copy"), this::copy);
        complete(builder.override("write"), this::write);
        complete(builder.override("read"), this::read);
        complete(builder.override("readInto"), this::readInto);
        return builder.define();
    }

    /** Replaces the value on the stack with its copy. */
    final void copyValue(MethodBuilder code, int field) {
        if (BasicSerializers.isImmutable(fields[field])) {
            // All that its serializer's copy does.
            code.checkCast(Type.getType(valueClass(field)));
            return;
        }
        loadSerializer(code, field);
        code.swap();
        code.call(TypeSerializer.class, "copy", Object.class);
    }

    /** Writes the value on the stack. */
    final void writeValue(MethodBuilder code, int field) {
        loadSerializer(code, field);
        code.swap();
        code.checkCast(Type.getType(valueClass(field)));
        code.loadArg(TARGET);
        code.call(serializerClass(field), "serialize", valueClass(field), DataOutputView.class);
    }

    /** Pushes a value that is read fresh. */
    final void readValue(MethodBuilder code, int field) {
        loadSerializer(code, field);
        code.loadArg(SOURCE);
        code.invokeVirtual(Type.getType(serializerClass(field)), Method.getMethod(reader(field)));
    }

    /** Pushes a value that is read into the target's field, if that holds an object. */
    final void readValueReusing(MethodBuilder code, int field) {
        Label done = code.newLabel();
        if (!BasicSerializers.isImmutable(fields[field])) {
            Label fresh = code.newLabel();
            getField(code, TARGET, field);
            code.ifNull(fresh);
            loadSerializer(code, field);
            getField(code, TARGET, field);
            code.loadArg(SOURCE);
            code.call(TypeSerializer.class, "deserialize", Object.class, DataInputView.class);
            code.goTo(done);
            code.mark(fresh);
        }
        readValue(code, field);
        code.mark(done);
    }

    /**
     * Naming a basic serializer's class skips its bridge methods, which use up the JIT's budget.
     */
    private Class<?> serializerClass(int field) {
        return BasicSerializers.isImmutable(fields[field])
                ? fields[field].getClass()
                : TypeSerializer.class;
    }

    private Class<?> valueClass(int field) {
        return reader(field).getReturnType();
    }

    private java.lang.reflect.Method reader(int field) {
        return MethodUtils.getAccessibleMethod(
                serializerClass(field), "deserialize", DataInputView.class);
    }

    private void loadSerializer(MethodBuilder code, int field) {
        code.loadArg(0);
        code.push(field);
        code.arrayLoad(MethodBuilder.OBJECT);
        code.checkCast(Type.getType(serializerClass(field)));
    }

    private static void complete(MethodBuilder code, Consumer<MethodBuilder> body) {
        body.accept(code);
        code.returnValue();
        code.endMethod();
    }
}
