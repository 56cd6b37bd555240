package org.apache.flink.reuse.pojo;

import org.apache.flink.api.java.typeutils.runtime.PojoCodec;
import org.apache.flink.api.java.typeutils.runtime.PojoSerializer;
import org.apache.flink.reuse.codegen.ClassBuilder;
import org.apache.flink.reuse.codegen.MethodBuilder;
import org.apache.flink.reuse.pojo.PojoSlot.Kind;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Label;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.List;

import static org.apache.flink.reuse.codegen.MethodBuilder.OBJECT;

/**
 * Writes the subclass of {@link PojoCodec} for a layout. Each method handles instances of exactly
 * the POJO's class, and leaves null and subclasses to the method it overrides.
 */
final class CodecGenerator {

    private final PojoLayout layout;
    private final ClassBuilder<?> codec;

    private CodecGenerator(PojoLayout layout) {
        this.layout = layout;
        this.codec = new ClassBuilder<>(PojoCodec.class, layout.type());
    }

    /** Returns a constructor that takes the serializer and an array with a delegate per slot. */
    static Constructor<?> generate(PojoLayout layout) throws ReflectiveOperationException {
        for (PojoSlot slot : layout.slots()) {
            boolean delegated = slot.kind() == Kind.POJO || slot.kind() == Kind.OTHER;
            if (delegated && slot.field().getType().isPrimitive()) {
                throw new UnsupportedOperationException(
                        slot.field() + " has a " + slot.serializer().getClass().getName());
            }
        }
        return new CodecGenerator(layout).generate();
    }

    private Constructor<?> generate() throws ReflectiveOperationException {
        constructor();
        if (!layout.isRecord()) {
            initializeFields();
        }
        if (!layout.isAbstract()) {
            Construction construction = new Construction(layout);
            serialize();
            copy(construction);
            read(construction);
            if (!layout.isRecord()) {
                create(construction, false);
                create(construction, true);
            }
            if (!layout.isRecord() && canReachUnserializedFields()) {
                copyInto(construction);
                readInto(construction);
            }
        }
        return codec.define().getConstructor(PojoSerializer.class, Object[].class);
    }

    /** Those of a JDK superclass, such as AbstractList.modCount, may be closed to reflection. */
    private boolean canReachUnserializedFields() {
        for (Field field : layout.unserializedFields()) {
            if (field.getDeclaringClass().getName().startsWith("java.")) {
                return false;
            }
        }
        return true;
    }

    private void constructor() {
        MethodBuilder code = codec.constructor(1, PojoSerializer.class, Object[].class);
        for (PojoSlot slot : layout.slots()) {
            Type type = Type.getType(FieldPass.delegateType(slot));
            codec.field(FieldPass.delegateName(slot), FieldPass.delegateType(slot));
            code.loadThis();
            code.loadArg(1);
            code.push(slot.index());
            code.arrayLoad(OBJECT);
            code.checkCast(type);
            code.putField(codec.type(), FieldPass.delegateName(slot), type);
        }
        end(code);
    }

    private void initializeFields() {
        MethodBuilder code = codec.override("initializeFields");
        code.loadArg(0);
        new DefaultsPass(codec, layout, false).run(code);
        end(code);
    }

    private void create(Construction construction, boolean forOverwriting) {
        MethodBuilder code =
                codec.override(forOverwriting ? "createForOverwriting" : "createInstance");
        construction.newInstance(code, Exception.class);
        Label start = code.mark();
        new DefaultsPass(codec, layout, forOverwriting).run(code);
        construction.wrapFailures(code, start, Exception.class);
        end(code);
    }

    private void serialize() {
        MethodBuilder code = codec.override("serialize");
        Label inherited = code.newLabel();
        requireExactClass(code, 0, inherited);
        for (PojoSlot slot : layout.slots()) {
            Class<?> type = slot.kind() == Kind.PRIMITIVE ? slot.field().getType() : null;
            if (type == double.class || type == float.class) {
                code.loadArg(0);
                code.readField(slot.field());
                code.call(CodecSupport.class, "isUnusualNaN", type);
                code.ifZCmp(MethodBuilder.NE, inherited);
            }
        }
        code.loadArg(0);
        new WritePass(codec, layout).run(code);
        end(code, inherited);
    }

    private void copy(Construction construction) {
        MethodBuilder code = codec.override("copy");
        Label inherited = code.newLabel();
        requireExactClass(code, 0, inherited);
        CopyPass pass = new CopyPass(codec, layout, false);
        if (layout.isRecord()) {
            construction.newRecord(code, pass.collect(code));
        } else {
            construction.newInstance(code, Throwable.class);
            pass.run(code);
        }
        end(code, inherited);
    }

    private void read(Construction construction) {
        MethodBuilder code = codec.override("read");
        Label inherited = code.newLabel();
        requireExactHeader(code, inherited);
        ReadPass pass = new ReadPass(codec, layout, false);
        if (layout.isRecord()) {
            construction.newRecord(code, pass.collect(code));
        } else {
            code.loadThis();
            code.call(PojoCodec.class, "createForOverwriting");
            pass.run(code);
        }
        end(code, inherited);
    }

    private void copyInto(Construction construction) {
        MethodBuilder code = codec.override("copyInto");
        Label inherited = code.newLabel();
        requireExactClass(code, 0, inherited);
        requireExactClass(code, 1, inherited);
        resetUnserializedFields(code, 1, construction, inherited);
        code.loadArg(1);
        new CopyPass(codec, layout, true).run(code);
        end(code, inherited);
    }

    private void readInto(Construction construction) {
        MethodBuilder code = codec.override("readInto");
        Label inherited = code.newLabel();
        Label clean = code.newLabel();
        requireExactHeader(code, inherited);
        requireExactClass(code, ReadPass.REUSE, inherited);
        code.loadArg(ReadPass.USED);
        code.ifZCmp(MethodBuilder.EQ, clean);
        resetUnserializedFields(code, ReadPass.REUSE, construction, inherited);
        code.mark(clean);
        code.loadArg(ReadPass.REUSE);
        new ReadPass(codec, layout, true).run(code);
        end(code, inherited);
    }

    /**
     * Gives transient fields the values they have in a new instance, which the JIT does not
     * allocate if the constructor only sets fields. An object that the constructor put there may
     * refer to that instance, so then the target is not reused.
     */
    private void resetUnserializedFields(
            MethodBuilder code, int target, Construction construction, Label cannotReuse) {
        List<Field> fields = layout.unserializedFields();
        if (fields.isEmpty()) {
            return;
        }
        construction.newInstance(code, Exception.class);
        int model = code.storeNew(OBJECT);
        for (Field field : fields) {
            if (!PojoSlot.isPlainValue(field.getType())) {
                code.loadLocal(model);
                code.readField(field);
                code.ifNonNull(cannotReuse);
            }
        }
        for (Field field : fields) {
            code.loadArg(target);
            code.loadLocal(model);
            code.readField(field);
            code.writeField(field);
        }
    }

    private void requireExactClass(MethodBuilder code, int argument, Label otherwise) {
        code.loadArg(argument);
        code.ifNull(otherwise);
        code.loadArg(argument);
        code.ifNotExactly(layout.type(), otherwise);
    }

    private static void requireExactHeader(MethodBuilder code, Label otherwise) {
        code.loadArg(ReadPass.HEADER);
        code.push(PojoCodec.EXACT_CLASS);
        code.ifICmp(MethodBuilder.NE, otherwise);
    }

    private static void end(MethodBuilder code, Label inherited) {
        code.returnValue();
        code.mark(inherited);
        code.callSuper();
        end(code);
    }

    private static void end(MethodBuilder code) {
        code.returnValue();
        code.endMethod();
    }
}
