package org.apache.flink.reuse.analysis;

import org.apache.flink.api.common.functions.Function;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodInsnNode;

import javax.annotation.Nullable;

import java.io.Serializable;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the unknown calls that may run users' code, and not only a library's. Escaping covers what
 * such code does to objects, but not that it may compare immutable values by identity.
 */
final class UnreadCode {
    private final Map<Node, Finding> handedOver = new LinkedHashMap<>();
    @Nullable private Finding first;

    /** An object of unknown origin that users' code calls may be of a subclass of theirs. */
    @Nullable private Finding onUnknownObject;

    void note(Finding finding) {
        first = first == null ? finding : first;
    }

    void noteUnknownCall(Call call, Site site) {
        if (site.initializesClass() || first != null) {
            return;
        }
        Finding finding = site.finding("calls " + call);
        if (isUsers(call.owner) || (!call.isStatic() && isFunction(call.owner))) {
            note(finding);
        }
        if (onUnknownObject == null
                && !call.isStatic()
                && call.arguments.get(0).hasOutside()
                && site.caller() != null
                && canBeExtended(call.owner)) {
            onUnknownObject = finding;
        }
        call.arguments.forEach(refs -> refs.forEach(node -> handedOver.putIfAbsent(node, finding)));
    }

    @Nullable
    Finding find(List<Node> nodes) {
        if (first != null) {
            return first;
        }
        if (onUnknownObject != null
                && nodes.stream().anyMatch(node -> node.position != null && node.escaped != null)) {
            return onUnknownObject;
        }
        Map<Node, Finding> reached = new HashMap<>();
        handedOver.forEach((node, finding) -> Heap.reach(Refs.of(node), finding, reached));
        return reached.entrySet().stream()
                .filter(entry -> isCallback(entry.getKey()) || hasActiveMethod(entry.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(null);
    }

    /** Whether it is a lambda, or of a user's class that implements or extends another's type. */
    static boolean isCallback(Node node) {
        if (node.lambda != null) {
            return true;
        }
        if (!node.isTracked() || !isUsers(node.type)) {
            return false;
        }
        Class<?> type = node.type;
        while (isUsers(type)) {
            for (Class<?> implemented : type.getInterfaces()) {
                if (implemented != Serializable.class && implemented != Cloneable.class) {
                    return true;
                }
            }
            type = type.isInterface() ? Object.class : type.getSuperclass();
        }
        return type != Object.class && !Constructors.isRecord(node.type);
    }

    /** A library can call {@code toString}, or a getter by reflection, on any object. */
    private static boolean hasActiveMethod(Node node) {
        if (node.isTracked() && isUsers(node.type) && ClassFiles.read(node.type) == null) {
            return true;
        }
        return methodsOf(node).stream()
                .flatMap(method -> Arrays.stream(method.code.instructions.toArray()))
                .anyMatch(
                        instruction ->
                                comparesIdentity(instruction)
                                        || instruction instanceof MethodInsnNode
                                        || instruction instanceof InvokeDynamicInsnNode);
    }

    static boolean comparesIdentity(AbstractInsnNode instruction) {
        return instruction.getOpcode() == Opcodes.IF_ACMPEQ
                || instruction.getOpcode() == Opcodes.IF_ACMPNE;
    }

    /** The users' methods with code that can be called on the object. */
    static List<Target> methodsOf(Node node) {
        List<Target> methods = new ArrayList<>();
        if (node.lambda != null) {
            methods.add(node.lambda.body());
        } else if (node.isTracked()) {
            for (Class<?> type = node.type; type != null && isUsers(type); ) {
                methods.addAll(Target.instanceMethodsOf(type));
                type = type.getSuperclass();
            }
        }
        methods.removeIf(method -> method == null || method.code == null || !isUsers(method.owner));
        return methods;
    }

    private static boolean canBeExtended(Class<?> type) {
        int visible = Modifier.PUBLIC | Modifier.PROTECTED;
        return type.isInterface()
                || (!Modifier.isFinal(type.getModifiers())
                        && Arrays.stream(type.getDeclaredConstructors())
                                .anyMatch(each -> (each.getModifiers() & visible) != 0));
    }

    private static boolean isUsers(Class<?> type) {
        return !ClassFiles.isSummarized(type) && !Summaries.get().isFramework(type);
    }

    private static boolean isFunction(Class<?> type) {
        return type.isAnnotationPresent(FunctionalInterface.class)
                || Function.class.isAssignableFrom(type);
    }
}
