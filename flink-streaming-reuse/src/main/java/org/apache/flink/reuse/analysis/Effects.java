package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;

import org.apache.commons.lang3.ClassUtils;

import javax.annotation.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** What a {@link Script} may do with its inputs, and what it emits. The door to this package. */
public final class Effects {
    /** If the steps run out, a second try takes deep calls as unknown ones. */
    private static final int[] MAX_DEPTHS = {48, 8};

    private final Map<Shape, Finding> claims = new HashMap<>();
    private final Map<Shape, Finding> shownTwins = new HashMap<>();
    private final Set<Shape> usedAfterEmitting = new HashSet<>();
    private final Map<Slot, Emission> emissions = new HashMap<>();
    private final Map<Class<?>, Finding> comparedValues = new HashMap<>();
    private final Disturbances disturbances;
    private final Suspects suspects;
    @Nullable private Finding impostor;
    @Nullable private final Finding unreadCode;
    private final boolean dependOnDeserialization;

    /**
     * Analyses a script.
     *
     * @param inputs the shapes that its input records are known to have; null where none is known
     * @throws Unprovable if nothing can be said
     */
    public static Effects of(
            Script script, List<Slot> inputs, List<Slot> mainOutputs, List<Slot> sideOutputs) {
        return of(script, Collections.emptySet(), inputs, mainOutputs, sideOutputs);
    }

    /** The same, where captured objects of the {@link Replacements} types may be anyone's. */
    public static Effects of(
            Script script,
            Set<Class<?>> replaced,
            List<Slot> inputs,
            List<Slot> mainOutputs,
            List<Slot> sideOutputs) {
        for (int attempt = 0; ; attempt++) {
            Machine machine = new Machine(MAX_DEPTHS[attempt]);
            try {
                return new Effects(machine, script, replaced, inputs, mainOutputs, sideOutputs);
            } catch (Unprovable e) {
                if (!machine.isExhausted() || attempt + 1 == MAX_DEPTHS.length) {
                    throw e;
                }
            } catch (LinkageError e) {
                throw new Unprovable("a class that it uses cannot be loaded: " + e);
            }
        }
    }

    private Effects(
            Machine machine,
            Script script,
            Set<Class<?>> replaced,
            List<Slot> inputs,
            List<Slot> main,
            List<Slot> side) {
        Heap heap = machine.heap;
        heap.tracksNormalForms =
                Stream.concat(main.stream(), side.stream())
                        .flatMap(output -> output.positions().stream())
                        .anyMatch(position -> Shape.NORMAL.equals(position.setting()));
        List<Refs> arguments = new ArrayList<>();
        Instances instances = new Instances(heap);
        arguments.add(instances.add(script));
        dependOnDeserialization = instances.sawDeserializationCode() || !replaced.isEmpty();
        for (Node node : heap.nodes()) {
            if (!Summaries.get().isFramework(node.type)
                    && replaced.stream().anyMatch(type -> type.isAssignableFrom(node.type))) {
                heap.escape(Refs.of(node), Finding.of("a readResolve method may have returned it"));
            }
        }
        for (int i = 0; i < 2; i++) {
            Slot input = i < inputs.size() ? inputs.get(i) : null;
            arguments.add(input == null ? heap.outside : recordOf(input, heap, new HashMap<>()));
        }
        String descriptor = "(Ljava/lang/Object;Ljava/lang/Object;)V";
        Call run = new Call(Opcodes.INVOKEINTERFACE, Script.class, "run", descriptor, arguments);
        Map<RecordWalk, Activation> walks = new LinkedHashMap<>();
        machine.runToFixpoint(
                root -> {
                    machine.invoke(run, root);
                    walks.clear();
                    walk(machine, machine.mainEmits, main, walks);
                    walk(machine, machine.sideEmits, side, walks);
                });

        suspects = new Suspects(machine);
        Map<Node, Finding> kept = heap.kept();
        heap.nodes().forEach(node -> note(node, kept.get(node)));
        Liveness liveness = new Liveness();
        walks.forEach(
                (walk, emit) -> {
                    Map<Node, Finding> usedAfter = liveness.usedAfter(emit);
                    usedAfter.keySet().forEach(node -> usedAfterEmitting.add(node.position));
                    if (emit.deferred) {
                        heap.nodes().forEach(node -> usedAfterEmitting.add(node.position));
                    }
                    walk.judge(kept, usedAfter, suspects);
                });
        disturbances = heap.disturbances;
        unreadCode = suspects.addComparison(heap.unreadCode.find(heap.nodes()));
    }

    /** One node per position, so each fact about the input is a fact about a position. */
    static Refs recordOf(Slot slot, Heap heap, Map<Shape, Node> nodes) {
        Refs refs = Refs.NONE;
        for (Shape shape : slot.shapes()) {
            if (!shape.isValue() && !nodes.containsKey(shape)) {
                Node node = heap.add(Node.Kind.EXACT, shape.type());
                node.position = shape;
                nodes.put(shape, node);
                shape.sharedFields().forEach(field -> heap.link(node, field, heap.outside, null));
                shape.slots()
                        .forEach(
                                (field, inner) ->
                                        heap.link(node, field, recordOf(inner, heap, nodes), null));
            }
            if (!shape.isValue()) {
                refs = refs.plus(Refs.of(nodes.get(shape)));
            } else if (shape.setting() == null) {
                refs = refs.plus(heap.value(shape.type()));
            } else {
                refs = refs.plus(heap.value(shape.type(), shape.setting()));
            }
        }
        return refs;
    }

    private void walk(
            Machine machine,
            Map<Activation, Refs> emits,
            List<Slot> outputs,
            Map<RecordWalk, Activation> walks) {
        for (Slot output : outputs) {
            Emission emission = new Emission();
            emissions.put(output, emission);
            emits.forEach(
                    (emit, records) ->
                            walks.put(
                                    new RecordWalk(machine, emit.caller, records, output, emission),
                                    emit));
        }
    }

    private void note(Node node, @Nullable Finding kept) {
        if (node.type == Script.Emitter.class && node.escaped != null) {
            throw new Unprovable("its collector or context gets away: " + node.escaped);
        }
        if (node.kind == Node.Kind.VALUE && node.compared != null) {
            comparedValues.put(node.type, node.compared);
        }
        if (node.kind == Node.Kind.EXACT && isImpostor(node)) {
            impostor =
                    Finding.about(
                            node.type, node.type.getName() + " can pass for a library's class");
        }
        if (node.position != null) {
            shownTwins.put(node.position, node.showsTwins);
            Stream.of(node.written, suspects.addUse(node.escaped, node.type), kept, node.compared)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .ifPresent(claim -> claims.put(node.position, claim));
        }
    }

    private static boolean isImpostor(Node node) {
        Summaries summaries = Summaries.get();
        if (node.lambda != null) {
            return node.escaped != null && summaries.isTrusted(node.type.getName());
        }
        return !ClassFiles.isSummarized(node.type)
                && !node.type.getName().startsWith("org.apache.flink.metrics.")
                && !summaries.isFramework(node.type)
                && StreamSupport.stream(
                                ClassUtils.hierarchy(node.type, ClassUtils.Interfaces.INCLUDE)
                                        .spliterator(),
                                false)
                        .anyMatch(
                                type ->
                                        summaries.isValue(type)
                                                || (node.escaped != null
                                                        && summaries.isTrusted(type.getName())));
    }

    /**
     * A class of the user's that gets away and extends a type whose summary is believed of any
     * object, such as PrintStream or BigDecimal. It voids the proofs of other scripts too.
     */
    @Nullable
    public Finding impostor() {
        return impostor;
    }

    /** Why the script must own this part of its input; null if it only reads it or passes it on. */
    @Nullable
    public Finding claim(Shape position) {
        return claims.get(position);
    }

    /** Where the script shows whether this part of its input occurs twice, if it does. */
    @Nullable
    public Finding showsTwins(Shape position) {
        return shownTwins.get(position);
    }

    /** Whether the script may come back to this part of its input after it has emitted a record. */
    public boolean usesAfterEmitting(Shape position) {
        return usedAfterEmitting.contains(position);
    }

    /** Where the script compares immutable values of this class by identity, if it does. */
    @Nullable
    public Finding comparesValues(Class<?> type) {
        return comparedValues.getOrDefault(type, comparedValues.get(Object.class));
    }

    /** A call that may run users' code which was not analysed; null if there is none. */
    @Nullable
    public Finding unreadCode() {
        return unreadCode;
    }

    /** How the script may change an object of this class that it reaches through a static, say. */
    @Nullable
    public Finding disturbance(Class<?> type) {
        Finding found = disturbances.of(type);
        return found == disturbances.unknownCall ? suspects.addUse(found, type) : found;
    }

    /** Whether deserializing the captured objects runs code, and so may give others next time. */
    public boolean dependOnDeserialization() {
        return dependOnDeserialization;
    }

    /** What is emitted to one of the outputs that the analysis was given. */
    public Emission emission(Slot output) {
        return emissions.get(output);
    }
}
