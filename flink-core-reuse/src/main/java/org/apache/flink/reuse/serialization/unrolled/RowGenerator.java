package org.apache.flink.reuse.serialization.unrolled;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.reuse.codegen.MethodBuilder;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowUtils;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Label;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;

import java.io.DataInput;
import java.io.DataOutput;

/** Writes a {@link RowCode}. */
final class RowGenerator extends Generator {

    private static final int KIND_BITS = 2;
    private static final int NAMES = 2;

    private RowGenerator(TypeSerializer<?>[] fields) {
        super(fields, Row.class);
    }

    static Class<? extends RowCode> generate(TypeSerializer<?>[] fields) {
        return new RowGenerator(fields).define(RowCode.class);
    }

    @Override
    void copy(MethodBuilder code) {
        int[] values = new int[fields.length];
        for (int i = 0; i < fields.length; i++) {
            Label done = code.newLabel();
            getField(code, SOURCE, i);
            code.dup();
            code.ifNull(done);
            copyValue(code, i);
            code.mark(done);
            values[i] = code.storeNew(MethodBuilder.OBJECT);
        }
        code.loadArg(SOURCE);
        code.call(Row.class, "getKind");
        makeRow(code, values);
    }

    @Override
    void write(MethodBuilder code) {
        int[] values = new int[fields.length];
        for (int maskByte = 0, i = 0; maskByte < maskBytes(); maskByte++) {
            code.loadArg(TARGET);
            if (maskByte == 0) {
                code.loadThis();
                code.loadArg(SOURCE);
                code.call(Row.class, "getKind");
                code.call(RowCode.class, "bitsOf");
            } else {
                code.push(0);
            }
            for (; i < fields.length && byteOf(i) == maskByte; i++) {
                Label present = code.newLabel();
                getField(code, SOURCE, i);
                values[i] = code.storeNew(MethodBuilder.OBJECT);
                code.loadLocal(values[i]);
                code.ifNonNull(present);
                code.push(bitOf(i));
                code.math(MethodBuilder.OR, Type.INT_TYPE);
                code.mark(present);
            }
            code.call(DataOutput.class, "writeByte");
        }
        for (int i = 0; i < fields.length; i++) {
            Label next = code.newLabel();
            code.loadLocal(values[i]);
            code.ifNull(next);
            code.loadLocal(values[i]);
            writeValue(code, i);
            code.mark(next);
        }
    }

    @Override
    void read(MethodBuilder code) {
        int[] mask = readMask(code);
        int[] values = new int[fields.length];
        for (int i = 0; i < fields.length; i++) {
            readNullable(code, mask, i, false);
            values[i] = code.storeNew(MethodBuilder.OBJECT);
        }
        loadKind(code, mask);
        makeRow(code, values);
    }

    @Override
    void readInto(MethodBuilder code) {
        int[] mask = readMask(code);
        code.loadArg(TARGET);
        loadKind(code, mask);
        code.call(Row.class, "setKind");
        for (int i = 0; i < fields.length; i++) {
            code.loadArg(TARGET);
            code.push(i);
            readNullable(code, mask, i, true);
            code.call(Row.class, "setField", int.class, Object.class);
        }
    }

    @Override
    void getField(MethodBuilder code, int argument, int field) {
        code.loadArg(argument);
        code.push(field);
        code.call(Row.class, "getField", int.class);
    }

    private int[] readMask(MethodBuilder code) {
        int[] mask = new int[maskBytes()];
        for (int i = 0; i < mask.length; i++) {
            code.loadArg(SOURCE);
            code.call(DataInput.class, "readUnsignedByte");
            mask[i] = code.storeNew(Type.INT_TYPE);
        }
        return mask;
    }

    private void readNullable(MethodBuilder code, int[] mask, int field, boolean reusing) {
        Label absent = code.newLabel();
        Label done = code.newLabel();
        code.loadLocal(mask[byteOf(field)]);
        code.push(bitOf(field));
        code.math(MethodBuilder.AND, Type.INT_TYPE);
        code.ifZCmp(MethodBuilder.NE, absent);
        if (reusing) {
            readValueReusing(code, field);
        } else {
            readValue(code, field);
        }
        code.goTo(done);
        code.mark(absent);
        code.visitInsn(Opcodes.ACONST_NULL);
        code.mark(done);
    }

    private static void loadKind(MethodBuilder code, int[] mask) {
        code.loadThis();
        code.loadLocal(mask[0]);
        code.call(RowCode.class, "kindOf");
    }

    /** Takes the kind from the stack. */
    private static void makeRow(MethodBuilder code, int[] values) {
        code.push(values.length);
        code.newArray(MethodBuilder.OBJECT);
        for (int i = 0; i < values.length; i++) {
            code.dup();
            code.push(i);
            code.loadLocal(values[i]);
            code.arrayStore(MethodBuilder.OBJECT);
        }
        code.loadArg(NAMES);
        code.call(RowUtils.class, "createRowWithNamedPositions");
    }

    private int maskBytes() {
        return byteOf(fields.length - 1) + 1;
    }

    private static int byteOf(int field) {
        return (KIND_BITS + field) / Byte.SIZE;
    }

    private static int bitOf(int field) {
        return 0x80 >>> ((KIND_BITS + field) % Byte.SIZE);
    }
}
