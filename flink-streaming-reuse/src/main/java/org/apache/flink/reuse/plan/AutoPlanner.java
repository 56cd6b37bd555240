package org.apache.flink.reuse.plan;

import org.apache.flink.reuse.catalogue.OperatorEffects;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Plans AUTO: an edge keeps its copy unless it is proven that no one can see it. */
final class AutoPlanner {
    private static final Logger LOG = LoggerFactory.getLogger(AutoPlanner.class);

    private final ChainFacts facts;
    private final Ownership ownership;
    private final ChainEffects catalogue;
    private final Tripwire tripwire = new Tripwire();

    /** The operators on whose analysis a dropped copy rests. */
    private final Set<ChainNode> reliedOn = new HashSet<>();

    /** The operators that a stranger may reach. */
    private final Set<ChainNode> belowGuard = new HashSet<>();

    private final Map<ChainNode, Claims> incomingEnvelopes = new HashMap<>();

    private AutoPlanner(Chain chain) {
        this.facts = new ChainFacts(chain);
        this.ownership = new Ownership(chain, facts);
        this.catalogue = new ChainEffects(chain, false);
        for (int i = chain.edges().size() - 1; i >= 0; i--) {
            ChainEdge edge = chain.edges().get(i);
            if (!facts.form(edge).isImmutable()
                    && (ownership.reasonToCopy(edge) == null
                            || reliedOn.contains(edge.consumer()))) {
                reliedOn.add(edge.producer());
            }
        }
    }

    static ChainPlan plan(Chain chain) {
        try {
            AutoPlanner planner = new AutoPlanner(chain);
            Map<Integer, InputPlan> inputs = planner.planInputs(chain.head());
            Map<ChainEdge, EdgePlan> edges = new HashMap<>();
            chain.edges().forEach(edge -> edges.put(edge, planner.planEdge(edge)));
            return new ChainPlan(edges, inputs);
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            LOG.warn("Could not plan the chain of {}, so it keeps its copies.", chain.head(), e);
            return ChainPlan.uniform(chain, EdgePlan.of(HandOver.COPY, "planning failed: " + e));
        }
    }

    private Map<Integer, InputPlan> planInputs(ChainNode head) {
        Map<Integer, InputPlan> inputs = new HashMap<>();
        facts.networkInputs()
                .forEach(
                        (index, form) -> {
                            if (reliedOn.contains(head)
                                    && form.visibleEffect() == null
                                    && form.readsStrangers()) {
                                Guard guard =
                                        Guard.of(
                                                form,
                                                position -> false,
                                                tripwire,
                                                "the input of " + head);
                                inputs.put(
                                        index,
                                        InputPlan.observed(
                                                guard::test,
                                                "the mode is AUTO, which checks their classes"));
                                belowGuard.add(head);
                            }
                        });
        return inputs;
    }

    private EdgePlan planEdge(ChainEdge edge) {
        RecordForm form = facts.form(edge);
        String copy = ownership.reasonToCopy(edge);
        boolean guarded =
                (copy == null || reliedOn.contains(edge.consumer())) && facts.needsGuard(edge);
        boolean mayBeTripped = belowGuard.contains(edge.producer()) && !form.isImmutable();
        if (guarded || mayBeTripped) {
            belowGuard.add(edge.consumer());
        }
        if (copy != null) {
            return guarded
                    ? EdgePlan.observedCopy(
                            Guard.of(form, position -> false, tripwire, edge.toString())::test,
                            copy)
                    : EdgePlan.of(HandOver.COPY, copy);
        }
        String proof = ownership.proof(edge);
        if (guarded) {
            return EdgePlan.guarded(
                    Guard.of(form, ownership::isOwned, tripwire, edge.toString()),
                    proof + "; a guard checks each record's form");
        }
        if (mayBeTripped) {
            return EdgePlan.guarded(tripwire, proof);
        }
        return EdgePlan.of(
                sharesEnvelope(edge) ? HandOver.SAME_RECORD : HandOver.NEW_ENVELOPE, proof);
    }

    private boolean sharesEnvelope(ChainEdge edge) {
        ChainNode producer = edge.producer();
        if (catalogue.of(producer).origin() != OperatorEffects.Origin.CATALOGUE
                || catalogue.of(edge.consumer()).origin() != OperatorEffects.Origin.CATALOGUE) {
            return false;
        }
        Claims claims =
                Envelopes.emittedBy(
                        producer, incomingEnvelopes.getOrDefault(producer, Claims.NONE), catalogue);
        if (Envelopes.reasonToRenew(edge, claims, catalogue) != null) {
            return false;
        }
        incomingEnvelopes.merge(edge.consumer(), claims, Claims::and);
        return true;
    }
}
