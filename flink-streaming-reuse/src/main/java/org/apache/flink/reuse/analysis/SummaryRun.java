package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;

import javax.annotation.Nullable;

import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What each word of a summary does to the heap. */
final class SummaryRun {
    enum Verb {
        RETURN,
        WRITE,
        ESCAPE,
        KEEP,
        COMPARE,
        SHOW,
        PRINT,
        JSON,
        KNOWN,
        UNSHARED,
        IDENTIFY,
        TWINS,
        IDLE,
        INTERRUPT,
        UNREAD,
        EMIT,
        EMITSIDE;

        @Nullable
        static Verb named(String word) {
            for (Verb verb : values()) {
                if (verb.name().equalsIgnoreCase(word)) {
                    return verb;
                }
            }
            return null;
        }
    }

    /** A view's field for the container behind it. A change to the view is a change to that. */
    private static final String BACKING = "[of";

    private final Machine machine;
    private final Heap heap;
    private final Activation activation;
    private final Call call;
    private final Site site;
    private Refs returned = Refs.NONE;

    /** Whether a step looked into an object whose class has its own idea of what it contains. */
    private boolean metStranger;

    private SummaryRun(Machine machine, Activation activation, Call call) {
        this.machine = machine;
        this.heap = machine.heap;
        this.activation = activation;
        this.call = call;
        this.site = new Site(activation, null);
    }

    static Refs run(Machine machine, Activation activation, Call call) {
        return new SummaryRun(machine, activation, call).run((Summary) activation.body);
    }

    private Refs run(Summary summary) {
        for (Refs argument : call.arguments) {
            heap.use(see(argument));
        }
        if (ListEnds.mayShowClass(call, activation)) {
            withBackings(call.arguments.get(0))
                    .forEach(list -> heap.testClass(Refs.of(list), null, site));
        }
        for (Summary.Step step : summary.steps) {
            machine.spend(1);
            step.evaluate(this);
        }
        Refs handedOver = Refs.NONE;
        for (int i = 0; i < call.parameters().size(); i++) {
            if (metStranger || !summary.mentioned.get(i)) {
                handedOver = handedOver.plus(parameter(i));
            }
            if (!summary.mentioned.get(i) && mayBeGivenTheContents(parameter(i))) {
                handedOver = handedOver.plus(noun("this"));
            }
        }
        handedOver = handedOver.filter(node -> node.kind != Node.Kind.VALUE);
        if (metStranger || !handedOver.isEmpty()) {
            List<Refs> arguments = Collections.singletonList(handedOver);
            Call rest =
                    new Call(
                            Opcodes.INVOKESTATIC,
                            call.owner,
                            call.name,
                            call.descriptor,
                            arguments);
            Refs unknown = machine.callUnknown(rest, site, "which is unknown for such arguments");
            returned = returned.plus(unknown);
            if (!call.isStatic()) {
                // The unknown code may have handed back anything, for the receiver to hold.
                call.arguments.get(0).forEach(heap::makeForeign);
            }
        }
        return summary.returns ? returned : machine.unknownResult(call, site);
    }

    /** A selector also names the JDK's overloads, whose further parameters may be call-backs. */
    private boolean mayBeGivenTheContents(Refs parameter) {
        return ClassFiles.isPlatform(call.owner)
                && !parameter.filter(node -> node.kind != Node.Kind.VALUE).isEmpty();
    }

    private Refs see(Refs refs) {
        activation.seen = activation.seen.plus(refs);
        return refs;
    }

    Refs parameter(int index) {
        return call.parameters().get(index);
    }

    Refs noun(String word) {
        switch (word) {
            case "this":
                return call.isStatic() ? Refs.NONE : call.arguments.get(0);
            case "args":
                return union(call.parameters());
            case "emitted":
                return union(machine.mainEmits.values()).plus(union(machine.sideEmits.values()));
            case "unknown":
                return heap.outside;
            default:
                return Refs.NONE;
        }
    }

    private static Refs union(Collection<Refs> all) {
        Refs union = Refs.NONE;
        for (Refs refs : all) {
            union = union.plus(refs);
        }
        return union;
    }

    Refs value(Class<?> type) {
        return heap.value(type);
    }

    Refs normal(Class<?> type) {
        return heap.value(type, Shape.NORMAL);
    }

    Class<?> calledClass() {
        return call.owner;
    }

    /** The summary does not hold for these arguments, so the call is an unknown one after all. */
    Refs giveUp() {
        metStranger = true;
        if (!call.isStatic()) {
            heap.escape(
                    call.arguments.get(0),
                    site.finding("hands it to " + call + ", which is unknown for such arguments"));
        }
        return Refs.NONE;
    }

    Refs derive(Refs sources) {
        for (Method method : call.owner.getMethods()) {
            if (method.getName().equals(call.name)
                    && Type.getMethodDescriptor(method).equals(call.descriptor)) {
                return Messages.derive(this, method, sources);
            }
        }
        return giveUp();
    }

    /** A new object of unknown class, and one more node for all that it leads to. */
    Refs decoded(Class<?> decoder) {
        Node top = activation.allocate(heap, "decoded", Node.Kind.MODEL, Object.class);
        Node parts = activation.allocate(heap, "decoded parts", Node.Kind.MODEL, Object.class);
        for (Node node : Arrays.asList(top, parts)) {
            node.decodedBy = decoder;
            heap.link(node, Shape.ITEMS, Refs.of(parts), null);
            heap.link(node, Shape.KEYS, Refs.of(parts), null);
        }
        return see(Refs.of(top));
    }

    /** The items of these containers, their items, and so on. */
    Refs descendants(Refs roots) {
        Refs found = Refs.NONE;
        for (int known = -1; known < found.count(); ) {
            known = found.count();
            Refs holders = roots.plus(found).filter(node -> node.kind != Node.Kind.VALUE);
            found = found.plus(load(holders, Shape.ITEMS));
        }
        return found;
    }

    Node allocateAt(Object place, Class<?> type) {
        Node node = machine.instantiate(site, place, type);
        see(Refs.of(node));
        return node;
    }

    /** A field of an object whose bytecode is read. */
    Refs loadField(Node holder, String field) {
        machine.spend(1);
        return see(heap.load(holder, field, false));
    }

    Refs cast(Refs refs, Class<?> type) {
        heap.testClass(refs, type, site);
        return heap.cast(refs, type);
    }

    Refs ifUsed(Refs refs) {
        return heap.isProbeUsed() ? refs : Refs.PROBE;
    }

    /** A new object of the given type, or else of the method's return type. */
    Refs allocate(@Nullable Class<?> given) {
        Class<?> type =
                given != null
                        ? given
                        : ClassFiles.load(Type.getReturnType(call.descriptor), site.referrer());
        boolean inexact = type.isInterface() || type == Object[].class;
        return see(
                Refs.of(
                        activation.allocate(
                                heap, type, inexact ? Node.Kind.MODEL : Node.Kind.EXACT, type)));
    }

    /** A shallow copy, of the same class. */
    Refs copy(Refs originals) {
        Refs copies = originals.filter(node -> !node.isTracked());
        for (Node original : originals.filter(Node::isTracked)) {
            Node copy =
                    activation.allocate(
                            heap,
                            Arrays.asList(original.kind, original.type),
                            original.kind,
                            original.type);
            new LinkedHashMap<>(original.fields)
                    .forEach((field, value) -> heap.link(copy, field, value, null));
            if (original.foreign || original.escaped != null) {
                heap.makeForeign(copy);
            }
            copies = copies.plus(Refs.of(copy));
        }
        return see(copies);
    }

    Refs invoke(Call inner) {
        if (inner.name.equals("equals")) {
            // Libraries try identity first, and an object may be unequal to itself.
            apply(Verb.COMPARE, union(inner.arguments));
        }
        return see(machine.invoke(inner, site));
    }

    Refs load(Refs holders, String field) {
        Refs loaded = Refs.NONE;
        for (Node holder : holders) {
            // Only summaries assign the other fields, so those are known even after an escape.
            boolean fixed =
                    !field.equals(Shape.ITEMS)
                            && !field.equals(Shape.KEYS)
                            && !field.equals("[input");
            loaded =
                    loaded.plus(
                            isModelled(holder) ? heap.load(holder, field, fixed) : heap.outside);
        }
        machine.spendOnPairs(holders, loaded);
        return see(loaded);
    }

    Refs store(Refs holders, String field, Refs value, boolean initializes) {
        machine.spendOnPairs(holders, value);
        if (initializes) {
            holders.forEach(holder -> heap.link(holder, field, value, null));
        } else {
            for (Node holder : withBackings(holders)) {
                isModelled(holder);
                heap.store(holder, holder.type, field, value, site);
            }
        }
        return Refs.NONE;
    }

    Refs apply(Verb verb, Refs refs) {
        switch (verb) {
            case RETURN:
                returned = returned.plus(refs);
                break;
            case WRITE:
                for (Node node : withBackings(refs)) {
                    boolean ownClass =
                            !call.isStatic() && call.arguments.get(0).equals(Refs.of(node));
                    if (ownClass || isModelled(node)) {
                        heap.write(
                                node,
                                ownClass ? call.owner : node.type,
                                site,
                                "changes it with " + call);
                    }
                }
                break;
            case ESCAPE:
                boolean byScript = call.owner == Script.class;
                heap.escape(
                        refs, site.finding(byScript ? "holds on to it" : "hands it to " + call));
                break;
            case KEEP:
                heap.keep(refs, site.finding("holds on to it"));
                break;
            case COMPARE:
                // A library compares values only as a short cut to equals.
                heap.compare(refs.filter(Node::isTracked), site);
                break;
            case SHOW:
                show(refs, new HashSet<>());
                break;
            case PRINT:
                Printing.print(this, refs);
                break;
            case JSON:
                Printing.readTree(this, refs);
                break;
            case KNOWN:
            case UNSHARED:
                for (Node node : refs.filter(each -> each.kind != Node.Kind.VALUE)) {
                    if (!Summaries.get().isModelled(node)
                            || node.foreign
                            || (verb == Verb.UNSHARED && node.escaped != null)) {
                        giveUp();
                    }
                }
                break;
            case IDENTIFY:
                heap.compare(refs, site);
                break;
            case TWINS:
                for (Node node : refs.plus(descendants(refs))) {
                    if (node.showsTwins == null) {
                        node.showsTwins = site.finding("prints it with " + call + ", by identity");
                    }
                }
                break;
            case IDLE:
                activation.idle = true;
                break;
            case INTERRUPT:
                activation.interrupts = true;
                break;
            case UNREAD:
                String action = "calls functions that are not analysed";
                heap.escape(refs, site.finding("holds on to it"));
                heap.callUnknown(site, action);
                heap.unreadCode.note(site.finding(action));
                break;
            case EMIT:
            case EMITSIDE:
                Map<Activation, Refs> emits =
                        verb == Verb.EMIT ? machine.mainEmits : machine.sideEmits;
                if (!refs.equals(emits.put(activation, refs))) {
                    heap.markChanged();
                }
                break;
        }
        return Refs.NONE;
    }

    /** Calls toString, on the elements of arrays too. */
    private void show(Refs refs, Set<Node> shown) {
        for (Node node : refs) {
            if (node.kind == Node.Kind.OUTSIDE || !node.type.isArray()) {
                invoke(Call.toStringOf(Refs.of(node)));
                if (isUsersContainer(node.type)) {
                    // Log4j iterates over it instead.
                    giveUp();
                }
            } else if (shown.add(node)) {
                show(load(Refs.of(node), Shape.ITEMS), shown);
            }
        }
    }

    private static boolean isUsersContainer(Class<?> type) {
        return !ClassFiles.isSummarized(type)
                && (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type));
    }

    private Set<Node> withBackings(Refs views) {
        Set<Node> all = new LinkedHashSet<>();
        Deque<Node> pending = new ArrayDeque<>();
        views.forEach(pending::add);
        while (!pending.isEmpty()) {
            Node node = pending.remove();
            if (all.add(node)) {
                node.field(BACKING).forEach(pending::add);
            }
        }
        return all;
    }

    /** Anything else answers with code of its own, so it escapes with the call's arguments. */
    private boolean isModelled(Node node) {
        if (Summaries.get().isModelled(node)) {
            return true;
        }
        metStranger = true;
        heap.escape(Refs.of(node), site.finding("hands it to " + call));
        return false;
    }
}
