package org.apache.flink.reuse.pojo;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.typeutils.runtime.PojoCodec;
import org.apache.flink.reuse.codegen.ClassBuilder;
import org.apache.flink.reuse.pojo.PojoSlot.Kind;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Label;

import java.util.List;

/** Fills a POJO with deep copies of the fields of the method's first argument. */
final class CopyPass extends FieldPass {

    private final boolean reusing;

    CopyPass(ClassBuilder<?> codec, PojoLayout layout, boolean reusing) {
        super(codec, layout);
        this.reusing = reusing;
    }

    @Override
    void visit(List<PojoSlot> slots) {
        for (PojoSlot slot : slots) {
            if (slot.kind() != Kind.REMOVED) {
                code.loadArg(0);
                code.readField(slot.field());
                if (slot.kind() == Kind.POJO || slot.kind() == Kind.OTHER) {
                    copy(slot);
                }
                store(slot.field());
            }
        }
    }

    /** Replaces the value on the stack by its copy. */
    private void copy(PojoSlot slot) {
        Label done = code.newLabel();
        code.dup();
        code.ifNull(done);
        if (reusing) {
            Label fresh = code.newLabel();
            int old = refillable(slot, fresh);
            loadDelegate(slot);
            code.swap();
            code.loadLocal(old);
            if (slot.kind() == Kind.POJO) {
                code.call(PojoCodec.class, "copyInto");
            } else {
                code.call(TypeSerializer.class, "copy", Object.class, Object.class);
            }
            code.goTo(done);
            code.mark(fresh);
        }
        loadDelegate(slot);
        code.swap();
        code.call(delegateType(slot), "copy", Object.class);
        code.mark(done);
    }
}
