package org.apache.flink.reuse.codegen;

import org.apache.flink.shaded.asm9.org.objectweb.asm.ClassWriter;
import org.apache.flink.shaded.asm9.org.objectweb.asm.MethodVisitor;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;
import org.apache.flink.shaded.asm9.org.objectweb.asm.commons.Method;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Writes one class and defines it in a loader of its own, so that it is unloaded once unused.
 *
 * <p>The generated code names only Flink's and the JDK's public classes. It holds users' objects as
 * {@code Object} and reaches their members through method handles in {@code static final} fields,
 * which the JIT compiles to plain accesses. That works for private members on Java 8 to 21 without
 * any JVM flag.
 */
public final class ClassBuilder<T> {

    private static final Type OBJECT = Type.getType(Object.class);
    private static final Type LIST = Type.getType(List.class);
    private static final Type SUPPLIER = Type.getType(Supplier.class);

    private final ClassWriter writer = new ErasingWriter();
    private final Class<T> supertype;
    private final Type type;
    private final List<Object> constants = new ArrayList<>();
    private final Map<Field, MethodHandle> getters = new HashMap<>();
    private final Map<Field, MethodHandle> setters = new HashMap<>();

    /**
     * @param supertype the public class to extend or interface to implement
     * @param subject the class that the code is for; it appears in stack traces and profiles
     */
    public ClassBuilder(Class<T> supertype, Class<?> subject) {
        this.supertype = supertype;
        String name = supertype.getSimpleName() + "$" + subject.getName().replaceAll("\\W", "_");
        this.type = Type.getObjectType("org/apache/flink/reuse/generated/" + name);
        writer.visit(
                Opcodes.V1_8,
                Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL | Opcodes.ACC_SUPER,
                type.getInternalName(),
                null,
                superclass().getInternalName(),
                supertype.isInterface() ? new String[] {Type.getInternalName(supertype)} : null);
    }

    /** The class being written. */
    public Type type() {
        return type;
    }

    /** Adds a private final instance field. */
    public void field(String name, Class<?> fieldType) {
        declare(Opcodes.ACC_FINAL, name, Type.getType(fieldType));
    }

    /** Starts a constructor, and calls the superclass's with the first {@code passed} arguments. */
    public MethodBuilder constructor(int passed, Class<?>... parameters) {
        MethodBuilder code = method("<init>", void.class, parameters);
        code.loadThis();
        code.loadArgs(0, passed);
        Type[] types = Arrays.copyOf(code.getArgumentTypes(), passed);
        code.invokeConstructor(superclass(), new Method("<init>", Type.VOID_TYPE, types));
        return code;
    }

    /** Starts overriding the supertype's one public method of this name. */
    public MethodBuilder override(String name) {
        return method(Method.getMethod(MethodBuilder.publicMethod(supertype, name)));
    }

    /** Starts a public instance method. */
    public MethodBuilder method(String name, Class<?> result, Class<?>... parameters) {
        Type[] types = new Type[parameters.length];
        for (int i = 0; i < types.length; i++) {
            types[i] = Type.getType(parameters[i]);
        }
        return method(new Method(name, Type.getType(result), types));
    }

    /** Starts a public instance method. */
    public MethodBuilder method(Method method) {
        return start(Opcodes.ACC_PUBLIC, method);
    }

    /** Defines the class. Every method must have been ended. */
    public Class<? extends T> define() {
        writeStaticInitializer();
        writer.visitEnd();
        Loader loader = new Loader(supertype, constants);
        return loader.define(type.getClassName(), writer.toByteArray()).asSubclass(supertype);
    }

    Type superclass() {
        return supertype.isInterface() ? OBJECT : Type.getType(supertype);
    }

    /** Pushes a method handle or a class from a static final field. */
    void loadConstant(MethodBuilder code, Object value) {
        int index = constants.indexOf(value);
        if (index < 0) {
            index = constants.size();
            constants.add(value);
            declare(Opcodes.ACC_STATIC | Opcodes.ACC_FINAL, "c" + index, typeOf(value));
        }
        code.getStatic(type, "c" + index, typeOf(value));
    }

    MethodHandle accessor(Field field, boolean write) {
        Map<Field, MethodHandle> known = write ? setters : getters;
        MethodHandle handle = known.get(field);
        if (handle == null) {
            field.setAccessible(true);
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            try {
                handle =
                        erase(
                                write
                                        ? lookup.unreflectSetter(field)
                                        : lookup.unreflectGetter(field));
            } catch (IllegalAccessException e) {
                throw new UnsupportedOperationException(e.getMessage(), e);
            }
            known.put(field, handle);
        }
        return handle;
    }

    static MethodHandle erase(MethodHandle handle) {
        return handle.asType(handle.type().erase());
    }

    private MethodBuilder start(int access, Method method) {
        MethodVisitor visitor =
                writer.visitMethod(access, method.getName(), method.getDescriptor(), null, null);
        return new MethodBuilder(this, visitor, access, method);
    }

    private void declare(int access, String name, Type fieldType) {
        writer.visitField(
                Opcodes.ACC_PRIVATE | access, name, fieldType.getDescriptor(), null, null);
    }

    private static Type typeOf(Object constant) {
        return Type.getType(constant instanceof MethodHandle ? MethodHandle.class : Class.class);
    }

    private void writeStaticInitializer() {
        MethodBuilder code = start(Opcodes.ACC_STATIC, new Method("<clinit>", "()V"));
        code.push(type);
        code.invokeVirtual(
                Type.getType(Class.class),
                new Method("getClassLoader", "()Ljava/lang/ClassLoader;"));
        code.checkCast(SUPPLIER);
        code.call(Supplier.class, "get");
        code.checkCast(LIST);
        for (int i = 0; i < constants.size(); i++) {
            code.dup();
            code.push(i);
            code.call(List.class, "get");
            code.checkCast(typeOf(constants.get(i)));
            code.putStatic(type, "c" + i, typeOf(constants.get(i)));
        }
        code.returnValue();
        code.endMethod();
    }

    /** Where two reference types meet, generated code needs no more than Object. */
    private static final class ErasingWriter extends ClassWriter {
        ErasingWriter() {
            super(COMPUTE_FRAMES);
        }

        @Override
        protected String getCommonSuperClass(String first, String second) {
            return OBJECT.getInternalName();
        }
    }

    /** Also hands the static initialiser its constants. */
    private static final class Loader extends ClassLoader implements Supplier<List<Object>> {
        private final List<Object> constants;

        Loader(Class<?> supertype, List<Object> constants) {
            super((supertype.getClassLoader() == null ? Loader.class : supertype).getClassLoader());
            this.constants = constants;
        }

        Class<?> define(String name, byte[] bytes) {
            return defineClass(name, bytes, 0, bytes.length);
        }

        @Override
        public List<Object> get() {
            return constants;
        }
    }
}
