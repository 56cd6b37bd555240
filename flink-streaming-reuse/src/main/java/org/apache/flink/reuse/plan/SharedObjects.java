package org.apache.flink.reuse.plan;

import org.apache.flink.reuse.analysis.Effects;
import org.apache.flink.reuse.analysis.Shape;

import javax.annotation.Nullable;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Finds what may change an object that any code can reach, while an operator has it on loan. */
final class SharedObjects {
    private final ChainFacts facts;
    private final Map<List<Object>, Optional<String>> disturbances = new HashMap<>();

    SharedObjects(ChainFacts facts) {
        this.facts = facts;
    }

    /** What may change this part of an analysed operator's input too early; null if nothing. */
    @Nullable
    String disturbance(ChainNode consumer, Shape input) {
        Effects effects = facts.effects(consumer);
        boolean needsItLater =
                effects.usesAfterEmitting(input)
                        || consumer.outputs().size() > 1
                        || consumer.outputs().stream()
                                .anyMatch(
                                        edge ->
                                                copyRunsCode(edge) != null
                                                        && facts.emission(edge).carries(input));
        return needsItLater
                ? disturbanceFrom(consumer, input.type())
                : Objects.toString(effects.disturbance(input.type()), null);
    }

    @Nullable
    private String copyRunsCode(ChainEdge edge) {
        if (facts.form(edge).visibleEffect() != null) {
            return "the copy for " + edge.consumer().name() + " may run any code";
        }
        return facts.needsGuard(edge)
                ? edge.consumer().name() + " may be handed objects of unknown classes"
                : null;
    }

    /** How the operator or one below it may change an object of this class. */
    @Nullable
    private String disturbanceFrom(ChainNode node, Class<?> type) {
        List<Object> key = Arrays.asList(node, type);
        if (!disturbances.containsKey(key)) {
            Effects effects = facts.effects(node);
            String found =
                    effects == null
                            ? facts.whyUnknown(node)
                            : Objects.toString(effects.disturbance(type), null);
            for (ChainEdge edge : node.outputs()) {
                found = found != null ? found : copyRunsCode(edge);
                found = found != null ? found : disturbanceFrom(edge.consumer(), type);
            }
            disturbances.put(key, Optional.ofNullable(found));
        }
        return disturbances.get(key).orElse(null);
    }
}
