package org.apache.flink.reuse.pojo;

import org.apache.flink.api.java.typeutils.runtime.PojoCodec;
import org.apache.flink.reuse.codegen.ClassBuilder;
import org.apache.flink.reuse.codegen.MethodBuilder;
import org.apache.flink.reuse.pojo.PojoSlot.Kind;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Label;

import java.util.List;

/** Writes a POJO, header included, to the view in the method's second argument. */
final class WritePass extends FieldPass {

    private static final int VIEW = 1;

    WritePass(ClassBuilder<?> codec, PojoLayout layout) {
        super(codec, layout);
    }

    @Override
    void visit(List<PojoSlot> slots) {
        ByteRun run = new ByteRun(code);
        if (slots.isEmpty() || slots.get(0).index() == 0) {
            code.push((long) PojoCodec.EXACT_CLASS);
            run.append(1);
        }
        for (PojoSlot slot : slots) {
            if (slot.kind() == Kind.REMOVED) {
                code.push(1L);
                run.append(1);
                continue;
            }
            code.loadLocal(pojo);
            code.readField(slot.field());
            if (slot.kind() == Kind.PRIMITIVE) {
                Primitive primitive = Primitive.of(slot.field().getType());
                primitive.toBits(code);
                run.appendZero();
                run.append(primitive.bytes);
            } else {
                writeReference(slot, run);
            }
        }
        run.flush(VIEW);
    }

    private void writeReference(PojoSlot slot, ByteRun run) {
        int value = code.storeNew(MethodBuilder.OBJECT);
        code.loadLocal(value);
        code.call(CodecSupport.class, "nullFlag");
        run.append(1);
        run.flush(VIEW);

        Label done = code.newLabel();
        code.loadLocal(value);
        code.ifNull(done);
        loadDelegate(slot);
        code.loadLocal(value);
        code.loadArg(VIEW);
        code.call(delegateType(slot), "serialize");
        code.mark(done);
    }
}
