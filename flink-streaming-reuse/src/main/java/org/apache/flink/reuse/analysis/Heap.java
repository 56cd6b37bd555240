package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;

import javax.annotation.Nullable;

import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Which object may refer to which, and what is done to each. It knows no order of events: a fact
 * holds at all times. Facts are only ever added, so running the code until none is added ends.
 */
final class Heap {
    private static final Finding UNSEEN = Finding.of("it comes from code that is not analysed");

    private final List<Node> nodes = new ArrayList<>();
    private final Map<Class<?>, Refs> values = new HashMap<>();
    private final Map<List<Object>, Refs> detailedValues = new HashMap<>();
    private final Map<Node, Finding> roots = new LinkedHashMap<>();

    final Disturbances disturbances = new Disturbances();
    final UnreadCode unreadCode = new UnreadCode();

    /** The first node, so that it sorts first. */
    final Refs outside = Refs.of(unseen(Node.Kind.OUTSIDE, Object.class));

    /** The first call on an object of unknown origin, even one that a summary describes. */
    @Nullable Finding outsideCall;

    /** Whether an output asks for {@link Shape#NORMAL}, which takes extra steps to follow. */
    boolean tracksNormalForms;

    private boolean probeUsed;
    private boolean changed;

    Node add(Node.Kind kind, Class<?> type) {
        Node node = new Node(nodes.size(), kind, type);
        nodes.add(node);
        return node;
    }

    private Node unseen(Node.Kind kind, Class<?> type) {
        Node node = add(kind, type);
        node.foreign = true;
        node.escaped = UNSEEN;
        return node;
    }

    /** All instances of an immutable class; for an enum, with the classes of its constants. */
    Refs value(Class<?> type) {
        Refs refs = values.get(type);
        if (refs == null) {
            refs = Refs.of(unseen(Node.Kind.VALUE, type));
            for (Class<?> body : ClassFiles.enumBodies(type)) {
                refs = refs.plus(value(body));
            }
            values.put(type, refs);
        }
        return refs;
    }

    /** Those instances of an immutable class of which something more is known. */
    Refs value(Class<?> type, Object detail) {
        return detailedValues.computeIfAbsent(
                Arrays.asList(type, detail),
                key -> {
                    Node node = unseen(Node.Kind.VALUE, type);
                    node.detail = detail;
                    return Refs.of(node);
                });
    }

    /** A test of the class tells a stand-in from its copy if only one of them passes it. */
    void testClass(Refs refs, @Nullable Class<?> type, Site site) {
        for (Node node : refs) {
            Class<?> real = node.position == null ? null : node.position.standsFor();
            if (real != null
                    && node.compared == null
                    && (type == null
                            || type.isAssignableFrom(real) != type.isAssignableFrom(node.type))) {
                node.compared = site.finding("looks at its class");
            }
        }
    }

    /** The objects that pass a cast. An unknown object of an immutable type is a value. */
    Refs cast(Refs refs, Class<?> type) {
        boolean toValue = Summaries.get().isValue(type);
        Refs passed =
                refs.filter(
                        node ->
                                node.hasExactType()
                                        ? type.isAssignableFrom(node.type)
                                                || (node.lambda != null
                                                        && type == Serializable.class)
                                        : !toValue);
        for (Node node : refs) {
            // A value of a class that is not final, such as BigDecimal, may be of a subclass.
            boolean maybe =
                    node.kind == Node.Kind.OUTSIDE
                            || (node.decodedBy != null && toValue)
                            || (node.kind == Node.Kind.VALUE
                                    && node.type != type
                                    && !node.type.isEnum()
                                    && node.type.isAssignableFrom(type));
            if (maybe) {
                passed = passed.plus(toValue ? value(type) : outside);
            }
        }
        return passed;
    }

    /** Like {@link #cast}, for a declared type, which the JVM does not always enforce. */
    Refs narrow(Refs refs, Type declared, Class<?> referrer) {
        if (declared.getSort() != Type.OBJECT || !refs.hasOutside()) {
            return refs;
        }
        Class<?> type = ClassFiles.load(declared, referrer);
        return Summaries.get().isValue(type) ? cast(refs, type) : refs;
    }

    Refs load(Node holder, String field, boolean isFinal) {
        boolean open =
                holder.foreign
                        || (holder.escaped != null && (!isFinal || holder.decodedBy != null));
        return open ? holder.field(field).plus(outside) : holder.field(field);
    }

    /** An assignment by the analysed code. {@code declaredHolder} is the holder's static type. */
    void store(Node holder, Class<?> declaredHolder, String field, Refs value, Site site) {
        boolean named = field.charAt(0) != '[';
        write(holder, declaredHolder, site, named ? "writes its field \"" + field + "\"" : null);
        if (holder.isTracked()) {
            changed |= holder.assigned.add(field);
        }
        if (!value.isEmpty()) {
            String place = named ? "field \"" + field + "\"" : "a container";
            link(holder, field, value, site.finding("keeps it in " + place));
        }
    }

    /** Makes the holder refer to the value. By itself that is no change to the holder. */
    void link(Node holder, String field, Refs value, @Nullable Finding where) {
        if (holder.escaped != null) {
            escape(value, where == null ? holder.escaped : where);
        }
        if (!holder.isTracked()) {
            return;
        }
        Refs before = holder.field(field);
        Refs after = before.plus(value);
        if (!after.equals(before)) {
            holder.fields.put(holder.keyOf(field), after);
            changed = true;
        }
        if (where != null) {
            value.forEach(node -> holder.links.putIfAbsent(node, where));
            value.forEach(node -> holder.lastLinks.put(node, where));
        }
    }

    void write(Node node, Class<?> declaredType, Site site, @Nullable String how) {
        if (node.written == null || node.escaped != null || site.activation.interrupts) {
            Finding finding = site.finding(how == null ? "changes it" : how);
            if (node.written == null) {
                node.written = finding;
            }
            if (site.activation.interrupts && node.writtenAtAnyTime == null) {
                node.writtenAtAnyTime = finding;
            }
            if (node.escaped != null && !site.activation.idle && !node.watched) {
                disturbances.writes.putIfAbsent(
                        node.hasExactType() ? node.type : declaredType, finding);
            }
        }
    }

    /** Hands the objects, and all that they will ever refer to, to unknown code. */
    void escape(Refs refs, Finding why) {
        Deque<Node> pending = new ArrayDeque<>();
        refs.forEach(pending::add);
        while (!pending.isEmpty()) {
            Node node = pending.remove();
            if (node.escaped == null) {
                node.escaped = why;
                changed = true;
                node.fields.values().forEach(field -> field.forEach(pending::add));
            }
        }
    }

    /** Unknown code has filled the object. */
    void makeForeign(Node node) {
        changed |= !node.foreign;
        node.foreign = true;
    }

    /** The objects outlive the call, but only the analysed code can reach them. */
    void keep(Refs refs, Finding why) {
        refs.forEach(node -> roots.putIfAbsent(node, why));
    }

    void compare(Refs refs, Site site) {
        for (Node node : refs) {
            if (node.compared == null) {
                node.compared = site.finding("looks at its identity");
            }
        }
    }

    void callUnknown(Site site, String action) {
        if (disturbances.unknownCall == null && !site.activation.idle) {
            disturbances.unknownCall = site.finding(action);
        }
    }

    /** Records that code does something with these objects other than pass them on. */
    void use(Refs refs) {
        if (refs.hasProbe() && !probeUsed) {
            probeUsed = true;
            changed = true;
        }
    }

    boolean isProbeUsed() {
        return probeUsed;
    }

    void markChanged() {
        changed = true;
    }

    /** Whether a fact was added since the last call. */
    boolean takeChanged() {
        boolean result = changed;
        changed = false;
        return result;
    }

    /** The objects that outlive the call, each with the assignment that makes it do so. */
    Map<Node, Finding> kept() {
        Map<Node, Finding> kept = new HashMap<>(roots);
        Deque<Node> pending = new ArrayDeque<>(roots.keySet());
        while (!pending.isEmpty()) {
            Node holder = pending.remove();
            for (Refs field : holder.fields.values()) {
                for (Node node : field) {
                    Finding why = holder.links.getOrDefault(node, kept.get(holder));
                    if (kept.putIfAbsent(node, why) == null) {
                        pending.add(node);
                    }
                }
            }
        }
        return kept;
    }

    /** Adds the objects that {@code start} leads to, where {@code reached} does not have them. */
    static void reach(Refs start, Finding why, Map<Node, Finding> reached) {
        Deque<Node> pending = new ArrayDeque<>();
        start.forEach(pending::add);
        while (!pending.isEmpty()) {
            Node node = pending.remove();
            if (reached.putIfAbsent(node, why) == null) {
                node.fields.values().forEach(field -> field.forEach(pending::add));
            }
        }
    }

    List<Node> nodes() {
        return nodes;
    }
}
