package org.apache.flink.reuse.plan;

import org.apache.flink.reuse.analysis.Effects;

import javax.annotation.Nullable;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Finds who could tell that a copy makes an immutable value anew, as Kryo's does an Instant. */
final class ValueIdentities {
    private final Chain chain;
    private final ChainFacts facts;
    private final Map<Class<?>, Optional<String>> comparisons = new HashMap<>();
    private final Map<List<Object>, Optional<String>> unreadCode = new HashMap<>();

    ValueIdentities(Chain chain, ChainFacts facts) {
        this.chain = chain;
        this.facts = facts;
    }

    /** Why the edge must make its values anew; null if it need not. */
    @Nullable
    String reasonToCopy(ChainEdge edge) {
        for (Class<?> type : facts.form(edge).recreated) {
            Optional<String> use = comparisons.computeIfAbsent(type, this::comparisonOf);
            use = use.isPresent() ? use : unreadCodeFrom(edge.consumer(), type);
            if (use.isPresent()) {
                return "the copy makes a new " + type.getSimpleName() + ", and " + use.get();
            }
        }
        return null;
    }

    /** A value can get anywhere in the chain by way of a static. */
    private Optional<String> comparisonOf(Class<?> type) {
        return chain.nodes().stream()
                .map(facts::effects)
                .filter(Objects::nonNull)
                .map(effects -> effects.comparesValues(type))
                .filter(Objects::nonNull)
                .findFirst()
                .map(Object::toString);
    }

    /** The search ends at the next edge that makes such values anew, since that one will copy. */
    private Optional<String> unreadCodeFrom(ChainNode node, Class<?> type) {
        List<Object> key = Arrays.asList(node, type);
        if (!unreadCode.containsKey(key)) {
            Effects effects = facts.effects(node);
            Optional<String> found =
                    effects == null
                            ? Optional.of(facts.whyUnknown(node))
                            : Optional.ofNullable(effects.unreadCode())
                                    .map(call -> call + ", which may compare it by identity");
            for (ChainEdge edge : node.outputs()) {
                if (!found.isPresent() && mayShare(facts.form(edge), type)) {
                    found = unreadCodeFrom(edge.consumer(), type);
                }
            }
            unreadCode.put(key, found);
        }
        return unreadCode.get(key);
    }

    private static boolean mayShare(RecordForm form, Class<?> type) {
        return form.visibleEffect() != null
                || form.root.positions().stream()
                        .filter(position -> position.type() == type)
                        .anyMatch(at -> at.region() == null || !form.recreated.contains(type));
    }
}
