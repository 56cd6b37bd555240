package org.apache.flink.reuse.plan;

import java.util.HashMap;
import java.util.Map;

/**
 * Plans DEFAULT and FULL_REUSE. Functions are taken to keep the mode's contract; where one of
 * Flink's own operators does not, the plan makes up for it with a copy, a new envelope or fresh
 * objects from the network.
 */
final class ContractPlanner {
    private final ChainEffects effects;
    private final ValueCopies copies;
    private final ChainModes modes;
    private final Map<ChainNode, Claims> incomingEnvelopes = new HashMap<>();

    private ContractPlanner(Chain chain, ChainModes modes) {
        this.effects = new ChainEffects(chain, true);
        this.copies = new ValueCopies(chain, effects, modes);
        this.modes = modes;
    }

    static ChainPlan plan(Chain chain, ChainModes modes) {
        ContractPlanner planner = new ContractPlanner(chain, modes);
        Map<ChainEdge, EdgePlan> edges = new HashMap<>();
        for (ChainEdge edge : chain.edges()) {
            edges.put(edge, planner.planEdge(edge));
        }
        InputPlanner inputs =
                new InputPlanner(
                        modes, planner.effects, edge -> planner.copies.planFor(edge) != null);
        return new ChainPlan(edges, inputs.plan(chain.head()));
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
        String contract = modes.explain(edge.consumer());
        if (renew != null) {
            return EdgePlan.of(HandOver.NEW_ENVELOPE, contract + "; " + renew);
        }
        incomingEnvelopes.merge(edge.consumer(), envelope, Claims::and);
        return EdgePlan.of(HandOver.SAME_RECORD, contract);
    }
}
