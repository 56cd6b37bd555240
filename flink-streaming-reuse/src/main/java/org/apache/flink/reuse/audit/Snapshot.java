package org.apache.flink.reuse.audit;

import javax.annotation.Nullable;

import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** The content of an object at one moment: a value of its own, and labelled parts. */
final class Snapshot {
    /** How the parent names this part in a path. Never taken from the record's data. */
    private final String label;

    /** Immutable. For an object with parts, its class or its kind of container. */
    @Nullable private final Object value;

    private final List<Snapshot> parts;
    private final long digest;

    Snapshot(String label, @Nullable Object value, List<Snapshot> parts) {
        this.label = label;
        this.value = value;
        this.parts = parts;
        long sum = Objects.hashCode(value);
        for (Snapshot part : parts) {
            sum = sum * 1_000_003 + part.digest;
        }
        this.digest = sum;
    }

    static Snapshot leaf(String label, @Nullable Object value) {
        return new Snapshot(label, value, Collections.emptyList());
    }

    /** Equal for equal content. It puts the members of a hash container into a stable order. */
    long digest() {
        return digest;
    }

    Snapshot part(int index) {
        return parts.get(index);
    }

    /** The path to the first place where the two differ, or null if they do not. */
    @Nullable
    String pathOfDifference(Snapshot other) {
        if (!Objects.equals(value, other.value) || parts.size() != other.parts.size()) {
            return label;
        }
        for (int i = 0; i < parts.size(); i++) {
            String below = parts.get(i).pathOfDifference(other.parts.get(i));
            if (below != null) {
                return label + below;
            }
        }
        return null;
    }
}
