package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.ClassNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.FieldInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.FieldNode;

import javax.annotation.Nullable;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;

/** A field, as the JVM would find it. */
final class FieldRef {
    final Class<?> owner;

    /** True only if the class file shows it. */
    final boolean isFinal;

    private FieldRef(Class<?> owner, boolean isFinal) {
        this.owner = owner;
        this.isFinal = isFinal;
    }

    static FieldRef resolve(FieldInsnNode insn, Class<?> referrer) {
        Class<?> named = ClassFiles.load(insn.owner, referrer);
        FieldRef found = find(named, insn);
        return found != null ? found : new FieldRef(named, false);
    }

    @Nullable
    private static FieldRef find(Class<?> type, FieldInsnNode insn) {
        ClassNode file = ClassFiles.read(type);
        if (file == null) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(insn.name)) {
                    return new FieldRef(type, false);
                }
            }
        } else {
            for (FieldNode field : file.fields) {
                if (field.name.equals(insn.name) && field.desc.equals(insn.desc)) {
                    return new FieldRef(type, Modifier.isFinal(field.access));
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
