package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Handle;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.Value;

import javax.annotation.Nullable;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Exactly one object or number on a {@link TrialPath}. Two of them may still be the same. */
final class TrialValue implements Value {
    /** What a field holds that the path has not assigned. */
    enum Contents {
        UNKNOWN,
        BLANK,
        /** What {@link #real} holds. */
        REAL,
        /** Whatever a record brings. */
        DATA
    }

    private final int size;

    /** The values of records that it is computed from; null if anything else has a part in it. */
    @Nullable Set<TrialValue> sources;

    @Nullable Integer number;

    /** Null if that is not known. */
    @Nullable Boolean isNull;

    /** The exact class. */
    @Nullable Class<?> type;

    Contents contents = Contents.UNKNOWN;
    @Nullable Object real;
    final Map<String, TrialValue> fields = new LinkedHashMap<>();

    /** What a collection or a state is known to hold. Null for other objects. */
    @Nullable List<TrialValue> items;

    boolean itemsAreAll;

    /** Where the path made this object refer to another. */
    final Map<TrialValue, Finding> links = new HashMap<>();

    /** Whether a field may no longer refer to the object that it came with. */
    boolean rearranged;

    /** For a lambda: its method, which takes the fields' values first, and its class's host. */
    @Nullable Handle lambda;

    @Nullable Class<?> lambdaHost;
    boolean isCollector;

    /** Where it is in the first record. */
    @Nullable List<String> inputPath;

    /** Where it was in the first emitted record that held it. */
    @Nullable List<String> outputPath;

    /** The assignment by which it outlived the first call. */
    @Nullable Finding keptAt;

    private TrialValue(int size, @Nullable Set<TrialValue> sources) {
        this.size = size;
        this.sources = sources;
    }

    static TrialValue unknown(int size) {
        return new TrialValue(size, null);
    }

    static TrialValue constant(int size) {
        return new TrialValue(size, Collections.emptySet());
    }

    static TrialValue ofInt(int number) {
        TrialValue value = constant(1);
        value.number = number;
        return value;
    }

    static TrialValue ofNull() {
        TrialValue value = unknown(1);
        value.isNull = true;
        return value;
    }

    static TrialValue object(@Nullable Class<?> type) {
        TrialValue value = unknown(1);
        value.isNull = false;
        value.type = type;
        return value;
    }

    /** A value that records decide. */
    static TrialValue data(int size) {
        TrialValue value = unknown(size);
        value.sources = Collections.singleton(value);
        value.contents = Contents.DATA;
        return value;
    }

    static TrialValue computedFrom(Collection<? extends TrialValue> operands, int size) {
        Set<TrialValue> sources = new HashSet<>();
        for (TrialValue operand : operands) {
            if (operand.sources == null) {
                return unknown(size);
            }
            sources.addAll(operand.sources);
        }
        return new TrialValue(size, sources);
    }

    /** All that it is known to refer to. */
    List<TrialValue> parts() {
        List<TrialValue> parts = new ArrayList<>(fields.values());
        if (items != null) {
            parts.addAll(items);
        }
        return parts;
    }

    @Override
    public int getSize() {
        return size;
    }
}
