package org.apache.flink.reuse.serialization.unrolled;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.tuple.Tuple;
import org.apache.flink.reuse.codegen.MethodBuilder;
import org.apache.flink.types.NullFieldException;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Label;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;
import org.apache.flink.shaded.asm9.org.objectweb.asm.commons.Method;

/** Writes a {@link TupleCode}. */
final class TupleGenerator extends Generator {

    private TupleGenerator(TypeSerializer<?>[] fields) {
        super(fields, Tuple.class);
    }

    static Class<? extends TupleCode> generate(TypeSerializer<?>[] fields) {
        return new TupleGenerator(fields).define(TupleCode.class);
    }

    @Override
    void copy(MethodBuilder code) {
        for (int i = 0; i < fields.length; i++) {
            getField(code, SOURCE, i);
            copyValue(code, i);
        }
        makeTuple(code);
    }

    @Override
    void write(MethodBuilder code) {
        Type nullField = Type.getType(NullFieldException.class);
        for (int i = 0; i < fields.length; i++) {
            Label next = code.newLabel();
            getField(code, SOURCE, i);
            Label start = code.mark();
            writeValue(code, i);
            Label end = code.mark();
            code.goTo(next);

            code.catchException(start, end, Type.getType(NullPointerException.class));
            int cause = code.storeNew(Type.getType(Throwable.class));
            code.newInstance(nullField);
            code.dup();
            code.push(i);
            code.loadLocal(cause);
            code.invokeConstructor(nullField, Method.getMethod("void <init>(int, Throwable)"));
            code.throwException();
            code.mark(next);
        }
    }

    @Override
    void read(MethodBuilder code) {
        for (int i = 0; i < fields.length; i++) {
            readValue(code, i);
        }
        makeTuple(code);
    }

    @Override
    void readInto(MethodBuilder code) {
        for (int i = 0; i < fields.length; i++) {
            loadTuple(code, TARGET);
            readValueReusing(code, i);
            code.putField(tupleType(), "f" + i, MethodBuilder.OBJECT);
        }
    }

    /** The JIT counts all cases of {@code Tuple.getField} against its budget for inlining. */
    @Override
    void getField(MethodBuilder code, int argument, int field) {
        loadTuple(code, argument);
        code.getField(tupleType(), "f" + field, MethodBuilder.OBJECT);
    }

    private void loadTuple(MethodBuilder code, int argument) {
        code.loadArg(argument);
        code.checkCast(tupleType());
    }

    private Type tupleType() {
        return Type.getType(Tuple.getTupleClass(fields.length));
    }

    /** Made last, from the values on the stack: stores into a new object need no write barrier. */
    private void makeTuple(MethodBuilder code) {
        code.call(Tuple.getTupleClass(fields.length), "of");
    }
}
