package org.apache.flink.reuse.plan;

import org.apache.flink.reuse.analysis.Slot;

import javax.annotation.Nullable;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * What a guard must know of a library's object beyond its shape. Each test is a handle from the
 * object to a boolean, which the JIT inlines.
 */
final class Internals {
    private static final MethodType TEST = MethodType.methodType(boolean.class, Object.class);

    /** An object that fails one of these is a stranger. */
    final List<MethodHandle> identities = new ArrayList<>();

    /** An object that fails one of these differs from its copy. */
    final List<MethodHandle> conditions = new ArrayList<>();

    /** The field with the map, collection or array of its items, unless it is one itself. */
    @Nullable Field content;

    /** What each index of the content holds, if the indexes differ. */
    @Nullable List<Slot> indexes;

    void identifyBy(Predicate<Object> test) {
        identities.add(handle(Predicate.class, test, TEST));
    }

    void identifyBy(Field field, Predicate<Object> test) {
        identities.add(on(handle(Predicate.class, test, TEST), field));
    }

    void require(Predicate<Object> test) {
        conditions.add(handle(Predicate.class, test, TEST));
    }

    void require(Field field, Predicate<Object> test) {
        conditions.add(on(handle(Predicate.class, test, TEST), field));
    }

    void require(Field first, Field second, BiPredicate<Object, Object> test) {
        MethodType both = TEST.appendParameterTypes(Object.class);
        conditions.add(on(handle(BiPredicate.class, test, both), first, second));
    }

    private static MethodHandle handle(Class<?> kind, Object test, MethodType type) {
        try {
            return MethodHandles.lookup().findVirtual(kind, "test", type).bindTo(test);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static MethodHandle on(MethodHandle test, Field... fields) {
        MethodHandle[] getters = new MethodHandle[fields.length];
        try {
            for (int i = 0; i < fields.length; i++) {
                fields[i].setAccessible(true);
                getters[i] =
                        MethodHandles.lookup()
                                .unreflectGetter(fields[i])
                                .asType(MethodType.genericMethodType(1));
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
        return MethodHandles.permuteArguments(
                MethodHandles.filterArguments(test, 0, getters), TEST, new int[fields.length]);
    }
}
