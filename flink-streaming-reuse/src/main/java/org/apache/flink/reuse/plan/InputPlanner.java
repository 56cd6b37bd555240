package org.apache.flink.reuse.plan;

import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.reuse.catalogue.OperatorEffects;
import org.apache.flink.reuse.catalogue.RecordTypes;
import org.apache.flink.streaming.api.graph.StreamConfig;

import javax.annotation.Nullable;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

import static org.apache.flink.reuse.catalogue.Effect.FORWARDS_INPUT;
import static org.apache.flink.reuse.catalogue.Effect.FUNCTION_MAY_KEEP_INPUT;
import static org.apache.flink.reuse.catalogue.Effect.KEEPS_ENVELOPE;
import static org.apache.flink.reuse.catalogue.Effect.KEEPS_INPUT;
import static org.apache.flink.reuse.catalogue.Effect.PASSES_TO_FUNCTION;

/** Decides which network inputs read into reused objects: those whose records no one keeps. */
final class InputPlanner {
    private final ChainModes modes;
    private final ChainEffects effects;
    private final Predicate<ChainEdge> keepsNothing;

    /** {@code keepsNothing} names the edges past which no one keeps the producer's objects. */
    InputPlanner(ChainModes modes, ChainEffects effects, Predicate<ChainEdge> keepsNothing) {
        this.modes = modes;
        this.effects = effects;
        this.keepsNothing = keepsNothing;
    }

    /** By input index. Empty unless the head is in FULL_REUSE. */
    Map<Integer, InputPlan> plan(ChainNode head) {
        Map<Integer, InputPlan> inputs = new HashMap<>();
        if (modes.of(head) != ObjectReuseMode.FULL_REUSE) {
            return inputs;
        }
        List<StreamConfig.InputConfig> configs = head.inputConfigs();
        for (int index = 0; index < configs.size(); index++) {
            if (configs.get(index) instanceof StreamConfig.NetworkInputConfig) {
                inputs.put(index, plan(head, (StreamConfig.NetworkInputConfig) configs.get(index)));
            }
        }
        return inputs;
    }

    private InputPlan plan(ChainNode head, StreamConfig.NetworkInputConfig input) {
        if (StreamConfig.requiresSorting(input)) {
            return InputPlan.fresh("the input is sorted, and the sorter makes new objects");
        }
        // Further down, whoever keeps an envelope is given a new one. For a custom operator the
        // envelope is part of the input, which the contract forbids it to keep.
        String keeper =
                effects.of(head).origin() == OperatorEffects.Origin.CUSTOM
                        ? null
                        : effects.explain(head, KEEPS_ENVELOPE);
        if (!RecordTypes.isImmutable(input.getTypeSerializer())) {
            keeper = Claims.first(keeperOfValues(head), keeper);
        }
        return keeper == null
                ? InputPlan.reuse("none of Flink's operators keeps a record")
                : InputPlan.fresh(keeper);
    }

    /** The first operator that may keep what this one is given, or a part of it. */
    @Nullable
    private String keeperOfValues(ChainNode node) {
        String keeper =
                Claims.first(
                        effects.explain(node, KEEPS_INPUT, FUNCTION_MAY_KEEP_INPUT),
                        whyFunctionMayKeep(node));
        if (effects.of(node).has(FORWARDS_INPUT) || effects.of(node).has(PASSES_TO_FUNCTION)) {
            for (ChainEdge edge : node.outputs()) {
                if (keeper == null
                        && !keepsNothing.test(edge)
                        && !RecordTypes.isImmutable(edge.serializer())) {
                    keeper = keeperOfValues(edge.consumer());
                }
            }
        }
        return keeper;
    }

    @Nullable
    private String whyFunctionMayKeep(ChainNode node) {
        if (!effects.of(node).has(PASSES_TO_FUNCTION) || modes.forbidsKeeping(node)) {
            return null;
        }
        return modes.of(node) == ObjectReuseMode.FULL_REUSE
                ? node.name() + " may keep its input while isObjectReuseEnabled() is false"
                : node.name() + " may keep its input, since " + modes.explain(node);
    }
}
