package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.FieldInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodInsnNode;

import javax.annotation.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Finds a line to show in the users' callbacks that unknown code may run, and that the analysis
 * never entered. It goes by the looks of single instructions. No verdict depends on it.
 */
final class Suspects {
    private static final String RELATION = "see the callback at";

    private final List<Target> callbacks = new ArrayList<>();

    Suspects(Machine machine) {
        for (Node node : machine.heap.nodes()) {
            if (node.escaped != null && UnreadCode.isCallback(node)) {
                callbacks.addAll(UnreadCode.methodsOf(node));
            }
        }
        callbacks.removeIf(machine::hasRun);
    }

    /** Adds a line that changes or stores an object of this class, if there is one. */
    @Nullable
    Finding addUse(@Nullable Finding finding, Class<?> type) {
        Type sought = Type.getType(type);
        return add(finding, instruction -> changesOrStores(instruction, sought));
    }

    /** Adds a line that compares objects by identity, if there is one. */
    @Nullable
    Finding addComparison(@Nullable Finding finding) {
        return add(finding, UnreadCode::comparesIdentity);
    }

    @Nullable
    private Finding add(@Nullable Finding finding, Predicate<AbstractInsnNode> suspicious) {
        if (finding != null) {
            for (Target callback : callbacks) {
                for (AbstractInsnNode instruction : callback.code.instructions) {
                    if (suspicious.test(instruction)) {
                        return finding.seeAlso(RELATION, Finding.at(callback, instruction, ""));
                    }
                }
            }
        }
        return finding;
    }

    private static boolean changesOrStores(AbstractInsnNode instruction, Type type) {
        int opcode = instruction.getOpcode();
        if (opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC) {
            FieldInsnNode field = (FieldInsnNode) instruction;
            return field.desc.equals(type.getDescriptor())
                    || (opcode == Opcodes.PUTFIELD && field.owner.equals(type.getInternalName()));
        }
        return opcode == Opcodes.INVOKEVIRTUAL
                && ((MethodInsnNode) instruction).owner.equals(type.getInternalName())
                && ((MethodInsnNode) instruction).name.startsWith("set");
    }
}
