package org.apache.flink.reuse.analysis;

import javax.annotation.Nullable;

import java.nio.Buffer;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** What code may do, while a record is on its way, to the objects that any code can reach. */
final class Disturbances {
    private static final int MAX_DEPTH = 16;

    /** Few verdicts depend on a static initialiser, so it is analysed only when one does. */
    private static final ClassValue<Disturbances> OF_INITIALIZER =
            new ClassValue<Disturbances>() {
                @Override
                protected Disturbances computeValue(Class<?> type) {
                    Machine machine = new Machine(MAX_DEPTH);
                    Disturbances found = machine.heap.disturbances;
                    try {
                        machine.runToFixpoint(root -> machine.watchInitializer(type));
                    } catch (Unprovable | LinkageError e) {
                        found.unknownCall = Finding.of(String.valueOf(e.getMessage()));
                    }
                    return found;
                }
            };

    /** By the type of the object that is written. */
    final Map<Class<?>, Finding> writes = new LinkedHashMap<>();

    /** The first call that may run code of which nothing is known. */
    @Nullable Finding unknownCall;

    private final Set<Class<?>> initialized = new LinkedHashSet<>();

    /** Notes a use of the class that may be its first, and so run its static initialiser. */
    void mayInitialize(@Nullable Class<?> type, Site site) {
        if (type == null
                || site.activation.idle
                || ClassFiles.isSummarized(type)
                || Summaries.get().isFramework(type)) {
            return;
        }
        boolean isRunning = !type.isInterface() && type.isAssignableFrom(site.referrer());
        if (isRunning || initialized.add(type)) {
            mayInitialize(type.getSuperclass(), site);
            for (Class<?> implemented : type.getInterfaces()) {
                mayInitialize(implemented, site);
            }
        }
    }

    /** How an object of this class may be changed; null if it cannot. */
    @Nullable
    Finding of(Class<?> type) {
        Set<Class<?>> seen = new HashSet<>();
        Deque<Disturbances> pending = new ArrayDeque<>(Collections.singleton(this));
        while (!pending.isEmpty()) {
            Disturbances next = pending.remove();
            Finding found = next.directlyOf(type);
            if (found != null) {
                return found;
            }
            next.initialized.stream()
                    .filter(seen::add)
                    .forEach(used -> pending.add(OF_INITIALIZER.get(used)));
        }
        return null;
    }

    @Nullable
    private Finding directlyOf(Class<?> type) {
        for (Map.Entry<Class<?>, Finding> write : writes.entrySet()) {
            if (write.getKey().isAssignableFrom(type)
                    || (write.getKey() == Object[].class && type.isArray())
                    || (mayWrapContainers(type) && isContainer(write.getKey()))) {
                return write.getValue();
            }
        }
        return unknownCall;
    }

    /** A library's object may be a view of an array, a list or a map that it was given. */
    private static boolean mayWrapContainers(Class<?> type) {
        return Summaries.get().isOpaque(type) || Buffer.class.isAssignableFrom(type);
    }

    private static boolean isContainer(Class<?> type) {
        return type.isArray()
                || Collection.class.isAssignableFrom(type)
                || Map.class.isAssignableFrom(type);
    }
}
