package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.Value;

import java.util.Arrays;
import java.util.Iterator;
import java.util.function.Predicate;

/** The objects that a variable may refer to. Null and primitives refer to none. Immutable. */
final class Refs implements Value, Iterable<Node> {
    static final Refs NONE = new Refs(new Node[0], 1, false);

    /** A long or a double. */
    static final Refs WIDE = new Refs(new Node[0], 2, false);

    /** A stand-in for an object, which shows whether code does more with it than pass it on. */
    static final Refs PROBE = new Refs(new Node[0], 1, true);

    private final Node[] nodesById;
    private final int size;
    private final boolean probe;

    private Refs(Node[] nodesById, int size, boolean probe) {
        this.nodesById = nodesById;
        this.size = size;
        this.probe = probe;
    }

    static Refs of(Node node) {
        return new Refs(new Node[] {node}, 1, false);
    }

    Refs plus(Refs other) {
        if (other.isEmpty() && !other.probe) {
            return this;
        }
        Node[] these = nodesById;
        Node[] those = other.nodesById;
        Node[] union = new Node[these.length + those.length];
        int count = 0;
        for (int i = 0, j = 0; i < these.length || j < those.length; ) {
            if (j == those.length || (i < these.length && these[i].id < those[j].id)) {
                union[count++] = these[i++];
            } else {
                if (i < these.length && these[i] == those[j]) {
                    i++;
                }
                union[count++] = those[j++];
            }
        }
        return count == these.length && (probe || !other.probe)
                ? this
                : new Refs(Arrays.copyOf(union, count), 1, probe || other.probe);
    }

    Refs filter(Predicate<Node> test) {
        Node[] kept = new Node[nodesById.length];
        int count = 0;
        for (Node node : nodesById) {
            if (test.test(node)) {
                kept[count++] = node;
            }
        }
        return count == kept.length ? this : new Refs(Arrays.copyOf(kept, count), 1, probe);
    }

    boolean isEmpty() {
        return nodesById.length == 0;
    }

    int count() {
        return nodesById.length;
    }

    boolean hasOutside() {
        return !isEmpty() && nodesById[0].kind == Node.Kind.OUTSIDE;
    }

    boolean hasProbe() {
        return probe;
    }

    @Override
    public int getSize() {
        return size;
    }

    @Override
    public Iterator<Node> iterator() {
        return Arrays.asList(nodesById).iterator();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Refs
                && size == ((Refs) other).size
                && probe == ((Refs) other).probe
                && Arrays.equals(nodesById, ((Refs) other).nodesById);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(nodesById);
    }
}
