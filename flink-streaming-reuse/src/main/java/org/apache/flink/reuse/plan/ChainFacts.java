package org.apache.flink.reuse.plan;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.reuse.analysis.Effects;
import org.apache.flink.reuse.analysis.Emission;
import org.apache.flink.reuse.analysis.Finding;
import org.apache.flink.reuse.analysis.Replacements;
import org.apache.flink.reuse.analysis.Script;
import org.apache.flink.reuse.analysis.Slot;
import org.apache.flink.reuse.analysis.Unprovable;
import org.apache.flink.reuse.catalogue.OperatorScripts;
import org.apache.flink.streaming.api.graph.NonChainedOutput;
import org.apache.flink.streaming.api.graph.StreamConfig;
import org.apache.flink.util.OutputTag;

import javax.annotation.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The forms of a chain's records and the effects of its operators, each worked out on demand. */
final class ChainFacts {
    private final Chain chain;
    private final Map<ChainEdge, RecordForm> forms = new HashMap<>();
    private final Map<ChainNode, Effects> effects = new HashMap<>();
    private final Map<ChainNode, String> unknown = new HashMap<>();
    private final Map<Integer, RecordForm> networkInputs = new HashMap<>();

    private final Map<ChainNode, List<Slot>> networkOutputs = new HashMap<>();

    /** The sources whose records are deserialized and unchecked when they are emitted. */
    private final Set<ChainNode> elementSources = new HashSet<>();

    /** The edges on which records of any form may arrive. */
    private final Predicate<ChainEdge> unchecked;

    ChainFacts(Chain chain) {
        this(chain, edge -> false);
    }

    ChainFacts(Chain chain, Predicate<ChainEdge> unchecked) {
        this.chain = chain;
        this.unchecked = unchecked;
    }

    RecordForm form(ChainEdge edge) {
        return forms.computeIfAbsent(edge, key -> new RecordForm(edge.serializer()));
    }

    /** The forms that the analysis of the head took its network inputs to have, by input index. */
    Map<Integer, RecordForm> networkInputs() {
        return networkInputs;
    }

    RecordForm networkInput(int index) {
        StreamConfig.NetworkInputConfig input =
                (StreamConfig.NetworkInputConfig) chain.head().inputConfigs().get(index);
        return networkInputs.computeIfAbsent(
                index, key -> new RecordForm(input.getTypeSerializer()));
    }

    /** Whether users' code ran while an analysed function was deserialized. */
    boolean dependOnDeserialization() {
        return effects.values().stream().anyMatch(Effects::dependOnDeserialization);
    }

    /** Null if nothing is known of the operator. */
    @Nullable
    Effects effects(ChainNode node) {
        if (!effects.containsKey(node) && !unknown.containsKey(node)) {
            try {
                effects.put(node, analyse(node));
            } catch (Unprovable e) {
                unknown.put(node, e.getMessage());
            } catch (ReflectiveOperationException e) {
                unknown.put(node, "this version of Flink is not known: " + e);
            }
        }
        return effects.get(node);
    }

    /** Why {@link #effects} gave null. */
    String whyUnknown(ChainNode node) {
        return node.name() + " may do anything with it: " + unknown.get(node);
    }

    Emission emission(ChainEdge edge) {
        Effects producer = effects(edge.producer());
        return producer != null
                ? producer.emission(form(edge).root)
                : Emission.unknown(form(edge).root, Finding.of(whyUnknown(edge.producer())));
    }

    /** All that an analysed operator emits to other tasks, position by position. */
    List<Emission.Part> partsSentBy(ChainNode node) {
        List<Emission.Part> parts = new ArrayList<>();
        for (Slot output : networkOutputs.get(node)) {
            Emission emission = effects.get(node).emission(output);
            output.positions().forEach(position -> parts.add(emission.part(position)));
        }
        return parts;
    }

    /** Whether a record on this edge may lack the form, so that it takes a guard to know. */
    boolean needsGuard(ChainEdge edge) {
        RecordForm form = form(edge);
        if (form.isImmutable() || form.visibleEffect() != null || unchecked.test(edge)) {
            return false;
        }
        return !emission(edge).conforms()
                || (elementSources.contains(edge.producer()) && form.readsStrangers());
    }

    /** Whether the edge's guard must check this slot or shape of its form. */
    boolean doubts(ChainEdge edge, Object part) {
        return elementSources.contains(edge.producer()) || emission(edge).doubts(part);
    }

    private Effects analyse(ChainNode node) throws ReflectiveOperationException {
        ClassLoader loader = chain.userClassLoader();
        Script script = SqlEdges.scriptOf(chain, node, () -> inputsOf(node).get(0));
        if (script == null) {
            script =
                    OperatorScripts.of(
                            node.factory(), node.config(), node.networkOutputs(), loader);
        }
        List<Slot> main = new ArrayList<>();
        List<Slot> side = new ArrayList<>();
        for (ChainEdge edge : node.outputs()) {
            (edge.outputTag() == null ? main : side).add(form(edge).root);
        }
        List<Slot> sent = new ArrayList<>();
        for (NonChainedOutput output : node.networkOutputs()) {
            OutputTag<?> tag = output.getOutputTag();
            Slot root =
                    new RecordForm(
                                    tag == null
                                            ? node.config().getTypeSerializerOut(loader)
                                            : node.config().getTypeSerializerSideOut(tag, loader))
                            .root;
            (tag == null ? main : side).add(root);
            sent.add(root);
        }
        networkOutputs.put(node, sent);
        return Effects.of(script, replacementsIn(node), inputsOf(node), main, side);
    }

    static Set<Class<?>> replacementsIn(ChainNode node) {
        Set<Class<?>> types = new HashSet<>();
        for (Object value : node.ownEntries().values()) {
            if (value instanceof byte[]) {
                types.addAll(Replacements.in((byte[]) value, node.userClassLoader()));
            }
        }
        return types;
    }

    private List<Slot> inputsOf(ChainNode node) throws ReflectiveOperationException {
        List<Slot> inputs = new ArrayList<>();
        Slot state = stateOf(node);
        TypeSerializer<?> elements = OperatorScripts.elementSerializer(node.factory());
        if (elements != null) {
            // The guards of its edges then see each element whole.
            elementSources.add(node);
            boolean guarded =
                    node.outputs().stream()
                            .allMatch(
                                    edge ->
                                            elements.equals(edge.serializer())
                                                    && !unchecked.test(edge));
            inputs.add(guarded ? known(new RecordForm(elements)) : null);
        } else if (node != chain.head()) {
            node.inputs()
                    .forEach(edge -> inputs.add(unchecked.test(edge) ? null : known(form(edge))));
        } else {
            for (StreamConfig.InputConfig input : node.inputConfigs()) {
                if (!(input instanceof StreamConfig.NetworkInputConfig)) {
                    throw new Unprovable("it has a chained source");
                }
                inputs.add(known(networkInput(inputs.size())));
            }
        }
        if (state != null) {
            inputs.add(state);
        }
        return inputs;
    }

    /** No guard sees what a keyed reduce restores, so only its serializer can vouch for that. */
    @Nullable
    private static Slot stateOf(ChainNode node) throws ReflectiveOperationException {
        TypeSerializer<?> serializer = OperatorScripts.stateSerializer(node.factory());
        if (serializer == null) {
            return null;
        }
        RecordForm form = new RecordForm(serializer);
        if (form.visibleEffect() != null || form.readsStrangers()) {
            throw new Unprovable("its state may hold objects of any class");
        }
        return form.root;
    }

    /** A copy or a read that has effects may give anything. */
    @Nullable
    private static Slot known(RecordForm form) {
        return form.visibleEffect() == null ? form.root : null;
    }
}
