package org.apache.flink.reuse.codegen;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Label;
import org.apache.flink.shaded.asm9.org.objectweb.asm.MethodVisitor;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;
import org.apache.flink.shaded.asm9.org.objectweb.asm.commons.GeneratorAdapter;
import org.apache.flink.shaded.asm9.org.objectweb.asm.commons.Method;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** ASM's generator, plus instructions for classes that the generated code cannot name. */
public final class MethodBuilder extends GeneratorAdapter {

    public static final Type OBJECT = Type.getType(Object.class);

    /** HotSpot's HugeMethodLimit: a longer method is interpreted for ever. */
    private static final int MAX_COMPILED_BYTES = 8000;

    private final ClassBuilder<?> owner;
    private final Method method;

    MethodBuilder(ClassBuilder<?> owner, MethodVisitor visitor, int access, Method method) {
        super(Opcodes.ASM9, visitor, access, method.getName(), method.getDescriptor());
        this.owner = owner;
        this.method = method;
        visitCode();
    }

    /** The type that generated code holds a value of this class as. */
    public static Type erasure(Class<?> type) {
        return type.isPrimitive() ? Type.getType(type) : OBJECT;
    }

    public Method method() {
        return method;
    }

    /** Like {@code getfield}, for a field of any visibility: owner to value. */
    public void readField(Field field) {
        MethodHandle getter = owner.accessor(field, false);
        owner.loadConstant(this, getter);
        swap();
        invokeHandle(getter);
    }

    /** Like {@code putfield}, for a field of any visibility, final too: takes owner and value. */
    public void writeField(Field field) {
        MethodHandle setter = owner.accessor(field, true);
        Type type = erasure(field.getType());
        if (type.getSize() == 1) {
            owner.loadConstant(this, setter);
            dupX2();
            pop();
        } else {
            int value = storeNew(type);
            owner.loadConstant(this, setter);
            swap();
            loadLocal(value);
        }
        invokeHandle(setter);
    }

    /** Pushes a handle. Push its arguments next, then call {@link #invokeHandle}. */
    public void loadHandle(MethodHandle handle) {
        owner.loadConstant(this, ClassBuilder.erase(handle));
    }

    /** Calls the handle that lies below its arguments. References go in and out as Object. */
    public void invokeHandle(MethodHandle handle) {
        String descriptor = handle.type().erase().toMethodDescriptorString();
        invokeVirtual(Type.getType(MethodHandle.class), new Method("invokeExact", descriptor));
    }

    /** Pushes a class, whichever loader it is from. */
    public void loadClass(Class<?> type) {
        owner.loadConstant(this, type);
    }

    /** Takes a reference that is not null, and jumps unless its class is exactly this one. */
    public void ifNotExactly(Class<?> type, Label label) {
        call(Object.class, "getClass");
        loadClass(type);
        ifCmp(OBJECT, NE, label);
    }

    /** Calls a public method. The parameter types are needed only to tell overloads apart. */
    public void call(Class<?> type, String name, Class<?>... parameters) {
        java.lang.reflect.Method target = publicMethod(type, name, parameters);
        if (Modifier.isStatic(target.getModifiers())) {
            invokeStatic(Type.getType(type), Method.getMethod(target));
        } else if (type.isInterface()) {
            invokeInterface(Type.getType(type), Method.getMethod(target));
        } else {
            invokeVirtual(Type.getType(type), Method.getMethod(target));
        }
    }

    /** Calls the overridden method with this method's arguments. */
    public void callSuper() {
        loadThis();
        loadArgs();
        String superclass = owner.superclass().getInternalName();
        visitMethodInsn(
                Opcodes.INVOKESPECIAL, superclass, getName(), method.getDescriptor(), false);
    }

    /** Moves the top of the stack to a new local variable, and returns that. */
    public int storeNew(Type type) {
        int local = newLocal(type);
        storeLocal(local);
        return local;
    }

    /**
     * @throws UnsupportedOperationException if the method is too long for the JIT to compile
     */
    @Override
    public void endMethod() {
        int bytes = mark().getOffset();
        if (bytes > MAX_COMPILED_BYTES && !getName().startsWith("<")) {
            throw new UnsupportedOperationException(
                    getName() + " needs " + bytes + " bytes of code, too many for the JIT");
        }
        super.endMethod();
    }

    static java.lang.reflect.Method publicMethod(
            Class<?> type, String name, Class<?>... parameters) {
        java.lang.reflect.Method found = null;
        for (java.lang.reflect.Method candidate : type.getMethods()) {
            if (candidate.getName().equals(name)
                    && (parameters.length == 0
                            || Arrays.equals(parameters, candidate.getParameterTypes()))) {
                if (found != null) {
                    throw new IllegalArgumentException(type + " overloads " + name);
                }
                found = candidate;
            }
        }
        if (found == null) {
            throw new IllegalArgumentException(type + " has no such method: " + name);
        }
        return found;
    }
}
