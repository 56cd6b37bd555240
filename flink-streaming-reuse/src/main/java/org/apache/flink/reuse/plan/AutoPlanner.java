package org.apache.flink.reuse.plan;

import org.apache.flink.reuse.analysis.Shape;
import org.apache.flink.reuse.catalogue.OperatorEffects;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Plans AUTO: an edge keeps its copy unless it is proven that no one can see it. */
final class AutoPlanner {
    private static final Logger LOG = LoggerFactory.getLogger(AutoPlanner.class);

    private final Chain chain;
    private final ChainModes modes;
    private final Vouching vouching;
    private final ChainFacts facts;
    private final ChainEffects catalogue;
    private final Tripwire tripwire = new Tripwire();
    private final Map<ChainNode, Claims> incomingEnvelopes = new HashMap<>();

    private AutoPlanner(Chain chain, ChainModes modes) {
        this.chain = chain;
        this.modes = modes;
        this.vouching = new Vouching(chain, modes);
        this.facts = new ChainFacts(chain);
        this.catalogue = new ChainEffects(chain, false);
    }

    static ChainPlan plan(Chain chain, ChainModes modes) {
        if (chain.edges().isEmpty() && !modes.hasOverrides()) {
            return new ChainPlan(Collections.emptyMap(), Collections.emptyMap());
        }
        try {
            return new AutoPlanner(chain, modes).plan();
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            LOG.warn("Could not plan the chain of {}, so it keeps its copies.", chain.head(), e);
            return ChainPlan.uniform(chain, EdgePlan.of(HandOver.COPY, "planning failed: " + e));
        }
    }

    private ChainPlan plan() {
        Verdicts verdicts = VerdictCache.get(chain, vouching.asKey(), this::prove);
        Map<Integer, InputPlan> inputs =
                new InputPlanner(
                                modes,
                                catalogue,
                                edge -> verdicts.edges.get(chain.edges().indexOf(edge)).copies)
                        .plan(chain.head());
        for (int index : verdicts.guardedInputs) {
            Guard guard =
                    Guard.of(
                            facts.networkInput(index),
                            position -> false,
                            tripwire,
                            "the input of " + chain.head());
            InputPlan input =
                    inputs.getOrDefault(index, InputPlan.fresh("AUTO checks their classes"));
            inputs.put(index, input.observedBy(guard::observe));
        }
        Map<ChainEdge, EdgePlan> edges = new HashMap<>();
        Map<ChainEdge, EdgePlan> sql = SqlEdges.plan(chain, modes, catalogue);
        for (int i = 0; i < verdicts.edges.size(); i++) {
            ChainEdge edge = chain.edges().get(i);
            edges.put(
                    edge,
                    // The proofs further down rest on a guard that the verdict asks for.
                    sql.containsKey(edge) && !verdicts.edges.get(i).guarded
                            ? withEnvelope(edge, sql.get(edge))
                            : planEdge(edge, verdicts.edges.get(i)));
        }
        return new ChainPlan(edges, inputs);
    }

    private Verdicts prove() {
        Verdicts verdicts = new Verdicts(chain, facts, vouching);
        while (vouching.addUnproven(verdicts)) {
            verdicts = new Verdicts(chain, new ChainFacts(chain, vouching::isUnchecked), vouching);
        }
        return verdicts;
    }

    private EdgePlan planEdge(ChainEdge edge, Verdicts.Edge verdict) {
        if (verdict.guarded) {
            RecordForm form = facts.form(edge);
            List<Shape> positions = new ArrayList<>(form.root.positions());
            List<Object> parts = form.root.parts();
            Guard guard =
                    Guard.of(
                            form,
                            verdict.doubts.stream()
                                    .mapToObj(parts::get)
                                    .collect(Collectors.toList()),
                            position -> verdict.changeable.get(positions.indexOf(position)),
                            tripwire,
                            edge.toString());
            return verdict.copies
                    ? EdgePlan.observedCopy(guard::observe, verdict.reason)
                    : EdgePlan.guarded(guard, verdict.reason + "; a guard checks each record");
        }
        if (verdict.copies) {
            return EdgePlan.of(HandOver.COPY, verdict.reason);
        }
        if (verdict.revocable) {
            return EdgePlan.guarded(tripwire, verdict.reason);
        }
        return withEnvelope(edge, EdgePlan.of(HandOver.NEW_ENVELOPE, verdict.reason));
    }

    private EdgePlan withEnvelope(ChainEdge edge, EdgePlan plan) {
        return plan.handOver() != HandOver.COPY && plan.guard() == null && sharesEnvelope(edge)
                ? EdgePlan.of(HandOver.SAME_RECORD, plan.reason())
                : plan;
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
