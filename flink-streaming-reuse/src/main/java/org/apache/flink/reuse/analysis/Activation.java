package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.Frame;

import javax.annotation.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One method or summary, on one call path and one receiver. Each has its own arguments, result and
 * allocations, so two calls of a helper do not mix their objects.
 */
final class Activation {
    /** Where it was first called from. Null for the root. */
    @Nullable final Site caller;

    /** The bytecode that runs, or null if a summary does. */
    @Nullable final Target target;

    /** What runs; equal for two activations of one method or one summary. */
    final Object body;

    final int depth;
    final boolean initializesClass;

    /** Whether it runs only while no record is on its way through the host. */
    boolean idle;

    /** Whether it is part of the static initialiser whose effects are asked for. */
    boolean watched;

    /** Whether it may run while the host is in the middle of emitting a record. */
    boolean interrupts;

    /** Whether it may run later than its call path shows, as the function of a stream does. */
    boolean deferred;

    /** Every place that calls it. There are several only in a recursion. */
    final Set<Site> callers = new LinkedHashSet<>();

    final Map<Object, Activation> callees = new HashMap<>();
    private final Map<Object, Node> allocations = new HashMap<>();
    final List<Refs> arguments = new ArrayList<>();
    Refs result = Refs.NONE;

    /** The variables before each instruction, as of the latest run. */
    @Nullable Frame<Refs>[] frames;

    /** A summary may come back to anything that it has seen. */
    Refs seen = Refs.NONE;

    /** By instruction, what a constructor reference is building, which no variable holds yet. */
    final Map<Object, Refs> underConstruction = new HashMap<>();

    int round;
    boolean running;
    boolean reentered;

    Activation(@Nullable Site caller, Object body) {
        this.caller = caller;
        this.body = body;
        this.target = body instanceof Target ? (Target) body : null;
        this.depth = caller == null ? 0 : caller.activation.depth + 1;
        boolean isInitializer = target != null && target.name.equals("<clinit>");
        this.initializesClass = isInitializer || (caller != null && caller.initializesClass());
        this.idle = isInitializer || (caller != null && caller.activation.idle);
        if (caller != null) {
            this.watched = caller.activation.watched;
            this.interrupts = caller.activation.interrupts;
            this.deferred = caller.activation.deferred;
        }
    }

    /** Adds to what the arguments may be, and says whether that was news. */
    boolean pass(List<Refs> passed) {
        boolean grew = false;
        for (int i = 0; i < passed.size(); i++) {
            if (i == arguments.size()) {
                arguments.add(passed.get(i));
            }
            Refs before = arguments.get(i);
            arguments.set(i, before.plus(passed.get(i)));
            grew |= !before.equals(arguments.get(i));
        }
        return grew;
    }

    /** The one node for all that is allocated at this place of the activation. */
    Node allocate(Heap heap, Object place, Node.Kind kind, Class<?> type) {
        Node node = allocations.get(place);
        if (node == null) {
            node = heap.add(kind, type);
            node.watched = watched;
            allocations.put(place, node);
        }
        return node;
    }

    Class<?> referrer() {
        return target != null ? target.owner : caller != null ? caller.referrer() : Script.class;
    }
}
