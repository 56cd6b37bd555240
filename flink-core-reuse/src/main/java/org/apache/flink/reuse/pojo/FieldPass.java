package org.apache.flink.reuse.pojo;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.typeutils.runtime.PojoCodec;
import org.apache.flink.reuse.codegen.ClassBuilder;
import org.apache.flink.reuse.codegen.MethodBuilder;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Label;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;
import org.apache.flink.shaded.asm9.org.objectweb.asm.commons.Method;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

import static org.apache.flink.reuse.codegen.MethodBuilder.OBJECT;

/** Writes the part of a codec method that visits every slot of a POJO. */
abstract class FieldPass {

    /** Keeps the methods for a wide POJO within what the JIT compiles well. */
    private static final int SLOTS_PER_METHOD = 24;

    final PojoLayout layout;
    private final ClassBuilder<?> codec;
    private final Map<String, Integer> components = new HashMap<>();

    /** The method being written. */
    MethodBuilder code;

    /** Its variable with the POJO to fill or write. */
    int pojo;

    FieldPass(ClassBuilder<?> codec, PojoLayout layout) {
        this.codec = codec;
        this.layout = layout;
    }

    /** Writes the code for consecutive slots. */
    abstract void visit(List<PojoSlot> slots);

    /** Visits all slots of the POJO on the stack, and leaves it there. */
    final void run(MethodBuilder method) {
        int variable = method.storeNew(OBJECT);
        List<PojoSlot> slots = layout.slots();
        code = method;
        pojo = variable;
        visit(slots.subList(0, Math.min(SLOTS_PER_METHOD, slots.size())));
        for (int from = SLOTS_PER_METHOD; from < slots.size(); from += SLOTS_PER_METHOD) {
            // The same arguments in the same places, and then the POJO.
            int count = method.getArgumentTypes().length;
            Type[] parameters = Arrays.copyOf(method.getArgumentTypes(), count + 1);
            parameters[count] = OBJECT;
            code = codec.method(new Method(method.getName() + from, Type.VOID_TYPE, parameters));
            code.loadArg(count);
            pojo = code.storeNew(OBJECT);
            visit(slots.subList(from, Math.min(from + SLOTS_PER_METHOD, slots.size())));
            code.returnValue();
            code.endMethod();

            method.loadThis();
            method.loadArgs();
            method.loadLocal(variable);
            method.invokeVirtual(codec.type(), code.method());
        }
        method.loadLocal(variable);
    }

    /** Visits all slots of a record yet to be built. Returns its values' variables by name. */
    final Map<String, Integer> collect(MethodBuilder method) {
        code = method;
        visit(layout.slots());
        return components;
    }

    /** Takes a field's new value from the stack. */
    final void store(Field field) {
        Type type = MethodBuilder.erasure(field.getType());
        if (layout.isRecord()) {
            components.put(field.getName(), code.storeNew(type));
        } else {
            code.loadLocal(pojo);
            code.swap(type, OBJECT);
            code.writeField(field);
        }
    }

    /**
     * Pushes what handles the slot's values. Each slot has call sites of its own, so the JIT sees
     * one receiver class at each, and a nested POJO's codec is called without its serializer.
     */
    final void loadDelegate(PojoSlot slot) {
        code.loadThis();
        code.getField(codec.type(), delegateName(slot), Type.getType(delegateType(slot)));
    }

    /** Puts the field's present value in a new variable, or jumps if it cannot be refilled. */
    final int refillable(PojoSlot slot, Label otherwise) {
        Class<?> type = slot.field().getType();
        code.loadLocal(pojo);
        code.readField(slot.field());
        int old = code.storeNew(OBJECT);
        code.loadLocal(old);
        boolean namesTheClass = type != Object.class && !Modifier.isAbstract(type.getModifiers());
        if (slot.kind() == PojoSlot.Kind.OTHER && namesTheClass) {
            code.loadClass(type);
            code.call(CodecSupport.class, "canRefill");
            code.ifZCmp(MethodBuilder.EQ, otherwise);
        } else {
            code.ifNull(otherwise);
        }
        return old;
    }

    static String delegateName(PojoSlot slot) {
        return "slot" + slot.index();
    }

    static Class<?> delegateType(PojoSlot slot) {
        return slot.kind() == PojoSlot.Kind.POJO ? PojoCodec.class : TypeSerializer.class;
    }
}
