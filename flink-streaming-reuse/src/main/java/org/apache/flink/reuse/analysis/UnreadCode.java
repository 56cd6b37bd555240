package org.apache.flink.reuse.analysis;

import org.apache.flink.api.common.functions.Function;

import javax.annotation.Nullable;

import java.io.Serializable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Finds the unknown calls that may run users' code, and not only a library's. Escaping covers what
 * such code does to objects, but not that it may compare immutable values by identity.
 */
final class UnreadCode {
    private final Map<Node, Finding> handedOver = new LinkedHashMap<>();
    @Nullable private Finding first;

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
        call.arguments.forEach(refs -> refs.forEach(node -> handedOver.putIfAbsent(node, finding)));
    }

    @Nullable
    Finding find() {
        if (first != null) {
            return first;
        }
        Map<Node, Finding> reached = new HashMap<>();
        handedOver.forEach((node, finding) -> Heap.reach(Refs.of(node), finding, reached));
        return reached.entrySet().stream()
                .filter(entry -> isCallback(entry.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(null);
    }

    private static boolean isCallback(Node node) {
        if (node.lambda != null) {
            return true;
        }
        for (Class<?> type = node.type; node.isTracked() && isUsers(type); ) {
            for (Class<?> implemented : type.getInterfaces()) {
                if (implemented != Serializable.class && implemented != Cloneable.class) {
                    return true;
                }
            }
            type = type.isInterface() ? Object.class : type.getSuperclass();
        }
        return false;
    }

    private static boolean isUsers(Class<?> type) {
        return !ClassFiles.isSummarized(type) && !Summaries.get().isFramework(type);
    }

    private static boolean isFunction(Class<?> type) {
        return type.isAnnotationPresent(FunctionalInterface.class)
                || Function.class.isAssignableFrom(type);
    }
}
