package org.apache.flink.reuse.pojo;

import org.apache.flink.api.common.typeutils.base.BooleanSerializer;
import org.apache.flink.api.common.typeutils.base.ByteSerializer;
import org.apache.flink.api.common.typeutils.base.CharSerializer;
import org.apache.flink.api.common.typeutils.base.DoubleSerializer;
import org.apache.flink.api.common.typeutils.base.FloatSerializer;
import org.apache.flink.api.common.typeutils.base.IntSerializer;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.api.common.typeutils.base.ShortSerializer;
import org.apache.flink.reuse.codegen.MethodBuilder;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;

/** A primitive type, and the code that turns its values into their bytes, held in a long. */
enum Primitive {
    BOOLEAN(boolean.class, Boolean.class, BooleanSerializer.class, 1),
    BYTE(byte.class, Byte.class, ByteSerializer.class, 1),
    CHAR(char.class, Character.class, CharSerializer.class, 2),
    SHORT(short.class, Short.class, ShortSerializer.class, 2),
    INT(int.class, Integer.class, IntSerializer.class, 4),
    FLOAT(float.class, Float.class, FloatSerializer.class, 4),
    LONG(long.class, Long.class, LongSerializer.class, 8),
    DOUBLE(double.class, Double.class, DoubleSerializer.class, 8);

    final Class<?> type;
    final Class<?> box;
    final Class<?> serializer;
    final int bytes;

    Primitive(Class<?> type, Class<?> box, Class<?> serializer, int bytes) {
        this.type = type;
        this.box = box;
        this.serializer = serializer;
        this.bytes = bytes;
    }

    static Primitive of(Class<?> type) {
        for (Primitive primitive : values()) {
            if (primitive.type == type) {
                return primitive;
            }
        }
        throw new IllegalArgumentException(type + " is not primitive");
    }

    /** From a value to a long with its bytes at the low end, and zeros above them. */
    void toBits(MethodBuilder code) {
        if (this == DOUBLE) {
            code.call(Double.class, "doubleToRawLongBits");
        } else if (this == FLOAT) {
            code.call(Float.class, "floatToRawIntBits");
        }
        if (bytes < Long.BYTES) {
            code.visitInsn(Opcodes.I2L);
            code.push((1L << (Byte.SIZE * bytes)) - 1);
            code.visitInsn(Opcodes.LAND);
        }
    }

    /** From a long with the value's bytes at the low end, and anything above them, to the value. */
    void fromBits(MethodBuilder code) {
        switch (this) {
            case BOOLEAN:
                code.visitInsn(Opcodes.L2I);
                code.call(CodecSupport.class, "lowByteIsSet");
                break;
            case FLOAT:
                code.visitInsn(Opcodes.L2I);
                code.call(Float.class, "intBitsToFloat");
                break;
            case DOUBLE:
                code.call(Double.class, "longBitsToDouble");
                break;
            default:
                code.cast(Type.LONG_TYPE, Type.getType(type));
        }
    }
}
