package org.apache.flink.reuse.plan;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.reuse.analysis.Deed;
import org.apache.flink.reuse.analysis.Shape;
import org.apache.flink.reuse.analysis.Slot;

import javax.annotation.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Someone's certain use for one object of a record, which a deed further down would harm. */
final class BreachStake {
    final String reason;
    private final Deed.Kind harm;
    private final List<String> path;
    private final boolean includesParts;

    private BreachStake(Deed.Kind harm, List<String> path, boolean includesParts, Object reason) {
        this.harm = harm;
        this.path = path;
        this.includesParts = includesParts;
        this.reason = reason.toString();
    }

    static BreachStake inAllParts(Deed.Kind harm, String reason) {
        return new BreachStake(harm, Collections.emptyList(), true, reason);
    }

    static List<BreachStake> ofProducer(Set<Deed> deeds) {
        List<BreachStake> stakes = of(deeds, Deed.Kind.CHANGES_OUTPUT, Deed.Kind.KEEPS_INPUT);
        stakes.addAll(of(deeds, Deed.Kind.USES_OUTPUT, Deed.Kind.CHANGES_INPUT));
        return stakes;
    }

    static List<BreachStake> ofEarlierBranch(Set<Deed> deeds) {
        return of(deeds, Deed.Kind.KEEPS_INPUT, Deed.Kind.CHANGES_INPUT);
    }

    private static List<BreachStake> of(Set<Deed> deeds, Deed.Kind use, Deed.Kind harm) {
        List<BreachStake> stakes = new ArrayList<>();
        for (Deed deed : deeds) {
            if (deed.kind == use) {
                stakes.add(new BreachStake(harm, deed.path, false, deed.finding));
            }
        }
        return stakes;
    }

    /** {@code serializer} is that of the doer's input. */
    boolean isHarmedBy(Deed deed, TypeSerializer<?> serializer) {
        if (deed.kind != harm) {
            return false;
        } else if (harm == Deed.Kind.CHANGES_INPUT) {
            return covers(deed.path);
        }
        // Who keeps an object keeps its parts. A trial does not know which parts are strings.
        return startsWith(path, deed.path)
                || (covers(deed.path) && isMutable(new RecordForm(serializer).root, deed.path));
    }

    /** This stake in the doer's output; null unless the deed passes the object on. */
    @Nullable
    BreachStake after(Deed deed) {
        boolean whole = deed.kind == Deed.Kind.PASSES_WHOLE;
        if (whole && startsWith(path, deed.path)) {
            List<String> moved = new ArrayList<>(deed.outputPath);
            moved.addAll(path.subList(deed.path.size(), path.size()));
            return new BreachStake(harm, moved, includesParts, reason);
        }
        // A part that a stake in all parts covers may be a string, which no one can overwrite.
        boolean isObject = deed.path.equals(path) || harm == Deed.Kind.CHANGES_INPUT;
        return (whole || deed.kind == Deed.Kind.PASSES) && covers(deed.path) && isObject
                ? new BreachStake(harm, deed.outputPath, includesParts && whole, reason)
                : null;
    }

    private boolean covers(List<String> other) {
        return includesParts ? startsWith(other, path) : other.equals(path);
    }

    private static boolean startsWith(List<String> path, List<String> prefix) {
        return path.size() >= prefix.size() && path.subList(0, prefix.size()).equals(prefix);
    }

    private static boolean isMutable(@Nullable Slot slot, List<String> path) {
        if (slot == null || slot.shapes().size() != 1) {
            return false;
        }
        Shape shape = slot.shapes().get(0);
        return path.isEmpty()
                ? !shape.isValue()
                : isMutable(shape.slots().get(path.get(0)), path.subList(1, path.size()));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof BreachStake
                && harm == ((BreachStake) other).harm
                && path.equals(((BreachStake) other).path)
                && includesParts == ((BreachStake) other).includesParts;
    }

    @Override
    public int hashCode() {
        return Objects.hash(harm, path, includesParts);
    }
}
