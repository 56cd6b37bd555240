package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.ClassNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.FieldInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.InnerClassNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.Analyzer;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.AnalyzerException;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.Frame;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.SourceValue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds that a {@code private static final} tool, such as an ObjectMapper, stays as its class's
 * initialiser left it: all other code that can see the field only calls methods that use the tool.
 */
final class PrivateConstants implements Opcodes {
    private final Class<?> owner;
    private final FieldInsnNode field;
    private final Class<?> tool;

    /** Java 8 lets nested classes read a private field through methods of this kind. */
    private final Set<String> accessors = new HashSet<>();

    private PrivateConstants(Class<?> owner, FieldInsnNode field, Class<?> tool) {
        this.owner = owner;
        this.field = field;
        this.tool = tool;
    }

    static boolean isConfined(FieldInsnNode store, Class<?> referrer) {
        if (!store.desc.startsWith("L") || !Summaries.get().isTool(store.desc)) {
            return false;
        }
        FieldRef ref = FieldRef.resolve(store, referrer);
        Class<?> tool = ClassFiles.load(Type.getType(store.desc), referrer);
        try {
            return ref.isFinal()
                    && ref.isPrivate()
                    && new PrivateConstants(ref.owner, store, tool).isOnlyUsed();
        } catch (AnalyzerException | Unprovable e) {
            return false;
        }
    }

    private boolean isOnlyUsed() throws AnalyzerException {
        for (MethodNode method : read(owner).methods) {
            if ((method.access & ACC_SYNTHETIC) != 0
                    && method.name.startsWith("access$")
                    && method.desc.equals("()" + field.desc)
                    && loadsField(method)) {
                accessors.add(method.name);
            }
        }
        for (Class<?> type : nest()) {
            for (MethodNode method : read(type).methods) {
                boolean analysed =
                        type == owner
                                && (method.name.equals("<clinit>")
                                        || accessors.contains(method.name));
                if (!analysed && loadsField(method) && !onlyUses(type, method)) {
                    return false;
                }
            }
        }
        return true;
    }

    private List<Class<?>> nest() {
        Class<?> top = owner;
        while (top.getEnclosingClass() != null) {
            top = top.getEnclosingClass();
        }
        List<Class<?>> nest = new ArrayList<>(Arrays.asList(top));
        for (int i = 0; i < nest.size(); i++) {
            for (InnerClassNode inner : read(nest.get(i)).innerClasses) {
                if (inner.name.startsWith(Type.getInternalName(top) + "$")) {
                    Class<?> member = ClassFiles.load(inner.name, top);
                    if (!nest.contains(member)) {
                        nest.add(member);
                    }
                }
            }
        }
        return nest;
    }

    private static ClassNode read(Class<?> type) {
        ClassNode file = ClassFiles.read(type);
        if (file == null) {
            throw new Unprovable("the class file of " + type.getName() + " cannot be read");
        }
        return file;
    }

    private boolean loadsField(MethodNode method) {
        return Arrays.stream(method.instructions.toArray()).anyMatch(this::isLoad);
    }

    /** A subclass may be named as the owner, so any field of this name and type counts. */
    private boolean isLoad(AbstractInsnNode insn) {
        if (insn.getOpcode() == GETSTATIC) {
            FieldInsnNode load = (FieldInsnNode) insn;
            return load.name.equals(field.name) && load.desc.equals(field.desc);
        }
        return insn.getOpcode() == INVOKESTATIC
                && accessors.contains(((MethodInsnNode) insn).name)
                && ((MethodInsnNode) insn).desc.equals("()" + field.desc);
    }

    /** Each load must stay on the stack until it is the receiver of a call that uses the tool. */
    private boolean onlyUses(Class<?> type, MethodNode method) throws AnalyzerException {
        Frame<SourceValue>[] frames =
                new Analyzer<>(new SourceInterpreter()).analyze(Type.getInternalName(type), method);
        for (int i = 0; i < frames.length; i++) {
            AbstractInsnNode insn = method.instructions.get(i);
            if (frames[i] != null && insn.getOpcode() >= 0 && !keepsOrUses(insn, frames[i])) {
                return false;
            }
        }
        return true;
    }

    private boolean keepsOrUses(AbstractInsnNode insn, Frame<SourceValue> before)
            throws AnalyzerException {
        List<SourceValue> taken = new ArrayList<>();
        new Frame<>(before).execute(insn, new Operands(taken));
        for (int i = 0; i < taken.size(); i++) {
            if (taken.get(i).insns.stream().anyMatch(this::isLoad) && !(i == 0 && uses(insn))) {
                return false;
            }
        }
        return true;
    }

    private boolean uses(AbstractInsnNode insn) {
        if (insn.getOpcode() != INVOKEVIRTUAL) {
            return false;
        }
        MethodInsnNode call = (MethodInsnNode) insn;
        Summary summary = Summaries.get().find("class", tool, call.name, call.desc);
        return summary != null && !summary.writes;
    }

    /** Notes what one instruction takes from the stack. */
    private static final class Operands extends SourceInterpreter {
        private final List<SourceValue> taken;

        Operands(List<SourceValue> taken) {
            super(ASM9);
            this.taken = taken;
        }

        @Override
        public SourceValue copyOperation(AbstractInsnNode insn, SourceValue value) {
            taken.add(value);
            return super.copyOperation(insn, value);
        }

        @Override
        public SourceValue unaryOperation(AbstractInsnNode insn, SourceValue value) {
            taken.add(value);
            return super.unaryOperation(insn, value);
        }

        @Override
        public SourceValue binaryOperation(
                AbstractInsnNode insn, SourceValue first, SourceValue second) {
            taken.addAll(Arrays.asList(first, second));
            return super.binaryOperation(insn, first, second);
        }

        @Override
        public SourceValue ternaryOperation(
                AbstractInsnNode insn, SourceValue array, SourceValue index, SourceValue value) {
            taken.add(value);
            return super.ternaryOperation(insn, array, index, value);
        }

        @Override
        public SourceValue naryOperation(
                AbstractInsnNode insn, List<? extends SourceValue> values) {
            taken.addAll(values);
            return super.naryOperation(insn, values);
        }
    }
}
