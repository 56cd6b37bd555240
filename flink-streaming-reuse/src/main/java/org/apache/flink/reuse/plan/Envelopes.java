package org.apache.flink.reuse.plan;

import javax.annotation.Nullable;

import java.util.List;

import static org.apache.flink.reuse.catalogue.Effect.FORWARDS_ENVELOPE;
import static org.apache.flink.reuse.catalogue.Effect.HOLDS_ENVELOPE;
import static org.apache.flink.reuse.catalogue.Effect.KEEPS_ENVELOPE;
import static org.apache.flink.reuse.catalogue.Effect.REUSES_ENVELOPE;
import static org.apache.flink.reuse.catalogue.Effect.WRITES_ENVELOPE_VALUE;
import static org.apache.flink.reuse.catalogue.Effect.WRITES_TIMESTAMP;

/** Decides whether an edge that shares its values can share their {@code StreamRecord} too. */
final class Envelopes {
    private Envelopes() {}

    /** Why the edge needs a new envelope, or null if it does not. */
    @Nullable
    static String reasonToRenew(ChainEdge edge, Claims claims, ChainEffects effects) {
        if (edge.outputTag() != null) {
            return "a side output gets its own StreamRecord";
        }
        List<ChainEdge> branches = edge.producer().outputs();
        if (branches.subList(branches.indexOf(edge) + 1, branches.size()).stream()
                .anyMatch(later -> later.outputTag() == null)) {
            return "a later branch needs the StreamRecord unchanged";
        }
        ChainNode consumer = edge.consumer();
        String keeps = effects.explain(consumer, KEEPS_ENVELOPE);
        if (keeps != null) {
            return keeps;
        }
        // Who reuses an envelope sets its value each time, but expects its timestamp to stay.
        return Claims.first(
                Claims.clash(claims.againstKeeping(), effects.explain(consumer, WRITES_TIMESTAMP)),
                Claims.clash(claims.held, effects.explain(consumer, WRITES_ENVELOPE_VALUE)));
    }

    /** The claims on the envelopes that an operator emits, given those on its incoming ones. */
    static Claims emittedBy(ChainNode node, Claims incoming, ChainEffects effects) {
        Claims own =
                new Claims(
                        effects.explain(node, HOLDS_ENVELOPE),
                        effects.explain(node, REUSES_ENVELOPE),
                        null);
        return effects.of(node).has(FORWARDS_ENVELOPE) ? own.and(incoming) : own;
    }
}
