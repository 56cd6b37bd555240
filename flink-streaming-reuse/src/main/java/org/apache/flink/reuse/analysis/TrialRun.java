package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.InsnList;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.JumpInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.LineNumberNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.AnalyzerException;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.Frame;

import javax.annotation.Nullable;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The control flow of one method on a {@link TrialPath}. */
final class TrialRun implements Opcodes {
    private static final int MAX_OPEN_ROUNDS = 3;
    private static final int MAX_ROUNDS = 16;

    private final Target target;
    private final List<TrialValue> arguments;
    private final TrialPath path;
    private final TrialInstructions instructions;
    private final Frame<TrialValue> frame;
    private final Map<AbstractInsnNode, Integer> rounds = new HashMap<>();
    private AbstractInsnNode insn;
    private int line;

    TrialRun(
            Target target,
            List<TrialValue> arguments,
            TrialPath path,
            TrialHeap heap,
            TrialCalls calls) {
        this.target = target;
        this.arguments = arguments;
        this.path = path;
        this.instructions = new TrialInstructions(target.owner, heap, calls);
        this.frame = new Frame<>(target.code.maxLocals, target.code.maxStack);
        this.insn = target.code.instructions.getFirst();
        int local = 0;
        for (TrialValue argument : arguments) {
            frame.setLocal(local, argument);
            local += argument.getSize();
        }
    }

    /** Returns the method's result, if it has one. */
    @Nullable
    TrialValue run() {
        if (isUsers() && path.stack.stream().noneMatch(TrialRun::isUsers)) {
            path.entry = this;
        }
        path.stack.push(this);
        while (insn.getOpcode() < IRETURN || insn.getOpcode() > RETURN) {
            insn = next();
        }
        path.stack.pop();
        return insn.getOpcode() == RETURN ? null : frame.pop();
    }

    private AbstractInsnNode next() {
        int opcode = insn.getOpcode();
        if (insn instanceof LineNumberNode) {
            line = ((LineNumberNode) insn).line;
        }
        if (opcode < 0) {
            return insn.getNext();
        }
        path.step();
        if (opcode == ATHROW) {
            throw path.thrown();
        }
        if (opcode >= JSR && opcode <= LOOKUPSWITCH) {
            throw new TrialPath.Ended(TrialPath.End.STOP);
        }
        if (insn instanceof JumpInsnNode) {
            if (rounds.merge(insn, 1, Integer::sum) > MAX_ROUNDS) {
                throw new TrialPath.Ended(TrialPath.End.STOP);
            }
            return jumps(opcode) ? ((JumpInsnNode) insn).label : insn.getNext();
        }
        try {
            frame.execute(insn, instructions);
        } catch (AnalyzerException e) {
            throw new Unprovable(e.getMessage());
        }
        return insn.getNext();
    }

    private boolean jumps(int opcode) {
        if (opcode == GOTO) {
            return true;
        }
        TrialValue right = opcode <= IFLE ? TrialValue.ofInt(0) : frame.pop();
        if (opcode == IFNULL || opcode == IFNONNULL) {
            if (right.isNull == null) {
                right.isNull = choose(right);
            }
            return right.isNull == (opcode == IFNULL);
        }
        TrialValue left = frame.pop();
        if (opcode == IF_ACMPEQ || opcode == IF_ACMPNE) {
            return left == right ? opcode == IF_ACMPEQ : choose(TrialValue.unknown(1));
        }
        if (left.number == null || right.number == null) {
            return choose(TrialValue.computedFrom(Arrays.asList(left, right), 1));
        }
        int order = left.number.compareTo(right.number);
        // The opcodes come as EQ, NE, LT, GE, GT, LE, with one operand and then with two.
        boolean[] outcomes = {order == 0, order != 0, order < 0, order >= 0, order > 0, order <= 0};
        return outcomes[(opcode - IFEQ) % outcomes.length];
    }

    private boolean choose(TrialValue condition) {
        if (rounds.get(insn) > MAX_OPEN_ROUNDS) {
            throw new TrialPath.Ended(TrialPath.End.DISCARD);
        }
        return path.choose(condition);
    }

    boolean isInTry() {
        InsnList code = target.code.instructions;
        int at = code.indexOf(insn);
        return target.code.tryCatchBlocks.stream()
                .anyMatch(block -> code.indexOf(block.start) <= at && at < code.indexOf(block.end));
    }

    boolean isUsers() {
        return !Summaries.get().isFramework(target.owner) && (target.code.access & ACC_BRIDGE) == 0;
    }

    boolean isMethodOf(TrialValue object) {
        return (target.code.access & ACC_STATIC) == 0
                && arguments.get(0) == object
                && path.entry != null
                && path.entry.target.owner != target.owner;
    }

    Finding finding(String action) {
        return new Finding(
                Target.describe(target.owner, target.name),
                action,
                ClassFiles.read(target.owner).sourceFile,
                line);
    }
}
