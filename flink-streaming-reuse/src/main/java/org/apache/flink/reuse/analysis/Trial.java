package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;

import javax.annotation.Nullable;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The opposite of {@link Effects}: what a function certainly does, for some input. It follows the
 * bytecode, without running it, through the set-up and two records, one path at a time.
 *
 * <p>A branch on a value of the record can go either way, so what happens on one side counts. Any
 * other branch that it cannot decide may always go the same way, so only what happens on both sides
 * counts. Whatever is unknown proves nothing.
 */
public final class Trial {
    private static final int MAX_STEPS = 50_000;
    private static final int RECORDS = 2;

    private final Object function;
    private final List<Method> setUp;
    private final Method onRecord;
    private final boolean stateIsOnHeap;
    private final AtomicInteger stepsLeft = new AtomicInteger(MAX_STEPS);

    private Trial(Object function, List<Method> setUp, Method onRecord, boolean stateIsOnHeap) {
        this.function = function;
        this.setUp = setUp;
        this.onRecord = onRecord;
        this.stateIsOnHeap = stateIsOnHeap;
    }

    /**
     * The function's deeds. It is only read.
     *
     * @param setUp what its host calls first; a result stands in for the function from then on
     * @param onRecord takes the record as an Object, and emits by its result or its collector; a
     *     boolean result emits the input
     */
    public static Set<Deed> of(
            Object function, List<Method> setUp, Method onRecord, boolean stateIsOnHeap) {
        Set<Deed> deeds =
                new Trial(function, setUp, onRecord, stateIsOnHeap).explore(new ArrayList<>());
        return deeds == null ? Collections.emptySet() : deeds;
    }

    /** The deeds on the paths that start with these choices; null if none of them counts. */
    @Nullable
    private Set<Deed> explore(List<Boolean> choices) {
        TrialPath path = new TrialPath(choices, stepsLeft);
        TrialHeap heap = new TrialHeap(path);
        TrialPath.End end = follow(path, heap);
        if (end == TrialPath.End.STOP || end == TrialPath.End.DISCARD) {
            return end == TrialPath.End.STOP ? heap.deeds : null;
        }
        Set<Deed> first = explore(choices, false);
        if (end == TrialPath.End.FORK_BY_CHANCE && heap.deeds.equals(first)) {
            return first;
        }
        Set<Deed> second = explore(choices, true);
        if (first == null || second == null) {
            return first == null ? second : first;
        }
        Set<Deed> deeds = new LinkedHashSet<>(first);
        if (end == TrialPath.End.FORK_BY_RECORD) {
            deeds.addAll(second);
        } else {
            deeds.retainAll(second);
        }
        return deeds;
    }

    @Nullable
    private Set<Deed> explore(List<Boolean> choices, boolean next) {
        List<Boolean> longer = new ArrayList<>(choices);
        longer.add(next);
        return explore(longer);
    }

    private TrialPath.End follow(TrialPath path, TrialHeap heap) {
        TrialCalls calls = new TrialCalls(path, heap, stateIsOnHeap);
        try {
            TrialValue self = heap.valueOf(function);
            for (Method method : setUp) {
                TrialValue result = call(calls, method, self, TrialValue.unknown(1));
                self = result == null ? self : result;
            }
            heap.roots.add(self);
            for (int i = 0; i < RECORDS; i++) {
                TrialValue record = heap.nextRecord();
                TrialValue result = call(calls, onRecord, self, record);
                if (onRecord.getReturnType() == Object.class) {
                    heap.emit(result);
                } else if (result != null && path.isTrue(result)) {
                    heap.emit(record);
                }
                heap.endCall();
            }
            return TrialPath.End.STOP;
        } catch (TrialPath.Ended ended) {
            return ended.end;
        } catch (Unprovable | LinkageError e) {
            return TrialPath.End.STOP;
        }
    }

    @Nullable
    private static TrialValue call(
            TrialCalls calls, Method method, TrialValue self, TrialValue record) {
        List<TrialValue> arguments = new ArrayList<>(Collections.singleton(self));
        for (Class<?> parameter : method.getParameterTypes()) {
            TrialValue argument = TrialValue.object(null);
            argument.isCollector = parameter.getSimpleName().matches("Collector|SourceContext");
            arguments.add(parameter == Object.class ? record : argument);
        }
        return calls.invoke(
                true,
                method.getDeclaringClass(),
                method.getName(),
                Type.getMethodDescriptor(method),
                arguments);
    }
}
