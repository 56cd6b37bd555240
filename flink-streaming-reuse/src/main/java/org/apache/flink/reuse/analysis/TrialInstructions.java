package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Handle;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.FieldInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.IincInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.IntInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.LdcInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.TypeInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.AnalyzerException;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.Interpreter;

import javax.annotation.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** What each instruction, other than a jump, does on a {@link TrialPath}. */
final class TrialInstructions extends Interpreter<TrialValue> implements Opcodes {
    private static final BasicInterpreter SIZES = new BasicInterpreter();

    private final Class<?> owner;
    private final TrialHeap heap;
    private final TrialCalls calls;

    TrialInstructions(Class<?> owner, TrialHeap heap, TrialCalls calls) {
        super(ASM9);
        this.owner = owner;
        this.heap = heap;
        this.calls = calls;
    }

    @Override
    public TrialValue newValue(@Nullable Type type) {
        return TrialValue.unknown(1);
    }

    @Override
    public TrialValue newOperation(AbstractInsnNode insn) throws AnalyzerException {
        int opcode = insn.getOpcode();
        if (opcode == ACONST_NULL) {
            return TrialValue.ofNull();
        } else if (opcode <= ICONST_5) {
            return TrialValue.ofInt(opcode - ICONST_0);
        } else if (opcode == BIPUSH || opcode == SIPUSH) {
            return TrialValue.ofInt(((IntInsnNode) insn).operand);
        } else if (opcode == LDC && ((LdcInsnNode) insn).cst instanceof Integer) {
            return TrialValue.ofInt((Integer) ((LdcInsnNode) insn).cst);
        } else if (opcode == NEW) {
            return TrialHeap.allocate(ClassFiles.load(((TypeInsnNode) insn).desc, owner));
        } else if (opcode == GETSTATIC) {
            FieldInsnNode field = (FieldInsnNode) insn;
            return heap.loadStatic(field.owner + "." + field.name, Type.getType(field.desc));
        }
        return TrialValue.constant(SIZES.newOperation(insn).getSize());
    }

    @Override
    public TrialValue copyOperation(AbstractInsnNode insn, TrialValue value) {
        return value;
    }

    @Override
    public TrialValue unaryOperation(AbstractInsnNode insn, TrialValue value)
            throws AnalyzerException {
        switch (insn.getOpcode()) {
            case CHECKCAST:
                return value;
            case GETFIELD:
                FieldInsnNode field = (FieldInsnNode) insn;
                return heap.load(value, field.name, Type.getType(field.desc));
            case PUTSTATIC:
                heap.forget(value);
                return null;
            case MONITORENTER:
            case MONITOREXIT:
                return null;
            case NEWARRAY:
            case ANEWARRAY:
                return TrialValue.object(null);
            case INSTANCEOF:
                Class<?> tested = ClassFiles.load(((TypeInsnNode) insn).desc, owner);
                return value.type == null
                        ? TrialValue.unknown(1)
                        : TrialValue.ofInt(tested.isAssignableFrom(value.type) ? 1 : 0);
            case IINC:
                return sum(value, TrialValue.ofInt(((IincInsnNode) insn).incr));
            default:
                return TrialValue.computedFrom(
                        Collections.singleton(value), SIZES.unaryOperation(insn, null).getSize());
        }
    }

    @Override
    public TrialValue binaryOperation(AbstractInsnNode insn, TrialValue first, TrialValue second)
            throws AnalyzerException {
        int opcode = insn.getOpcode();
        if (opcode == PUTFIELD) {
            FieldInsnNode field = (FieldInsnNode) insn;
            heap.store(first, field.name, second, Type.getType(field.desc).getSort() >= Type.ARRAY);
            return null;
        } else if (opcode == IADD) {
            return sum(first, second);
        }
        int size = SIZES.binaryOperation(insn, null, null).getSize();
        if (opcode < IALOAD || opcode > SALOAD) {
            return TrialValue.computedFrom(Arrays.asList(first, second), size);
        }
        if (opcode == AALOAD && second.number != null) {
            return heap.load(first, "[" + second.number, Type.getType(Object.class));
        }
        heap.dereference(first);
        return TrialValue.unknown(size);
    }

    private static TrialValue sum(TrialValue first, TrialValue second) {
        return first.number != null && second.number != null
                ? TrialValue.ofInt(first.number + second.number)
                : TrialValue.computedFrom(Arrays.asList(first, second), 1);
    }

    @Override
    public TrialValue ternaryOperation(
            AbstractInsnNode insn, TrialValue array, TrialValue index, TrialValue value) {
        boolean isReference = insn.getOpcode() == AASTORE;
        heap.store(array, "[" + index.number, value, isReference);
        if (isReference && index.number == null) {
            heap.forget(array);
        }
        return null;
    }

    @Override
    public TrialValue naryOperation(AbstractInsnNode insn, List<? extends TrialValue> values) {
        if (insn instanceof MethodInsnNode) {
            MethodInsnNode call = (MethodInsnNode) insn;
            return calls.invoke(
                    insn.getOpcode() == INVOKEVIRTUAL || insn.getOpcode() == INVOKEINTERFACE,
                    ClassFiles.load(call.owner, owner),
                    call.name,
                    call.desc,
                    new ArrayList<>(values));
        }
        if (!(insn instanceof InvokeDynamicInsnNode)) {
            return TrialValue.object(null);
        }
        InvokeDynamicInsnNode dynamic = (InvokeDynamicInsnNode) insn;
        String factory = dynamic.bsm.getOwner();
        if (factory.equals("java/lang/invoke/LambdaMetafactory")) {
            TrialValue lambda = TrialValue.object(null);
            lambda.lambda = (Handle) dynamic.bsmArgs[1];
            lambda.lambdaHost = owner;
            values.forEach(value -> lambda.fields.put(Lambda.capture(lambda.fields.size()), value));
            return lambda;
        }
        values.forEach(heap::use);
        if (!factory.startsWith("java/lang/")) {
            values.forEach(heap::forget);
        }
        return TrialValue.unknown(Math.max(1, Type.getReturnType(dynamic.desc).getSize()));
    }

    @Override
    public void returnOperation(AbstractInsnNode insn, TrialValue value, TrialValue expected) {
        throw new UnsupportedOperationException("TrialRun returns by itself");
    }

    @Override
    public TrialValue merge(TrialValue first, TrialValue second) {
        throw new UnsupportedOperationException("Paths never join");
    }
}
