package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.ClassNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.FieldInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.TypeInsnNode;

import javax.annotation.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells whether the code that a serializer's copy runs is still as its generator wrote it. */
public final class GeneratedCode implements Opcodes {
    private static final List<Integer> MOVES =
            Arrays.asList(
                    -1,
                    ALOAD,
                    ILOAD,
                    ACONST_NULL,
                    CHECKCAST,
                    IFNULL,
                    GOTO,
                    TABLESWITCH,
                    LOOKUPSWITCH,
                    RETURN,
                    ARETURN);

    private GeneratedCode() {}

    /**
     * The fields that a method by index moves values from or to, in the order of its cases. Null if
     * it does anything else before the end, where it throws for an index out of range.
     */
    @Nullable
    public static List<String> fieldsByIndex(Class<?> type, String name, String descriptor) {
        Target target = Target.resolve(type, name, descriptor);
        if (target == null || target.code == null) {
            return null;
        }
        List<String> fields = new ArrayList<>();
        for (AbstractInsnNode insn : target.code.instructions) {
            if (insn.getOpcode() == NEW && ((TypeInsnNode) insn).desc.endsWith("Exception")) {
                break;
            } else if (insn.getOpcode() == (descriptor.endsWith("V") ? PUTFIELD : GETFIELD)) {
                fields.add(((FieldInsnNode) insn).name);
            } else if (!MOVES.contains(insn.getOpcode()) && !isConversion(insn)) {
                return null;
            }
        }
        return fields;
    }

    private static boolean isConversion(AbstractInsnNode insn) {
        return insn instanceof MethodInsnNode
                && ((MethodInsnNode) insn).owner.matches("java/lang/\\w+")
                && ((MethodInsnNode) insn).name.matches("valueOf|toString|[a-z]+Value")
                && !((MethodInsnNode) insn).owner.equals("java/lang/String");
    }

    /** The names of the classes that the class's code instantiates; null if it cannot be read. */
    @Nullable
    public static Set<String> instantiatedBy(Class<?> type) {
        ClassNode file = ClassFiles.read(type);
        if (file == null) {
            return null;
        }
        Set<String> names = new HashSet<>();
        for (MethodNode method : file.methods) {
            for (AbstractInsnNode insn : method.instructions) {
                if (insn.getOpcode() == NEW) {
                    names.add(((TypeInsnNode) insn).desc.replace('/', '.'));
                }
            }
        }
        return names;
    }
}
