package org.apache.flink.reuse.codegen;

import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Supplier;

/**
 * Keeps generated code for as long as the class it was made for, and no longer.
 *
 * <p>An entry hangs off that class. Neither key nor value may refer to a class from a loader below
 * that class's own: a POJO from {@code lib/} would keep a job's loader alive.
 */
public final class PerClassCache<K, V> extends ClassValue<ConcurrentMap<K, V>> {

    /** Makes the value at most once. The factory must not use this cache. */
    public V get(Class<?> type, K key, Supplier<V> factory) {
        return get(type).computeIfAbsent(key, unused -> factory.get());
    }

    @Override
    protected ConcurrentMap<K, V> computeValue(Class<?> type) {
        return new ConcurrentHashMap<>();
    }
}
