package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.FieldInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.IntInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.LdcInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.TryCatchBlockNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.TypeInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.Analyzer;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.AnalyzerException;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.BasicValue;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.Frame;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.Interpreter;

import javax.annotation.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** What each instruction does to the heap. ASM follows the control flow and the variables. */
final class BytecodeRun extends Interpreter<Refs> implements Opcodes {
    /** Knows which instructions give a result, and its size. It ignores the operands. */
    private static final BasicInterpreter SIZES = new BasicInterpreter();

    private static final String PRIMITIVE_ARRAY_CODES = "ZCFDBSIJ";

    private final Machine machine;
    private final Heap heap;
    private final Activation activation;
    private final Class<?> owner;
    private int nextArgument;
    private Refs returned = Refs.NONE;

    private BytecodeRun(Machine machine, Activation activation) {
        super(ASM9);
        this.machine = machine;
        this.heap = machine.heap;
        this.activation = activation;
        this.owner = activation.referrer();
    }

    /** Returns what the method may return. */
    static Refs run(Machine machine, Activation activation) {
        Target target = Objects.requireNonNull(activation.target);
        BytecodeRun run = new BytecodeRun(machine, activation);
        Analyzer<Refs> analyzer =
                new Analyzer<Refs>(run) {
                    @Override
                    protected void newControlFlowEdge(int from, int to) {
                        machine.spend(1 + target.code.maxLocals / 16);
                    }

                    @Override
                    protected boolean newControlFlowExceptionEdge(int from, int handler) {
                        newControlFlowEdge(from, handler);
                        return true;
                    }
                };
        try {
            activation.frames = analyzer.analyze(Type.getInternalName(target.owner), target.code);
        } catch (AnalyzerException e) {
            if (e.getCause() instanceof Unprovable) {
                throw (Unprovable) e.getCause();
            }
            throw new Unprovable(
                    Target.describe(target.owner, target.name) + ": " + e.getMessage());
        }
        return run.returned;
    }

    @Override
    public Refs newValue(@Nullable Type type) {
        if (type != null && type.getSort() == Type.VOID) {
            return null;
        }
        return type != null && type.getSize() == 2 ? Refs.WIDE : Refs.NONE;
    }

    @Override
    public Refs newParameterValue(boolean isInstanceMethod, int local, Type type) {
        Refs argument = activation.arguments.get(nextArgument++);
        return type.getSort() < Type.ARRAY ? newValue(type) : argument;
    }

    /** Whatever is thrown has escaped. */
    @Override
    public Refs newExceptionValue(TryCatchBlockNode block, Frame<Refs> frame, Type type) {
        return heap.outside;
    }

    @Override
    public Refs newOperation(AbstractInsnNode insn) throws AnalyzerException {
        switch (insn.getOpcode()) {
            case NEW:
                Class<?> type = ClassFiles.load(((TypeInsnNode) insn).desc, owner);
                return Summaries.get().isValue(type) ? heap.value(type) : allocate(insn, type);
            case GETSTATIC:
                return loadStatic((FieldInsnNode) insn);
            case LDC:
                Object constant = ((LdcInsnNode) insn).cst;
                if (constant instanceof String) {
                    return heap.tracksNormalForms && Texts.isWellFormed((String) constant)
                            ? heap.value(String.class, Shape.NORMAL)
                            : heap.value(String.class);
                } else if (constant instanceof Type) {
                    return classLiteral((Type) constant);
                } else if (!(constant instanceof Number)) {
                    throw new Unprovable(site(insn).finding("loads a dynamic constant").toString());
                }
                return primitive(SIZES.newOperation(insn));
            case JSR:
                throw new Unprovable(site(insn).finding("has a subroutine").toString());
            default:
                return primitive(SIZES.newOperation(insn));
        }
    }

    private Refs classLiteral(Type type) {
        try {
            return heap.value(Class.class, ClassFiles.load(type, owner));
        } catch (Unprovable missing) {
            return heap.value(Class.class);
        }
    }

    @Override
    public Refs copyOperation(AbstractInsnNode insn, Refs value) {
        return value;
    }

    @Override
    public Refs unaryOperation(AbstractInsnNode insn, Refs value) throws AnalyzerException {
        if ((insn.getOpcode() == CHECKCAST || insn.getOpcode() == INSTANCEOF)
                && !value.filter(node -> node.position != null).isEmpty()) {
            heap.testClass(value, ClassFiles.load(((TypeInsnNode) insn).desc, owner), site(insn));
        }
        if (insn.getOpcode() == CHECKCAST) {
            return heap.cast(value, ClassFiles.load(((TypeInsnNode) insn).desc, owner));
        }
        heap.use(value);
        switch (insn.getOpcode()) {
            case GETFIELD:
                FieldInsnNode field = (FieldInsnNode) insn;
                Type type = Type.getType(field.desc);
                if (type.getSort() < Type.ARRAY) {
                    return newValue(type);
                }
                FieldRef ref = FieldRef.resolve(field, owner);
                Refs holders = heap.cast(value, ref.owner);
                return heap.narrow(load(holders, field.name, ref.keepsItsValue()), type, owner);
            case PUTSTATIC:
                storeStatic((FieldInsnNode) insn, value);
                return null;
            case ATHROW:
                heap.escape(value, site(insn).finding("throws it"));
                return null;
            case NEWARRAY:
                char code = PRIMITIVE_ARRAY_CODES.charAt(((IntInsnNode) insn).operand - T_BOOLEAN);
                return allocate(insn, ClassFiles.load("[" + code, owner));
            case ANEWARRAY:
                Type element = Type.getObjectType(((TypeInsnNode) insn).desc);
                return allocate(insn, ClassFiles.load("[" + element.getDescriptor(), owner));
            default:
                return primitive(SIZES.unaryOperation(insn, null));
        }
    }

    @Override
    public Refs binaryOperation(AbstractInsnNode insn, Refs first, Refs second)
            throws AnalyzerException {
        heap.use(first);
        heap.use(second);
        switch (insn.getOpcode()) {
            case AALOAD:
                return load(first, Shape.ITEMS, false);
            case PUTFIELD:
                FieldInsnNode field = (FieldInsnNode) insn;
                if (heap.tracksNormalForms
                        && ThriftMarks.initializesBits(field, activation.target)) {
                    return null;
                }
                Class<?> declared = ClassFiles.load(field.owner, owner);
                Refs stored = heap.narrow(second, Type.getType(field.desc), owner);
                machine.spendOnPairs(first, stored);
                for (Node holder : heap.cast(first, declared)) {
                    heap.store(holder, declared, field.name, stored, site(insn));
                }
                return null;
            case IF_ACMPEQ:
            case IF_ACMPNE:
                if (!first.isEmpty() && !second.isEmpty()) {
                    heap.compare(first.plus(second), site(insn));
                }
                if (first.hasOutside() && second.hasOutside()) {
                    // They may be values of any class.
                    heap.compare(heap.value(Object.class), site(insn));
                }
                return null;
            default:
                return primitive(SIZES.binaryOperation(insn, null, null));
        }
    }

    /** The only instructions with three operands are the array stores. */
    @Override
    public Refs ternaryOperation(AbstractInsnNode insn, Refs array, Refs index, Refs value) {
        heap.use(array);
        heap.use(value);
        machine.spendOnPairs(array, value);
        for (Node holder : array) {
            Class<?> element = holder.type.getComponentType();
            Refs stored =
                    element == null || element.isPrimitive() ? value : heap.cast(value, element);
            heap.store(holder, Object[].class, Shape.ITEMS, stored, site(insn));
        }
        return null;
    }

    @Override
    public Refs naryOperation(AbstractInsnNode insn, List<? extends Refs> values) {
        if (insn instanceof MultiANewArrayInsnNode) {
            return allocateNested((MultiANewArrayInsnNode) insn, 0);
        }
        boolean dynamic = insn instanceof InvokeDynamicInsnNode;
        String descriptor =
                dynamic ? ((InvokeDynamicInsnNode) insn).desc : ((MethodInsnNode) insn).desc;
        List<Refs> arguments = new ArrayList<>(values);
        Type[] types = Type.getArgumentTypes(descriptor);
        for (int i = 0, at = arguments.size() - types.length; i < types.length; i++, at++) {
            arguments.set(at, heap.narrow(arguments.get(at), types[i], owner));
        }
        Refs result =
                dynamic
                        ? DynamicCalls.invoke(
                                (InvokeDynamicInsnNode) insn, arguments, site(insn), machine)
                        : invoke((MethodInsnNode) insn, arguments);
        Type type = Type.getReturnType(descriptor);
        return type.getSort() < Type.ARRAY ? newValue(type) : heap.narrow(result, type, owner);
    }

    private Refs invoke(MethodInsnNode insn, List<Refs> arguments) {
        Class<?> named = ClassFiles.load(insn.owner, owner);
        boolean superCall =
                insn.getOpcode() == INVOKESPECIAL
                        && !insn.name.equals("<init>")
                        && !named.isInterface()
                        && named != owner
                        && !owner.isInterface();
        Class<?> start = superCall ? owner.getSuperclass() : named;
        Call call = new Call(insn.getOpcode(), start, insn.name, insn.desc, arguments);
        boolean marks = heap.tracksNormalForms && ThriftMarks.mark(insn, call, site(insn), heap);
        return marks ? Refs.NONE : machine.invoke(call, site(insn));
    }

    @Override
    public void returnOperation(AbstractInsnNode insn, Refs value, Refs expected) {
        returned = returned.plus(value);
    }

    @Override
    public Refs merge(Refs first, Refs second) {
        if (first.getSize() == second.getSize()) {
            return first.plus(second);
        }
        // The variable cannot be read here, and must stay so whatever is merged in later.
        return first.getSize() == 1 ? first : second;
    }

    private Refs load(Refs holders, String field, boolean isFinal) {
        Refs loaded = Refs.NONE;
        for (Node holder : holders) {
            loaded = loaded.plus(heap.load(holder, field, isFinal));
        }
        machine.spend(holders.count());
        machine.spendOnPairs(holders, loaded);
        return loaded;
    }

    private Refs loadStatic(FieldInsnNode insn) {
        heap.disturbances.mayInitialize(ClassFiles.load(insn.owner, owner), site(insn));
        Type type = Type.getType(insn.desc);
        if (type.getSort() < Type.ARRAY) {
            return newValue(type);
        }
        Refs unknown = heap.narrow(heap.outside, type, owner);
        boolean primitiveArray = type.getSort() == Type.ARRAY && insn.desc.length() == 2;
        if (!unknown.hasOutside() || primitiveArray) {
            return unknown;
        }
        FieldRef field = FieldRef.resolve(insn, owner);
        if (Summaries.get().isConstant(field.owner, insn.name)) {
            return heap.value(ClassFiles.load(type, owner));
        }
        // Nearly every class has a logger, and its initialiser need not be analysed for that.
        boolean isLibrarys =
                Summaries.get().isTrusted(type.getClassName()) && field.isSetByLibrary();
        return field.isFinal() && !isLibrarys
                ? machine.loadConstant(field.owner, insn.name)
                : unknown;
    }

    private void storeStatic(FieldInsnNode insn, Refs value) {
        heap.disturbances.mayInitialize(ClassFiles.load(insn.owner, owner), site(insn));
        String field = "static field \"" + insn.name + "\"";
        Finding keeps = site(insn).finding("keeps it in " + field);
        if (PrivateConstants.isConfined(insn, owner)) {
            heap.keep(value, keeps);
        } else {
            heap.escape(value, keeps);
        }
        // No record is of type Void: a static field is no part of an object.
        heap.write(heap.outside.iterator().next(), Void.class, site(insn), "writes " + field);
        machine.storeConstant(FieldRef.resolve(insn, owner).owner, insn.name, value);
    }

    private Refs allocate(AbstractInsnNode insn, Class<?> type) {
        return Refs.of(machine.instantiate(site(insn), insn, type));
    }

    private Refs allocateNested(MultiANewArrayInsnNode insn, int dimension) {
        Class<?> type = ClassFiles.load(insn.desc.substring(dimension), owner);
        Node array = machine.instantiate(site(insn), Arrays.asList(insn, dimension), type);
        if (dimension + 1 < insn.dims) {
            heap.link(array, Shape.ITEMS, allocateNested(insn, dimension + 1), null);
        }
        return Refs.of(array);
    }

    private Site site(AbstractInsnNode insn) {
        return new Site(activation, insn);
    }

    @Nullable
    private static Refs primitive(@Nullable BasicValue value) {
        return value == null ? null : value.getSize() == 2 ? Refs.WIDE : Refs.NONE;
    }
}
