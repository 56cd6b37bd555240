package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.ClassNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.FieldInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.FieldNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodInsnNode;

import javax.annotation.Nullable;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;

/** A field, as the JVM would find it. */
final class FieldRef {
    final Class<?> owner;

    private final String name;

    /** Zero unless the class file shows it. */
    private final int access;

    private FieldRef(Class<?> owner, String name, int access) {
        this.owner = owner;
        this.name = name;
        this.access = access;
    }

    boolean isFinal() {
        return Modifier.isFinal(access);
    }

    boolean isPrivate() {
        return Modifier.isPrivate(access);
    }

    /** Libraries such as Gson assign even final fields, but not the compiler's or a record's. */
    boolean keepsItsValue() {
        return isFinal()
                && ((access & Opcodes.ACC_SYNTHETIC) != 0
                        || Constructors.isRecord(owner)
                        || Summaries.get().isFramework(owner));
    }

    /** Whether this static field gets nothing but the result of a library's static method. */
    boolean isSetByLibrary() {
        Target initializer = Target.resolve(owner, "<clinit>", "()V");
        if (initializer == null || initializer.code == null) {
            return false;
        }
        for (AbstractInsnNode insn : initializer.code.instructions) {
            AbstractInsnNode before = insn.getPrevious();
            if (insn.getOpcode() == Opcodes.PUTSTATIC
                    && ((FieldInsnNode) insn).name.equals(name)
                    && !(before.getOpcode() == Opcodes.INVOKESTATIC
                            && ClassFiles.isSummarized(
                                    ClassFiles.load(((MethodInsnNode) before).owner, owner)))) {
                return false;
            }
        }
        return true;
    }

    static FieldRef resolve(FieldInsnNode insn, Class<?> referrer) {
        Class<?> named = ClassFiles.load(insn.owner, referrer);
        FieldRef found = find(named, insn);
        return found != null ? found : new FieldRef(named, insn.name, 0);
    }

    @Nullable
    private static FieldRef find(Class<?> type, FieldInsnNode insn) {
        ClassNode file = ClassFiles.read(type);
        if (file == null) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(insn.name)) {
                    return new FieldRef(type, insn.name, 0);
                }
            }
        } else {
            for (FieldNode field : file.fields) {
                if (field.name.equals(insn.name) && field.desc.equals(insn.desc)) {
                    return new FieldRef(type, insn.name, field.access);
                }
            }
        }
        for (Class<?> implemented : type.getInterfaces()) {
            FieldRef found = find(implemented, insn);
            if (found != null) {
                return found;
            }
        }
        return type.getSuperclass() == null ? null : find(type.getSuperclass(), insn);
    }
}
