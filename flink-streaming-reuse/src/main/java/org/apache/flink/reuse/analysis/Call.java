package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;

import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What a call instruction says, with the objects that it passes. The receiver comes first. */
final class Call {
    final int opcode;
    final Class<?> owner;
    final String name;
    final String descriptor;
    final List<Refs> arguments;

    Call(int opcode, Class<?> owner, String name, String descriptor, List<Refs> arguments) {
        this.opcode = opcode;
        this.owner = owner;
        this.name = name;
        this.descriptor = descriptor;
        this.arguments = arguments;
    }

    static Call of(Class<?> owner, String name, String descriptor, Refs... arguments) {
        return new Call(Opcodes.INVOKEVIRTUAL, owner, name, descriptor, Arrays.asList(arguments));
    }

    static Call of(Executable member, List<Refs> arguments) {
        int opcode = member instanceof Method ? Opcodes.INVOKEVIRTUAL : Opcodes.INVOKESPECIAL;
        return new Call(
                Modifier.isStatic(member.getModifiers()) ? Opcodes.INVOKESTATIC : opcode,
                member.getDeclaringClass(),
                ShippedSummaries.nameOf(member),
                ShippedSummaries.descriptorOf(member),
                arguments);
    }

    static Call toStringOf(Refs receiver) {
        return onObject("toString", "()Ljava/lang/String;", receiver);
    }

    static Call onObject(String name, String descriptor, Refs... arguments) {
        return of(Object.class, name, descriptor, arguments);
    }

    boolean isStatic() {
        return opcode == Opcodes.INVOKESTATIC;
    }

    boolean isConstructor() {
        return name.equals("<init>");
    }

    /** The arguments after the receiver. */
    List<Refs> parameters() {
        return isStatic() ? arguments : arguments.subList(1, arguments.size());
    }

    Call on(Node receiver) {
        List<Refs> bound = new ArrayList<>(arguments);
        bound.set(0, Refs.of(receiver));
        return with(bound);
    }

    Call with(List<Refs> otherArguments) {
        return new Call(opcode, owner, name, descriptor, otherArguments);
    }

    @Override
    public String toString() {
        return Target.describe(owner, name);
    }
}
