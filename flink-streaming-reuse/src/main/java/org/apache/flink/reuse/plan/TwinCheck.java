package org.apache.flink.reuse.plan;

import javax.annotation.Nullable;

import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Tests that no container occurs twice in a JSON tree. */
final class TwinCheck implements Predicate<Object> {
    private final Map<Class<?>, Internals> containers;

    TwinCheck(Map<Class<?>, Internals> containers) {
        this.containers = containers;
    }

    @Override
    public boolean test(Object top) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>(4));
        Deque<Object> pending = new ArrayDeque<>(4);
        for (Object next = top; next != null; next = pending.poll()) {
            Collection<?> items = itemsOf(next);
            if (items == null || !seen.add(next)) {
                return false;
            }
            for (Object item : items) {
                if (item != null && containers.containsKey(item.getClass())) {
                    pending.add(item);
                }
            }
        }
        return true;
    }

    /** Null if the container is a view of a user's, whose code must not run. */
    @Nullable
    private Collection<?> itemsOf(Object container) {
        Field field = containers.get(container.getClass()).content;
        Object content;
        try {
            content = field == null ? container : field.get(container);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
        if (content instanceof Map) {
            return field == null || content.getClass() == HashMap.class
                    ? ((Map<?, ?>) content).values()
                    : null;
        }
        return field == null || (content != null && content.getClass() == ArrayList.class)
                ? (Collection<?>) content
                : null;
    }
}
