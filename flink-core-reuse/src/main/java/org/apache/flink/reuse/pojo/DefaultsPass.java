package org.apache.flink.reuse.pojo;

import org.apache.flink.api.java.typeutils.runtime.PojoCodec;
import org.apache.flink.reuse.codegen.ClassBuilder;
import org.apache.flink.reuse.codegen.MethodBuilder;
import org.apache.flink.reuse.pojo.PojoSlot.Kind;

import java.util.List;

/** Gives each field of a POJO its serializer's {@code createInstance()}. */
final class DefaultsPass extends FieldPass {

    private final boolean effectsOnly;

    /**
     * @param effectsOnly the fields are about to be overwritten, so only run the user code that
     *     Flink would run. Where that has no effect, the JIT removes it, allocations included.
     */
    DefaultsPass(ClassBuilder<?> codec, PojoLayout layout, boolean effectsOnly) {
        super(codec, layout);
        this.effectsOnly = effectsOnly;
    }

    @Override
    void visit(List<PojoSlot> slots) {
        for (PojoSlot slot : slots) {
            if (effectsOnly ? slot.hasVisibleDefault() : slot.kind() != Kind.REMOVED) {
                loadDelegate(slot);
                if (effectsOnly && slot.kind() == Kind.POJO) {
                    code.call(PojoCodec.class, "createForOverwriting");
                } else {
                    code.call(delegateType(slot), "createInstance");
                }
                keepOrDrop(slot);
            }
        }
    }

    private void keepOrDrop(PojoSlot slot) {
        if (effectsOnly) {
            code.pop();
            return;
        }
        if (slot.kind() == Kind.PRIMITIVE) {
            code.unbox(MethodBuilder.erasure(slot.field().getType()));
        }
        store(slot.field());
    }
}
