package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Handle;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;

import java.io.Serializable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/**
 * Lets a {@link Script} call a method that it cannot name, because the class comes with the job.
 * The analysis takes it for a method reference. The receiver is the first argument, and null stands
 * for a primitive. With the wrong number of arguments the call is an unknown one, which is why the
 * methods are native.
 */
public final class MethodRef implements Serializable {
    private static final long serialVersionUID = 1L;

    private final transient Lambda lambda;

    private MethodRef(Class<?> owner, int kind, String name, String descriptor, int arguments) {
        Type[] objects = new Type[arguments];
        Arrays.fill(objects, Type.getType(Object.class));
        this.lambda =
                new Lambda(
                        owner,
                        "call",
                        Type.getMethodDescriptor(Type.getType(Object.class), objects),
                        new Handle(kind, Type.getInternalName(owner), name, descriptor, false),
                        0);
    }

    /** The one public instance method of that name and number of parameters. */
    public static MethodRef to(Class<?> owner, String name, int parameters) {
        Method[] matches =
                Arrays.stream(owner.getMethods())
                        .filter(method -> method.getName().equals(name))
                        .filter(method -> method.getParameterCount() == parameters)
                        .filter(method -> !Modifier.isStatic(method.getModifiers()))
                        .toArray(Method[]::new);
        if (matches.length != 1) {
            throw new Unprovable(owner.getName() + "." + name + " is not one method");
        }
        return to(owner, matches[0]);
    }

    /** An instance method that the class declares or inherits. */
    public static MethodRef to(Class<?> owner, Method method) {
        String descriptor = Type.getMethodDescriptor(method);
        int arguments = method.getParameterCount() + 1;
        return new MethodRef(
                owner, Opcodes.H_INVOKEVIRTUAL, method.getName(), descriptor, arguments);
    }

    /** The constructor without parameters. */
    public static MethodRef toConstructor(Class<?> type) {
        return new MethodRef(type, Opcodes.H_NEWINVOKESPECIAL, "<init>", "()V", 0);
    }

    Node addTo(Heap heap) {
        Node node = heap.add(Node.Kind.EXACT, MethodRef.class);
        node.lambda = lambda;
        return node;
    }

    public native Object call();

    public native Object call(Object receiver);

    public native Object call(Object receiver, Object a);

    public native Object call(Object receiver, Object a, Object b);

    public native Object call(Object receiver, Object a, Object b, Object c);

    public native Object call(Object receiver, Object a, Object b, Object c, Object d);

    public native Object call(Object receiver, Object a, Object b, Object c, Object d, Object e);
}
