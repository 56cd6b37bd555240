package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.ClassNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodNode;

import javax.annotation.Nullable;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A method, as the JVM would find it. */
final class Target {
    private static final ClassValue<Map<String, Target>> DECLARED =
            new ClassValue<Map<String, Target>>() {
                @Override
                protected Map<String, Target> computeValue(Class<?> type) {
                    return declaredIn(type);
                }
            };

    private static final int VISIBILITY = Modifier.PUBLIC | Modifier.PROTECTED | Modifier.PRIVATE;

    private static final Pattern LAMBDA_BODY = Pattern.compile("lambda\\$([^$]+)\\$.*");

    final Class<?> owner;
    final String name;
    final String descriptor;
    private final int access;

    /** Null for an abstract or native method, and where the class file is not read. */
    @Nullable final MethodNode code;

    private Target(
            Class<?> owner, String name, String descriptor, int access, @Nullable MethodNode node) {
        this.owner = owner;
        this.name = name;
        this.descriptor = descriptor;
        this.access = access;
        this.code = node != null && node.instructions.size() > 0 ? node : null;
    }

    private static Map<String, Target> declaredIn(Class<?> type) {
        List<Target> targets = new ArrayList<>();
        ClassNode file = ClassFiles.read(type);
        if (file != null) {
            for (MethodNode node : file.methods) {
                targets.add(new Target(type, node.name, node.desc, node.access, node));
            }
        } else {
            for (Method method : type.getDeclaredMethods()) {
                String descriptor = Type.getMethodDescriptor(method);
                targets.add(
                        new Target(
                                type, method.getName(), descriptor, method.getModifiers(), null));
            }
        }
        Map<String, Target> bySignature = new HashMap<>();
        targets.forEach(target -> bySignature.put(target.name + target.descriptor, target));
        return bySignature;
    }

    /** The method that a call instruction names, or null if there is none or no clear one. */
    @Nullable
    static Target resolve(Class<?> owner, String name, String descriptor) {
        if (name.charAt(0) == '<') {
            return ClassFiles.read(owner) == null
                    ? new Target(owner, name, descriptor, Modifier.PRIVATE, null)
                    : DECLARED.get(owner).get(name + descriptor);
        }
        return find(owner, name + descriptor, target -> true);
    }

    /** In the order of the class file; none if that is not read. */
    static List<Target> instanceMethodsOf(Class<?> type) {
        List<Target> methods = new ArrayList<>();
        ClassNode file = ClassFiles.read(type);
        if (file != null) {
            for (MethodNode node : file.methods) {
                if (!Modifier.isStatic(node.access) && node.name.charAt(0) != '<') {
                    methods.add(DECLARED.get(type).get(node.name + node.desc));
                }
            }
        }
        return methods;
    }

    /** The method that runs if this one is called on an instance of exactly that class. */
    @Nullable
    Target select(Class<?> receiver) {
        Target found =
                find(
                        receiver,
                        name + descriptor,
                        target -> (target.access & (Modifier.PRIVATE | Modifier.STATIC)) == 0);
        boolean packagePrivate = (access & VISIBILITY) == 0;
        return found != null && packagePrivate && !samePackage(found.owner) ? null : found;
    }

    @Nullable
    private static Target find(Class<?> start, String signature, Predicate<Target> eligible) {
        for (Class<?> type = start; type != null; ) {
            Target target = DECLARED.get(type).get(signature);
            if (target != null && eligible.test(target)) {
                return target;
            }
            type = type.isInterface() ? Object.class : type.getSuperclass();
        }
        List<Target> inherited = new ArrayList<>();
        for (Class<?> type : interfacesOf(start, new LinkedHashSet<>())) {
            Target target = DECLARED.get(type).get(signature);
            if (target != null && (target.access & (Modifier.PRIVATE | Modifier.STATIC)) == 0) {
                inherited.add(target);
            }
        }
        Target chosen = null;
        for (Target target : inherited) {
            if (!target.isOverriddenByAny(inherited)) {
                if (chosen == null || Modifier.isAbstract(chosen.access)) {
                    chosen = target;
                } else if (!Modifier.isAbstract(target.access)) {
                    return null;
                }
            }
        }
        return chosen;
    }

    private boolean isOverriddenByAny(List<Target> others) {
        for (Target other : others) {
            if (other != this && owner.isAssignableFrom(other.owner)) {
                return true;
            }
        }
        return false;
    }

    private static Set<Class<?>> interfacesOf(@Nullable Class<?> type, Set<Class<?>> found) {
        if (type != null) {
            for (Class<?> direct : type.getInterfaces()) {
                if (found.add(direct)) {
                    interfacesOf(direct, found);
                }
            }
            interfacesOf(type.getSuperclass(), found);
        }
        return found;
    }

    private boolean samePackage(Class<?> other) {
        return owner.getClassLoader() == other.getClassLoader()
                && packageOf(owner).equals(packageOf(other));
    }

    private static String packageOf(Class<?> type) {
        return type.getName().substring(0, type.getName().lastIndexOf('.') + 1);
    }

    boolean canBeOverridden() {
        return (access & (Modifier.PRIVATE | Modifier.STATIC | Modifier.FINAL)) == 0;
    }

    boolean isAbstract() {
        return Modifier.isAbstract(access);
    }

    /** {@code Outer$Inner.method}, as a stack trace has it but without the package. */
    static String describe(Class<?> owner, String name) {
        String type = owner.getName().substring(packageOf(owner).length());
        Matcher lambda = LAMBDA_BODY.matcher(name);
        return lambda.matches() ? "a lambda in " + type + "." + lambda.group(1) : type + "." + name;
    }
}
