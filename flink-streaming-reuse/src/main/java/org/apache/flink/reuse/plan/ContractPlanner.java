package org.apache.flink.reuse.plan;

import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.reuse.catalogue.OperatorEffects;
import org.apache.flink.reuse.catalogue.RecordTypes;
import org.apache.flink.streaming.api.graph.StreamConfig;

import javax.annotation.Nullable;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

import static org.apache.flink.reuse.catalogue.Effect.FORWARDS_INPUT;
import static org.apache.flink.reuse.catalogue.Effect.FUNCTION_MAY_KEEP_INPUT;
import static org.apache.flink.reuse.catalogue.Effect.KEEPS_ENVELOPE;
import static org.apache.flink.reuse.catalogue.Effect.KEEPS_INPUT;
import static org.apache.flink.reuse.catalogue.Effect.PASSES_TO_FUNCTION;

/**
 * Plans DEFAULT and FULL_REUSE. Functions are taken to keep the mode's contract; where one of
 * Flink's own operators does not, the plan makes up for it with a copy, a new envelope or fresh
 * objects from the network.
 */
final class ContractPlanner {
    private final ChainEffects effects;
    private final ValueCopies copies;
    private final ObjectReuseMode mode;
    private final Map<ChainNode, Claims> incomingEnvelopes = new HashMap<>();

    private ContractPlanner(Chain chain, ObjectReuseMode mode) {
        this.effects = new ChainEffects(chain, true);
        this.copies = new ValueCopies(chain, effects, mode);
        this.mode = mode;
    }

    static ChainPlan plan(Chain chain, ObjectReuseMode mode) {
        ContractPlanner planner = new ContractPlanner(chain, mode);
        Map<ChainEdge, EdgePlan> edges = new HashMap<>();
        for (ChainEdge edge : chain.edges()) {
            edges.put(edge, planner.planEdge(edge));
        }
        Map<Integer, InputPlan> inputs = new HashMap<>();
        List<StreamConfig.InputConfig> configs = chain.head().inputConfigs();
        for (int index = 0; mode == ObjectReuseMode.FULL_REUSE && index < configs.size(); index++) {
            if (configs.get(index) instanceof StreamConfig.NetworkInputConfig) {
                StreamConfig.NetworkInputConfig input =
                        (StreamConfig.NetworkInputConfig) configs.get(index);
                inputs.put(index, planner.planInput(chain.head(), input));
            }
        }
        return new ChainPlan(edges, inputs);
    }

    private EdgePlan planEdge(ChainEdge edge) {
        EdgePlan copy = copies.planFor(edge);
        if (copy != null) {
            return copy;
        }
        ChainNode producer = edge.producer();
        Claims envelope =
                Envelopes.emittedBy(
                        producer, incomingEnvelopes.getOrDefault(producer, Claims.NONE), effects);
        String renew = Envelopes.reasonToRenew(edge, envelope, effects);
        String contract = "the mode is " + mode;
        if (renew != null) {
            return EdgePlan.of(HandOver.NEW_ENVELOPE, contract + "; " + renew);
        }
        incomingEnvelopes.merge(edge.consumer(), envelope, Claims::and);
        return EdgePlan.of(HandOver.SAME_RECORD, contract);
    }

    private InputPlan planInput(ChainNode head, StreamConfig.NetworkInputConfig input) {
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

    /** The first of Flink's operators that may keep what this one is given, or a part of it. */
    @Nullable
    private String keeperOfValues(ChainNode node) {
        String keeper = effects.explain(node, KEEPS_INPUT, FUNCTION_MAY_KEEP_INPUT);
        if (effects.of(node).has(FORWARDS_INPUT) || effects.of(node).has(PASSES_TO_FUNCTION)) {
            for (ChainEdge edge : node.outputs()) {
                if (keeper == null
                        && copies.planFor(edge) == null
                        && !RecordTypes.isImmutable(edge.serializer())) {
                    keeper = keeperOfValues(edge.consumer());
                }
            }
        }
        return keeper;
    }
}
