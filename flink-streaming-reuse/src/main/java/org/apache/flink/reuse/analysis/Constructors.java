package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.ClassNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.FieldInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.RecordComponentNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.VarInsnNode;

import javax.annotation.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Tells whether running a constructor once more, as a copy does, could be noticed. */
public final class Constructors {
    private static final int MAX_DEPTH = 16;

    private Constructors() {}

    public static boolean isRecord(Class<?> type) {
        return type.getSuperclass() != null
                && type.getSuperclass().getName().equals("java.lang.Record");
    }

    /**
     * What could be seen of a call of the constructor without parameters; null if nothing.
     *
     * @param blankFields the fields that the constructor must leave alone
     */
    @Nullable
    public static Finding effectOfDefault(Class<?> type, Set<String> blankFields) {
        Machine machine = new Machine(MAX_DEPTH);
        Node created = machine.heap.add(Node.Kind.EXACT, type);
        Finding effect = effectOf(machine, created, "()V", Collections.emptyList());
        if (effect == null && !Collections.disjoint(created.assigned, blankFields)) {
            return Finding.of("the constructor of " + type.getName() + " sets a transient field");
        }
        return effect;
    }

    /**
     * What could be seen of rebuilding a Java record from its own components; null if nothing.
     *
     * @param shape the record's, with a slot for each component that is not primitive
     */
    @Nullable
    public static Finding effectOfCanonical(Shape shape) {
        Class<?> type = shape.type();
        ClassNode file = ClassFiles.read(type);
        if (file == null || file.recordComponents == null) {
            return file != null
                    ? effectOfDefault(type, Collections.emptySet())
                    : Finding.of("the class file of " + type.getName() + " cannot be read");
        }
        Machine machine = new Machine(MAX_DEPTH);
        List<Refs> parameters = new ArrayList<>();
        Map<String, Integer> locals = new HashMap<>();
        StringBuilder descriptor = new StringBuilder("(");
        int nextLocal = 1;
        for (RecordComponentNode component : file.recordComponents) {
            Slot slot = shape.slots().get(component.name);
            parameters.add(
                    slot == null
                            ? Refs.NONE
                            : Effects.recordOf(slot, machine.heap, new HashMap<>()));
            locals.put(component.name, nextLocal);
            nextLocal += Type.getType(component.descriptor).getSize();
            descriptor.append(component.descriptor);
        }
        Target constructor = Target.resolve(type, "<init>", descriptor + ")V");
        if (constructor == null || !assignsParametersAsGiven(constructor.code, locals, nextLocal)) {
            return Finding.of("the constructor of " + type.getName() + " changes its components");
        }
        Node created = machine.heap.add(Node.Kind.EXACT, type);
        return effectOf(machine, created, constructor.descriptor, parameters);
    }

    private static boolean assignsParametersAsGiven(
            MethodNode code, Map<String, Integer> locals, int end) {
        for (AbstractInsnNode insn : code.instructions) {
            int opcode = insn.getOpcode();
            if (opcode == Opcodes.IINC
                    || (opcode >= Opcodes.ISTORE
                            && opcode <= Opcodes.ASTORE
                            && ((VarInsnNode) insn).var < end)) {
                return false;
            }
            if (opcode == Opcodes.PUTFIELD
                    && !(insn.getPrevious() instanceof VarInsnNode
                            && Objects.equals(
                                    ((VarInsnNode) insn.getPrevious()).var,
                                    locals.get(((FieldInsnNode) insn).name)))) {
                return false;
            }
        }
        return true;
    }

    @Nullable
    private static Finding effectOf(
            Machine machine, Node created, String descriptor, List<Refs> parameters) {
        List<Refs> arguments = new ArrayList<>(parameters);
        arguments.add(0, Refs.of(created));
        Call call = new Call(Opcodes.INVOKESPECIAL, created.type, "<init>", descriptor, arguments);
        try {
            machine.runToFixpoint(root -> machine.invoke(call, root));
        } catch (Unprovable | LinkageError e) {
            return Finding.of(String.valueOf(e.getMessage()));
        }
        Heap heap = machine.heap;
        List<Finding> effects = new ArrayList<>(heap.disturbances.writes.values());
        Collections.addAll(
                effects, heap.disturbances.unknownCall, heap.outsideCall, created.escaped);
        for (Node node : heap.nodes()) {
            if (node.position != null) {
                Collections.addAll(effects, node.written, node.escaped);
            }
        }
        effects.removeIf(Objects::isNull);
        return effects.isEmpty() ? null : effects.get(0);
    }
}
