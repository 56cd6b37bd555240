package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.ClassNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.FieldInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodNode;

import javax.annotation.Nullable;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells whether a Thrift struct is still written and read as Thrift's compiler had it. */
public final class ThriftCode implements Opcodes {
    private static final Pattern RUN_BY_A_COPY =
            Pattern.compile("read|write|validate|scheme|isSet\\w+|set\\w+IsSet");

    private static final Pattern USUAL_CALL =
            Pattern.compile(
                    "org/apache/thrift/.*"
                            + "|java/util/[\\w$]+\\.(<init>|add|put|size|iterator|hasNext|next)"
                            + "|java/util/[\\w$]+\\.(entrySet|getKey|getValue)"
                            + "|java/lang/\\w+\\.(equals|toString|[a-z]+Value)"
                            + "|java/lang/(?!String\\.)\\w+\\.valueOf"
                            + "|java/lang/(Object|StringBuilder)\\.(<init>|append)"
                            + "|(?!java/).*\\.(<init>|toString|findByValue|getValue|access\\$\\d+|"
                            + RUN_BY_A_COPY
                            + ")");

    private static final Pattern GIVES_A_FIELD =
            Pattern.compile("read[A-Z]\\w+|findByValue|<init>");

    private ThriftCode() {}

    /** Whether the struct's scheme moves just these fields, each as it is, in both directions. */
    public static boolean movesFields(Class<?> struct, Class<?> scheme, Set<String> fields) {
        ClassNode structFile = ClassFiles.read(struct);
        ClassNode schemeFile = ClassFiles.read(scheme);
        if (structFile == null || schemeFile == null) {
            return false;
        }
        for (MethodNode method : structFile.methods) {
            if (RUN_BY_A_COPY.matcher(method.name).matches()
                    && !isUsual(method, structFile, method.name.endsWith("IsSet"))) {
                return false;
            }
        }
        Set<String> written = new HashSet<>();
        Set<String> read = new HashSet<>();
        for (MethodNode method : schemeFile.methods) {
            if (!isUsual(method, structFile, method.name.equals("read"))) {
                return false;
            }
            for (AbstractInsnNode insn : method.instructions) {
                FieldInsnNode access = accessTo(structFile, insn);
                if (access != null && access.getOpcode() == PUTFIELD) {
                    if (!givesAField(insn.getPrevious())) {
                        return false;
                    }
                    read.add(access.name);
                } else if (access != null && method.name.equals("write")) {
                    written.add(access.name);
                }
            }
        }
        return written.containsAll(fields) && read.equals(fields);
    }

    private static boolean isUsual(MethodNode method, ClassNode struct, boolean mayAssign) {
        for (AbstractInsnNode insn : method.instructions) {
            FieldInsnNode access = accessTo(struct, insn);
            int opcode = (access == null ? insn : access).getOpcode();
            // A loop counts, and a set or map is made with twice its size.
            boolean computes = opcode >= IADD && opcode <= I2S && opcode != IINC && opcode != IMUL;
            if (computes || opcode == PUTSTATIC || (opcode == PUTFIELD && !mayAssign)) {
                return false;
            }
            if (insn instanceof MethodInsnNode) {
                MethodInsnNode call = (MethodInsnNode) insn;
                if (!USUAL_CALL.matcher(call.owner + "." + call.name).matches()) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean givesAField(AbstractInsnNode insn) {
        return insn instanceof MethodInsnNode
                && GIVES_A_FIELD.matcher(((MethodInsnNode) insn).name).matches();
    }

    /** Before Java 11, a scheme reaches private fields through accessors that javac adds. */
    @Nullable
    private static FieldInsnNode accessTo(ClassNode struct, AbstractInsnNode insn) {
        if (insn instanceof FieldInsnNode) {
            return ((FieldInsnNode) insn).owner.equals(struct.name) ? (FieldInsnNode) insn : null;
        }
        if (insn.getOpcode() == INVOKESTATIC && ((MethodInsnNode) insn).owner.equals(struct.name)) {
            for (MethodNode method : struct.methods) {
                if ((method.access & ACC_SYNTHETIC) != 0
                        && method.name.equals(((MethodInsnNode) insn).name)) {
                    for (AbstractInsnNode step : method.instructions) {
                        if (step instanceof FieldInsnNode) {
                            return (FieldInsnNode) step;
                        }
                    }
                }
            }
        }
        return null;
    }
}
