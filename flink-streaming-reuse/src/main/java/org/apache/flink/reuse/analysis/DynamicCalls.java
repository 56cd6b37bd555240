package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Handle;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.InvokeDynamicInsnNode;

import java.lang.invoke.LambdaMetafactory;
import java.util.Arrays;
import java.util.List;

/** The uses of invokedynamic that javac makes: lambdas, concatenation, records and switches. */
final class DynamicCalls {
    private DynamicCalls() {}

    static Refs invoke(
            InvokeDynamicInsnNode insn, List<Refs> arguments, Site site, Machine machine) {
        Heap heap = machine.heap;
        arguments.forEach(heap::use);
        switch (insn.bsm.getOwner()) {
            case "java/lang/invoke/LambdaMetafactory":
                if (!hasMarkerInterfaces(insn)) {
                    return createLambda(insn, arguments, site, machine);
                }
                break;
            case "java/lang/invoke/StringConcatFactory":
                arguments.forEach(part -> machine.invoke(Call.toStringOf(part), site));
                return heap.value(String.class);
            case "java/lang/runtime/ObjectMethods":
                return callOnComponents(insn, arguments, site, machine);
            case "java/lang/runtime/SwitchBootstraps":
                // It looks at the class, or compares with constants.
                return Refs.NONE;
            default:
                break;
        }
        Class<?> host = site.referrer();
        Call call = new Call(Opcodes.INVOKESTATIC, host, insn.name, insn.desc, arguments);
        return machine.callUnknown(call, site, "which is linked at run time");
    }

    private static boolean hasMarkerInterfaces(InvokeDynamicInsnNode insn) {
        return insn.bsmArgs.length > 3
                && ((Integer) insn.bsmArgs[3] & LambdaMetafactory.FLAG_MARKERS) != 0;
    }

    private static Refs createLambda(
            InvokeDynamicInsnNode insn, List<Refs> captured, Site site, Machine machine) {
        Class<?> host = site.referrer();
        Node node =
                machine.instantiate(
                        site, insn, ClassFiles.load(Type.getReturnType(insn.desc), host));
        if (node.lambda == null) {
            String descriptor = ((Type) insn.bsmArgs[0]).getDescriptor();
            node.lambda =
                    new Lambda(
                            host, insn.name, descriptor, (Handle) insn.bsmArgs[1], captured.size());
        }
        for (int i = 0; i < captured.size(); i++) {
            machine.heap.link(node, Lambda.capture(i), captured.get(i), null);
        }
        return Refs.of(node);
    }

    /** A record's toString, hashCode and equals call the same method on each component. */
    private static Refs callOnComponents(
            InvokeDynamicInsnNode insn, List<Refs> records, Site site, Machine machine) {
        Heap heap = machine.heap;
        Class<?> recordClass = ClassFiles.load((Type) insn.bsmArgs[0], site.referrer());
        Type result = Type.getReturnType(insn.desc);
        String descriptor =
                (records.size() == 1 ? "()" : "(Ljava/lang/Object;)") + result.getDescriptor();
        for (int i = 2; i < insn.bsmArgs.length; i++) {
            Handle getter = (Handle) insn.bsmArgs[i];
            Type type = Type.getType(getter.getDesc());
            if (type.getSort() < Type.ARRAY) {
                continue;
            }
            Refs[] components = new Refs[records.size()];
            Arrays.fill(components, Refs.NONE);
            for (int side = 0; side < components.length; side++) {
                for (Node holder : heap.cast(records.get(side), recordClass)) {
                    Refs loaded = heap.load(holder, getter.getName(), true);
                    components[side] =
                            components[side].plus(heap.narrow(loaded, type, recordClass));
                }
            }
            if (components.length == 2) {
                // As in Objects.equals, one object is equal to itself unasked.
                heap.compare(components[0].plus(components[1]).filter(Node::isTracked), site);
            }
            machine.invoke(Call.onObject(insn.name, descriptor, components), site);
        }
        return result.getSort() == Type.OBJECT ? heap.value(String.class) : Refs.NONE;
    }
}
