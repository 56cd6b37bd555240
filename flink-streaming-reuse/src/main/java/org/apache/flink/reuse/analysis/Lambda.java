package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Handle;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;

import javax.annotation.Nullable;

import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The method behind a lambda or a method reference. Captured values are fields of its node. */
final class Lambda {
    private final Class<?> host;
    private final String name;
    private final String descriptor;
    private final Handle implementation;
    private final int captureCount;

    /** {@code name} and {@code descriptor} are those of the interface's method. */
    Lambda(Class<?> host, String name, String descriptor, Handle implementation, int captureCount) {
        this.host = host;
        this.name = name;
        this.descriptor = descriptor;
        this.implementation = implementation;
        this.captureCount = captureCount;
    }

    static String capture(int index) {
        return "[capture" + index;
    }

    boolean implementsExactly(Call call) {
        return name.equals(call.name) && descriptor.equals(call.descriptor);
    }

    /** Whether the call may reach this lambda through a bridge method. */
    boolean mayBridge(Call call) {
        return name.equals(call.name)
                && Type.getArgumentTypes(descriptor).length == call.parameters().size();
    }

    @Nullable
    Target body() {
        return Target.resolve(owner(), implementation.getName(), implementation.getDesc());
    }

    private Class<?> owner() {
        return ClassFiles.load(implementation.getOwner(), host);
    }

    Refs invoke(Node self, Call call, Site site, Machine machine) {
        Heap heap = machine.heap;
        Class<?> owner = owner();
        int tag = implementation.getTag();
        List<Type> expected = new ArrayList<>();
        if (tag != Opcodes.H_INVOKESTATIC && tag != Opcodes.H_NEWINVOKESPECIAL) {
            expected.add(Type.getType(owner));
        }
        Collections.addAll(expected, Type.getArgumentTypes(implementation.getDesc()));

        List<Refs> arguments = new ArrayList<>();
        for (int i = 0; i < captureCount; i++) {
            arguments.add(self.field(capture(i)));
        }
        Type[] passed = Type.getArgumentTypes(call.descriptor);
        for (int i = 0; i < passed.length; i++) {
            Type type = expected.get(arguments.size());
            arguments.add(convert(call.parameters().get(i), passed[i], type, heap));
        }

        Node created = null;
        if (tag == Opcodes.H_NEWINVOKESPECIAL) {
            created = machine.instantiate(site, Arrays.asList(site.instruction, this), owner);
            arguments.add(0, Refs.of(created));
            site.activation.underConstruction.merge(site.instruction, Refs.of(created), Refs::plus);
        }
        String method = implementation.getName();
        Refs result =
                machine.invoke(
                        new Call(opcode(tag), owner, method, implementation.getDesc(), arguments),
                        site);
        return created != null
                ? Refs.of(created)
                : convert(
                        result,
                        Type.getReturnType(implementation.getDesc()),
                        Type.getReturnType(call.descriptor),
                        heap);
    }

    private Refs convert(Refs refs, Type from, Type to, Heap heap) {
        if (to.getSort() < Type.ARRAY || from.getSort() == Type.VOID) {
            heap.use(refs);
            return Refs.NONE;
        }
        return from.getSort() < Type.ARRAY
                ? heap.value(boxOf(from))
                : heap.cast(refs, ClassFiles.load(to, host));
    }

    private static Class<?> boxOf(Type primitive) {
        return MethodType.fromMethodDescriptorString("()" + primitive.getDescriptor(), null)
                .wrap()
                .returnType();
    }

    private static int opcode(int handleTag) {
        switch (handleTag) {
            case Opcodes.H_INVOKESTATIC:
                return Opcodes.INVOKESTATIC;
            case Opcodes.H_INVOKESPECIAL:
            case Opcodes.H_NEWINVOKESPECIAL:
                return Opcodes.INVOKESPECIAL;
            default:
                return Opcodes.INVOKEVIRTUAL;
        }
    }
}
