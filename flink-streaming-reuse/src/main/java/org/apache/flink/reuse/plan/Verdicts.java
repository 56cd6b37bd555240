package org.apache.flink.reuse.plan;

import org.apache.flink.reuse.analysis.Shape;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What AUTO has proven about a chain. It refers to no class of the job, so it can be shared. */
final class Verdicts {
    /** The verdict on one edge. */
    static final class Edge {
        boolean copies;
        String reason;

        /** Whether a record may lack the form that the consumer's analysis assumes. */
        boolean guarded;

        /** What its guard must check, numbered as {@code Slot.parts} has them. */
        final BitSet doubts = new BitSet();

        /** Whether the proof falls if a guard further up meets a stranger. */
        boolean revocable;

        /** Where its guard may change an object, numbered as {@code Slot.positions} has them. */
        final BitSet changeable = new BitSet();
    }

    /** In the order of {@link Chain#edges}. */
    final List<Edge> edges = new ArrayList<>();

    /** The network inputs that may bring in strangers on whom a proof would depend. */
    final Set<Integer> guardedInputs = new TreeSet<>();

    /** False if another subtask's deserialized functions may differ from these. */
    final boolean holdForAllSubtasks;

    Verdicts(Chain chain, ChainFacts facts, Vouching vouching) {
        Ownership ownership = new Ownership(chain, facts, vouching);
        Set<ChainNode> reliedOn = reliedOn(chain, facts, ownership);
        Set<ChainNode> belowGuard = new HashSet<>();
        facts.networkInputs()
                .forEach(
                        (index, form) -> {
                            if (reliedOn.contains(chain.head())
                                    && form.visibleEffect() == null
                                    && form.readsStrangers()) {
                                guardedInputs.add(index);
                                belowGuard.add(chain.head());
                            }
                        });
        for (ChainEdge edge : chain.edges()) {
            Edge verdict = new Edge();
            verdict.copies = ownership.reasonToCopy(edge) != null;
            verdict.reason = verdict.copies ? ownership.reasonToCopy(edge) : ownership.proof(edge);
            verdict.guarded =
                    (!verdict.copies || reliedOn.contains(edge.consumer()))
                            && facts.needsGuard(edge);
            verdict.revocable =
                    belowGuard.contains(edge.producer()) && !facts.form(edge).isImmutable();
            if (verdict.guarded || verdict.revocable) {
                belowGuard.add(edge.consumer());
            }
            List<Object> parts = facts.form(edge).root.parts();
            for (int i = 0; verdict.guarded && i < parts.size(); i++) {
                verdict.doubts.set(i, facts.doubts(edge, parts.get(i)));
            }
            int index = 0;
            for (Shape position : facts.form(edge).root.positions()) {
                verdict.changeable.set(
                        index++, !verdict.copies && ownership.mayNormalise(position));
            }
            edges.add(verdict);
        }
        holdForAllSubtasks = !facts.dependOnDeserialization();
    }

    /** The operators on whose analysis a dropped copy further down rests. */
    private static Set<ChainNode> reliedOn(Chain chain, ChainFacts facts, Ownership ownership) {
        Set<ChainNode> reliedOn = new HashSet<>();
        for (int i = chain.edges().size() - 1; i >= 0; i--) {
            ChainEdge edge = chain.edges().get(i);
            if (!facts.form(edge).isImmutable()
                    && (ownership.reasonToCopy(edge) == null
                            || reliedOn.contains(edge.consumer()))) {
                reliedOn.add(edge.producer());
            }
        }
        return reliedOn;
    }
}
