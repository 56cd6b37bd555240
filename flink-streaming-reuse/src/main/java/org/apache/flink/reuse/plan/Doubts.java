package org.apache.flink.reuse.plan;

import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.reuse.analysis.Effects;
import org.apache.flink.reuse.analysis.Shape;
import org.apache.flink.reuse.catalogue.Effect;
import org.apache.flink.reuse.catalogue.OperatorCatalogue;
import org.apache.flink.reuse.catalogue.OperatorEffects;

import javax.annotation.Nullable;

import java.util.Collections;
import java.util.HashSet;
import java.util.Set;

/** Where a chain relies on the contract, and AUTO's analysis cannot prove that it is kept. */
public final class Doubts {
    private final Chain chain;
    private final ChainModes modes;
    private final ChainPlan plan;
    private final ChainFacts facts;

    @Nullable private ChainPlan proven;

    public Doubts(Chain chain, ObjectReuseMode mode, ChainPlan plan) {
        this.chain = chain;
        this.modes = new ChainModes(chain, mode);
        this.plan = plan;
        this.facts = new ChainFacts(chain);
    }

    /** Null if the edge copies, or is proven to need no copy. */
    @Nullable
    public String on(ChainEdge edge) {
        EdgePlan actual = plan.edge(edge);
        if (!modes.trusts(edge.consumer()) || actual.handOver() == HandOver.COPY) {
            return null;
        }
        if (proven == null) {
            proven = AutoPlanner.plan(chain, new ChainModes(ObjectReuseMode.AUTO));
        }
        EdgePlan proof = proven.edge(edge);
        if (proof.handOver() == HandOver.COPY) {
            return isSqlWithoutProof(edge, proof)
                    ? "any user-defined function in " + edge.consumer().name() + " is not analysed"
                    : proof.reason();
        }
        return proof.guard() != null
                        && !(proof.guard() instanceof Tripwire)
                        && actual.guard() == null
                ? "a record may differ from its copy, by the class of a part or by a transient field"
                : null;
    }

    /** Flink's own SQL operators keep the contract, even those that AUTO knows nothing of. */
    private boolean isSqlWithoutProof(ChainEdge edge, EdgePlan proof) {
        OperatorEffects consumer =
                OperatorCatalogue.effectsOf(ChainEffects.siteOf(chain, edge.consumer(), true));
        return proof.reason().endsWith("while object reuse is off")
                && consumer.origin() == OperatorEffects.Origin.CATALOGUE
                && !consumer.has(Effect.PASSES_TO_FUNCTION);
    }

    /** Null if this network input reads fresh objects, or no one holds on to the reused ones. */
    @Nullable
    public String onInput(int index) {
        return Breaches.overwritesRecords(chain, plan, index)
                ? holder(chain.head(), facts.networkInput(index))
                : null;
    }

    @Nullable
    private String holder(ChainNode head, RecordForm input) {
        return input.visibleEffect() != null
                ? input.visibleEffect()
                : holder(head, input.root.positions());
    }

    @Nullable
    private String holder(ChainNode node, Set<Shape> reused) {
        Effects effects = facts.effects(node);
        if (effects == null) {
            return facts.whyUnknown(node);
        }
        for (Shape position : reused) {
            if (effects.claim(position) != null) {
                return "the next record overwrites this one, and " + effects.claim(position);
            }
        }
        for (ChainEdge edge : node.outputs()) {
            Set<Shape> passedOn = new HashSet<>(facts.form(edge).root.positions());
            passedOn.removeIf(
                    part ->
                            Collections.disjoint(
                                    facts.emission(edge).part(part).origins(), reused));
            String holder =
                    passedOn.isEmpty() || plan.edge(edge).handOver() == HandOver.COPY
                            ? null
                            : holder(edge.consumer(), passedOn);
            if (holder != null) {
                return holder;
            }
        }
        return null;
    }
}
