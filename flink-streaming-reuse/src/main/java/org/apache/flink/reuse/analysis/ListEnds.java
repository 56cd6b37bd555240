package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.InsnList;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.TryCatchBlockNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.VarInsnNode;

import javax.annotation.Nullable;

import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** Each class of list has its own exception for a read past its end, which a handler can tell. */
final class ListEnds implements Opcodes {
    private static final Pattern CATCHES_ONE =
            Pattern.compile(
                    "java/(lang|util)/(Throwable|(Runtime|\\w*IndexOutOfBounds|NoSuchElement)?Exception)");

    private ListEnds() {}

    /** Whether the call may show the class of its first argument, or of the list behind that. */
    static boolean mayShowClass(Call call, Activation summary) {
        return mayOverrun(call, summary) && isHandled(summary, new HashSet<>());
    }

    private static boolean mayOverrun(Call call, Activation summary) {
        if (call.isStatic()) {
            return call.owner == Collections.class
                    && (call.name.equals("min") || call.name.equals("max"));
        }
        return call.name.equals("next")
                ? !summary.callers.stream().allMatch(at -> followsHasNext(at.instruction))
                : call.name.equals("get") && call.descriptor.startsWith("(I)");
    }

    /** The code of a for-each loop: {@code it.hasNext()}, a branch, and {@code it.next()}. */
    private static boolean followsHasNext(@Nullable AbstractInsnNode next) {
        AbstractInsnNode iterator = before(next, ALOAD);
        AbstractInsnNode test = before(before(iterator, IFEQ), INVOKEINTERFACE);
        AbstractInsnNode tested = before(test, ALOAD);
        return tested != null
                && ((MethodInsnNode) test).name.equals("hasNext")
                && ((VarInsnNode) tested).var == ((VarInsnNode) iterator).var;
    }

    @Nullable
    private static AbstractInsnNode before(@Nullable AbstractInsnNode insn, int opcode) {
        AbstractInsnNode previous = insn == null ? null : insn.getPrevious();
        while (previous != null && previous.getOpcode() < 0) {
            previous = previous.getPrevious();
        }
        return previous != null && previous.getOpcode() == opcode ? previous : null;
    }

    private static boolean isHandled(Activation callee, Set<Activation> seen) {
        return seen.add(callee)
                && callee.callers.stream()
                        .anyMatch(at -> hasHandler(at) || isHandled(at.activation, seen));
    }

    private static boolean hasHandler(Site site) {
        Target method = site.activation.target;
        if (site.instruction == null || method == null || method.code == null) {
            return false;
        }
        InsnList code = method.code.instructions;
        int index = code.indexOf(site.instruction);
        for (TryCatchBlockNode block : method.code.tryCatchBlocks) {
            if (block.type != null
                    && CATCHES_ONE.matcher(block.type).matches()
                    && code.indexOf(block.start) <= index
                    && index < code.indexOf(block.end)) {
                return true;
            }
        }
        return false;
    }
}
