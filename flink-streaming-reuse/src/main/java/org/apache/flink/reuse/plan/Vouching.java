package org.apache.flink.reuse.plan;

import javax.annotation.Nullable;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * How overrides bear on AUTO's proofs. An edge that a team vouches for, and that is not proven
 * anyway, is <i>unchecked</i>: it shares its records, and the proofs around it assume nothing about
 * them.
 */
final class Vouching {
    private final Chain chain;
    private final ChainModes modes;
    private final Set<ChainEdge> unchecked = new HashSet<>();

    @Nullable private ValueCopies contractCopies;

    Vouching(Chain chain, ChainModes modes) {
        this.chain = chain;
        this.modes = modes;
    }

    /**
     * Makes the vouched edges that still copy unchecked, and says whether there were any. The
     * proofs must then be made again.
     */
    boolean addUnproven(Verdicts verdicts) {
        int before = unchecked.size();
        for (int i = 0; i < verdicts.edges.size(); i++) {
            ChainEdge edge = chain.edges().get(i);
            if (verdicts.edges.get(i).copies && modes.trusts(edge.consumer())) {
                unchecked.add(edge);
            }
        }
        return unchecked.size() > before;
    }

    boolean isUnchecked(ChainEdge edge) {
        return unchecked.contains(edge);
    }

    /** Why the edge copies whatever is proven; null if nothing says so. */
    @Nullable
    String reasonToCopy(ChainEdge edge) {
        if (modes.forcesCopy(edge.consumer())) {
            return modes.explain(edge.consumer());
        } else if (!isUnchecked(edge)) {
            return null;
        }
        if (contractCopies == null) {
            contractCopies = new ValueCopies(chain, new ChainEffects(chain, false), modes);
        }
        return contractCopies.conflictOn(edge);
    }

    String explain(ChainEdge edge) {
        return modes.explain(edge.consumer());
    }

    /** The other branches that get the same records unchecked, and so may keep them. */
    List<ChainEdge> uncheckedSiblings(ChainEdge edge) {
        return edge.producer().outputs().stream()
                .filter(other -> other != edge && isUnchecked(other))
                .collect(Collectors.toList());
    }

    /** All that the verdicts depend on beside the chain's configuration. */
    String asKey() {
        if (!modes.hasOverrides()) {
            return "";
        }
        return chain.nodes().stream().map(modes::explain).collect(Collectors.joining(", "))
                + (chain.stateBackend() == null ? "" : chain.stateBackend().getClass().getName());
    }
}
