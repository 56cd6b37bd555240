package org.apache.flink.reuse.pojo;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.typeutils.runtime.PojoCodec;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.reuse.codegen.ClassBuilder;
import org.apache.flink.reuse.codegen.MethodBuilder;
import org.apache.flink.reuse.pojo.PojoSlot.Kind;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Label;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;

import javax.annotation.Nullable;

import java.util.ArrayList;
import java.util.List;

/** Fills a POJO from a view, in {@link PojoCodec#read} or {@link PojoCodec#readInto}. */
final class ReadPass extends FieldPass {

    static final int HEADER = 0;
    static final int VIEW = 1;
    static final int REUSE = 2;
    static final int USED = 3;

    private final boolean reusing;

    ReadPass(ClassBuilder<?> codec, PojoLayout layout, boolean reusing) {
        super(codec, layout);
        this.reusing = reusing;
    }

    @Override
    void visit(List<PojoSlot> slots) {
        List<PojoSlot> primitives = new ArrayList<>();
        for (PojoSlot slot : slots) {
            if (slot.kind() == Kind.PRIMITIVE) {
                primitives.add(slot);
            } else {
                readRun(primitives, slot);
                primitives.clear();
            }
        }
        readRun(primitives, null);
    }

    /** Primitives are never null, so all up to the next other slot's flag has a known length. */
    private void readRun(List<PojoSlot> primitives, @Nullable PojoSlot next) {
        List<Integer> flags = new ArrayList<>();
        int length = 0;
        for (PojoSlot slot : primitives) {
            flags.add(length);
            length += 1 + Primitive.of(slot.field().getType()).bytes;
        }
        ByteRun run = ByteRun.read(code, VIEW, next == null ? length : length + 1);
        if (!primitives.isEmpty()) {
            run.loadAny(flags);
            code.loadClass(layout.type());
            code.call(CodecSupport.class, "requireNoNullFlags");
        }
        for (int i = 0; i < primitives.size(); i++) {
            Primitive primitive = Primitive.of(primitives.get(i).field().getType());
            run.load(flags.get(i) + 1, primitive.bytes);
            primitive.fromBits(code);
            store(primitives.get(i).field());
        }
        if (next != null) {
            run.load(length, 1);
            Primitive.BYTE.fromBits(code);
            readReference(next);
        }
    }

    /** Takes the slot's null flag from the stack. */
    private void readReference(PojoSlot slot) {
        Label isNull = code.newLabel();
        Label done = code.newLabel();
        code.ifZCmp(MethodBuilder.NE, isNull);
        if (reusing && (slot.kind() == Kind.POJO || slot.kind() == Kind.OTHER)) {
            Label fresh = code.newLabel();
            readInto(slot, refillable(slot, fresh));
            code.goTo(done);
            code.mark(fresh);
        }
        readFresh(slot);
        code.goTo(done);
        code.mark(isNull);
        code.visitInsn(Opcodes.ACONST_NULL);
        code.mark(done);
        if (slot.kind() == Kind.REMOVED) {
            code.pop();
        } else {
            store(slot.field());
        }
    }

    private void readFresh(PojoSlot slot) {
        loadDelegate(slot);
        if (slot.kind() == Kind.POJO) {
            loadHeaderAndView();
            code.call(PojoCodec.class, "read");
        } else {
            code.loadArg(VIEW);
            code.call(TypeSerializer.class, "deserialize", DataInputView.class);
        }
    }

    private void readInto(PojoSlot slot, int old) {
        loadDelegate(slot);
        if (slot.kind() == Kind.POJO) {
            loadHeaderAndView();
            code.loadLocal(old);
            code.loadArg(USED);
            code.call(PojoCodec.class, "readInto");
        } else {
            code.loadLocal(old);
            code.loadArg(VIEW);
            code.call(TypeSerializer.class, "deserialize", Object.class, DataInputView.class);
        }
    }

    private void loadHeaderAndView() {
        code.loadArg(VIEW);
        code.call(DataInputView.class, "readByte");
        code.loadArg(VIEW);
    }
}
