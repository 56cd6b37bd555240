package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.FieldInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.VarInsnNode;

import org.apache.commons.lang3.reflect.FieldUtils;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Recognises the getters, setters and constructors that do nothing but move values as they are. */
public final class Accessors {
    private static final String THIS = "load 0";
    private static final String RETURN = "return";

    private Accessors() {}

    /** Whether the method only returns some field. */
    public static boolean isGetter(Method method) {
        return FieldUtils.getAllFieldsList(method.getDeclaringClass()).stream()
                .anyMatch(field -> gets(method, field));
    }

    /** Whether the method only returns the field. */
    public static boolean gets(Method getter, Field field) {
        return stepsOf(getter).equals(Arrays.asList(THIS, "get " + field, RETURN));
    }

    /** Whether the method only assigns its parameter to the field. It may return {@code this}. */
    public static boolean sets(Method setter, Field field) {
        List<String> steps = stepsOf(setter);
        return steps.equals(Arrays.asList(THIS, "load 1", "put " + field, RETURN))
                || steps.equals(Arrays.asList(THIS, "load 1", "put " + field, THIS, RETURN));
    }

    /** Whether the constructor only assigns each parameter to the field at the same index. */
    public static boolean assigns(Constructor<?> constructor, List<Field> fields) {
        Class<?> type = constructor.getDeclaringClass();
        List<String> steps = stepsOf(type, "<init>", Type.getConstructorDescriptor(constructor));
        if (Collections.indexOfSubList(steps, Arrays.asList(THIS, "super")) != 0
                || steps.size() != 3 * fields.size() + 3
                || !steps.get(steps.size() - 1).equals(RETURN)) {
            return false;
        }
        int local = 1;
        for (int i = 0; i < fields.size(); i++) {
            List<String> assignment = Arrays.asList(THIS, "load " + local, "put " + fields.get(i));
            if (Collections.indexOfSubList(steps, assignment) < 0) {
                return false;
            }
            local += Type.getType(constructor.getParameterTypes()[i]).getSize();
        }
        return type.getSuperclass() == Object.class
                || Constructors.isRecord(type)
                || Constructors.effectOfDefault(type.getSuperclass(), Collections.emptySet())
                        == null;
    }

    private static List<String> stepsOf(Method method) {
        return stepsOf(
                method.getDeclaringClass(), method.getName(), Type.getMethodDescriptor(method));
    }

    /** Empty if the code cannot be read. */
    private static List<String> stepsOf(Class<?> owner, String name, String descriptor) {
        List<String> steps = new ArrayList<>();
        Target target = Target.resolve(owner, name, descriptor);
        if (target != null && target.code != null) {
            for (AbstractInsnNode insn : target.code.instructions) {
                if (insn.getOpcode() >= 0) {
                    steps.add(describe(insn, owner));
                }
            }
        }
        return steps;
    }

    private static String describe(AbstractInsnNode insn, Class<?> owner) {
        int opcode = insn.getOpcode();
        if (opcode >= Opcodes.ILOAD && opcode <= Opcodes.ALOAD) {
            return "load " + ((VarInsnNode) insn).var;
        } else if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
            return RETURN;
        } else if (opcode == Opcodes.GETFIELD || opcode == Opcodes.PUTFIELD) {
            return (opcode == Opcodes.GETFIELD ? "get " : "put ")
                    + fieldOf((FieldInsnNode) insn, owner);
        } else if (opcode == Opcodes.INVOKESPECIAL) {
            MethodInsnNode call = (MethodInsnNode) insn;
            if (call.name.equals("<init>")
                    && call.desc.equals("()V")
                    && !call.owner.equals(Type.getInternalName(owner))) {
                return "super";
            }
        }
        return "other";
    }

    /** The nearest field of that name, since one may hide another. */
    private static String fieldOf(FieldInsnNode access, Class<?> referrer) {
        return FieldUtils.getAllFieldsList(ClassFiles.load(access.owner, referrer)).stream()
                .filter(field -> field.getName().equals(access.name))
                .findFirst()
                .map(Field::toString)
                .orElse("");
    }
}
