package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.FieldInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.JumpInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.VarInsnNode;

import javax.annotation.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * A Thrift struct has a bit for each number, which says that it is set. Setting a bit cannot take a
 * struct out of form, but the analysis knows no values. So it spots {@code setXIsSet(true)}.
 */
final class ThriftMarks implements Opcodes {
    private static final String BITS = "__isset_bitfield";
    private static final List<String> BODY =
            Arrays.asList(BITS, "org/apache/thrift/EncodingUtils.setBit", BITS);

    private ThriftMarks() {}

    /** Does what the call does if it only marks a number, and says whether it does. */
    static boolean mark(MethodInsnNode insn, Call call, Site site, Heap heap) {
        if (insn.name.equals("<init>")) {
            for (Node node : call.arguments.get(0)) {
                if (node.type == call.owner && node.marked == null) {
                    node.marked = markedBy(Target.resolve(call.owner, insn.name, insn.desc));
                }
            }
        }
        Refs receivers = call.isStatic() ? Refs.NONE : call.arguments.get(0);
        if (markedField(insn, call.owner) == null
                || receivers.isEmpty()
                || !receivers
                        .filter(node -> node.kind != Node.Kind.EXACT || node.type != call.owner)
                        .isEmpty()) {
            return false;
        }
        receivers.forEach(node -> heap.write(node, call.owner, site, "changes it with " + call));
        return true;
    }

    /** Whether this is the initialiser that gives a new struct's bits the zero that they have. */
    static boolean initializesBits(FieldInsnNode store, Target method) {
        if (!store.name.equals(BITS) || !method.name.equals("<init>")) {
            return false;
        }
        AbstractInsnNode zero = store.getPrevious();
        return zero.getOpcode() == ICONST_0 && isThis(zero.getPrevious());
    }

    private static boolean isThis(AbstractInsnNode insn) {
        return insn.getOpcode() == ALOAD && ((VarInsnNode) insn).var == 0;
    }

    /** The numbers that a constructor marks before its first branch. */
    private static Set<String> markedBy(@Nullable Target constructor) {
        Set<String> marked = new HashSet<>();
        if (constructor == null
                || constructor.code == null
                || !constructor.code.tryCatchBlocks.isEmpty()) {
            return marked;
        }
        for (AbstractInsnNode insn : constructor.code.instructions) {
            if (insn instanceof FieldInsnNode && ((FieldInsnNode) insn).name.equals(BITS)) {
                // The generated constructor that marks leaves the bits themselves alone.
                return marked;
            }
        }
        for (AbstractInsnNode insn : constructor.code.instructions) {
            if (insn instanceof JumpInsnNode
                    || insn.getOpcode() == TABLESWITCH
                    || insn.getOpcode() == LOOKUPSWITCH) {
                break;
            }
            String field =
                    insn instanceof MethodInsnNode
                            ? markedField((MethodInsnNode) insn, constructor.owner)
                            : null;
            if (field != null && isThis(insn.getPrevious().getPrevious())) {
                marked.add(field);
            }
        }
        return marked;
    }

    /** The number that the call marks, in upper case; null if it may do anything else. */
    @Nullable
    private static String markedField(MethodInsnNode insn, Class<?> struct) {
        if (!insn.name.endsWith("IsSet")
                || !insn.name.startsWith("set")
                || !insn.desc.equals("(Z)V")
                || insn.getPrevious().getOpcode() != ICONST_1) {
            return null;
        }
        Target target = Target.resolve(struct, insn.name, insn.desc);
        if (target == null || target.code == null) {
            return null;
        }
        List<String> members = new ArrayList<>();
        for (AbstractInsnNode step : target.code.instructions) {
            if (step instanceof FieldInsnNode) {
                members.add(((FieldInsnNode) step).name);
            } else if (step instanceof MethodInsnNode) {
                members.add(((MethodInsnNode) step).owner + "." + ((MethodInsnNode) step).name);
            }
        }
        String field = insn.name.substring("set".length(), insn.name.length() - "IsSet".length());
        return members.equals(BODY) ? field.toUpperCase(Locale.ROOT) : null;
    }
}
