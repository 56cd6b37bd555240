package org.apache.flink.reuse.plan;

import org.apache.flink.reuse.analysis.Effects;
import org.apache.flink.reuse.analysis.Emission;
import org.apache.flink.reuse.analysis.Finding;
import org.apache.flink.reuse.analysis.Hold;
import org.apache.flink.reuse.analysis.Shape;

import javax.annotation.Nullable;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Decides, from the head down, which edges need no copy. Each position of a record has a {@link
 * Hold}. A consumer may do anything with what it owns, and only read or pass on the rest.
 */
final class Ownership {
    /** A hold that is less than ownership, and the reason for it. */
    private static final class Limit {
        final Hold hold;
        final String reason;

        /** Whether an object here may be one that a copy would have made two. */
        final boolean aliased;

        Limit(Hold hold, String reason) {
            this(hold, reason, hold == Hold.SHARED);
        }

        Limit(Hold hold, String reason, boolean aliased) {
            this.hold = hold;
            this.reason = reason;
            this.aliased = aliased;
        }

        static Limit stricter(Limit first, Limit second) {
            Limit stricter = second.hold.compareTo(first.hold) > 0 ? second : first;
            return new Limit(stricter.hold, stricter.reason, first.aliased || second.aliased);
        }
    }

    private final Chain chain;
    private final ChainFacts facts;
    private final Vouching vouching;
    private final Map<ChainEdge, String> copies = new HashMap<>();
    private final Map<ChainEdge, String> loans = new HashMap<>();

    /** For the edges without a copy, the positions that the consumer does not own. */
    private final Map<Shape, Limit> limits = new HashMap<>();

    /** The positions where, even after a copy, one map or array may occur twice. */
    private final Set<Shape> twinned = new HashSet<>();

    /** The limited positions whose objects no one sees elsewhere, such as those made in a loop. */
    private final Set<Shape> onlyRepeated = new HashSet<>();

    private final SharedObjects shared;
    private final ValueIdentities identities;
    @Nullable private final Finding impostor;

    Ownership(Chain chain, ChainFacts facts, Vouching vouching) {
        this.chain = chain;
        this.vouching = vouching;
        this.facts = facts;
        this.shared = new SharedObjects(facts);
        this.identities = new ValueIdentities(chain, facts);
        this.impostor = findImpostor();
        chain.edges().forEach(this::decide);
    }

    @Nullable
    private Finding findImpostor() {
        if (chain.edges().stream().allMatch(edge -> facts.form(edge).isImmutable())) {
            return null;
        }
        return chain.nodes().stream()
                .map(facts::effects)
                .filter(effects -> effects != null && effects.impostor() != null)
                .map(Effects::impostor)
                .findFirst()
                .orElse(null);
    }

    /** Why the edge must copy; null if it need not. */
    @Nullable
    String reasonToCopy(ChainEdge edge) {
        return copies.get(edge);
    }

    /** Why an edge without a copy needs none. */
    String proof(ChainEdge edge) {
        if (facts.form(edge).isImmutable()) {
            return "the records are immutable";
        } else if (vouching.isUnchecked(edge)) {
            return vouching.explain(edge);
        }
        return loans.containsKey(edge)
                ? "borrowed: "
                        + edge.consumer().name()
                        + " neither changes nor keeps what it does not own ("
                        + loans.get(edge)
                        + ")"
                : "moved: " + edge.producer().name() + " never sees a record again";
    }

    /** Whether no one could see a guard give the objects at this position their copies' form. */
    boolean mayNormalise(Shape position) {
        return !limits.containsKey(position) || onlyRepeated.contains(position);
    }

    private void decide(ChainEdge edge) {
        RecordForm form = facts.form(edge);
        noteTwins(edge);
        String demanded = vouching.reasonToCopy(edge);
        if (demanded != null) {
            copies.put(edge, demanded);
            return;
        } else if (form.isImmutable()) {
            return;
        } else if (vouching.isUnchecked(edge)) {
            keepLoans(edge);
            return;
        }
        String conflict = visibleCopy(edge);
        Map<Shape, Limit> granted = conflict == null ? limitsOn(edge) : Collections.emptyMap();
        for (Map.Entry<Shape, Limit> entry : granted.entrySet()) {
            if (conflict == null) {
                conflict = conflict(edge, entry.getKey(), entry.getValue());
            }
        }
        if (conflict != null) {
            copies.put(edge, conflict);
        } else if (!granted.isEmpty()) {
            limits.putAll(granted);
            loans.put(edge, granted.values().iterator().next().reason);
        }
    }

    /** Kryo's read keeps a map or an array that occurs twice as one, and its copy an empty one. */
    private void noteTwins(ChainEdge edge) {
        boolean deserializes = edge.producer().inputs().isEmpty();
        for (Shape position : facts.form(edge).root.positions()) {
            if (position.isValue()) {
                continue;
            }
            Emission.Part part = facts.emission(edge).part(position);
            if (part.isSplitByCopy()
                    && (part.mayRepeat()
                            || part.origins().stream()
                                    .anyMatch(
                                            origin -> deserializes || twinned.contains(origin)))) {
                twinned.add(position);
            }
        }
    }

    /** An override vouches for its own edge, not for what a proof further up has only lent. */
    private void keepLoans(ChainEdge edge) {
        RecordForm form = facts.form(edge);
        // With no trace of where its parts come from, a record may hold anything.
        boolean untraced = form.visibleEffect() != null || !facts.emission(edge).conforms();
        boolean passesLoanOn =
                untraced
                        || form.root.positions().stream()
                                .flatMap(part -> facts.emission(edge).part(part).origins().stream())
                                .anyMatch(limits::containsKey);
        for (ChainEdge input : edge.producer().inputs()) {
            if (passesLoanOn && loans.containsKey(input)) {
                copies.put(
                        edge,
                        "the override does not cover what "
                                + edge.producer().name()
                                + " only borrows ("
                                + loans.get(input)
                                + ")");
            }
        }
    }

    @Nullable
    private String visibleCopy(ChainEdge edge) {
        RecordForm form = facts.form(edge);
        if (form.visibleEffect() != null) {
            return "the copy itself can be noticed: " + form.visibleEffect();
        }
        return impostor != null ? impostor.toString() : identities.reasonToCopy(edge);
    }

    private Map<Shape, Limit> limitsOn(ChainEdge edge) {
        Emission emission = facts.emission(edge);
        String laterBranch = laterBranch(edge);
        Map<Shape, Limit> granted = new LinkedHashMap<>();
        for (Shape position : facts.form(edge).root.positions()) {
            if (position.isValue()) {
                continue;
            }
            Emission.Part part = emission.part(position);
            Limit own = new Limit(part.hold(), String.valueOf(part.reason()), part.mayRepeat());
            if (part.hold() != Hold.OWNED) {
                granted.put(position, own);
            }
            if (twinned.contains(position)) {
                String reason = "it may occur twice in a value, which Kryo's copy would split";
                granted.merge(position, new Limit(Hold.LENT, reason, true), Limit::stricter);
            }
            for (Shape origin : part.origins()) {
                if (limits.containsKey(origin)) {
                    granted.merge(position, limits.get(origin), Limit::stricter);
                }
            }
            for (ChainEdge sibling : vouching.uncheckedSiblings(edge)) {
                String keeper = sibling.consumer().name() + " may keep it under an override";
                granted.merge(position, new Limit(Hold.SHARED, keeper), Limit::stricter);
            }
            if (laterBranch != null) {
                granted.putIfAbsent(position, new Limit(Hold.LENT, laterBranch));
            } else if (granted.get(position) == own && !part.isSeenElsewhere()) {
                onlyRepeated.add(position);
            }
        }
        return granted;
    }

    /** Says that a later branch gets the same records, and what it does; null if none does. */
    @Nullable
    private String laterBranch(ChainEdge edge) {
        List<ChainEdge> branches = edge.producer().outputs();
        String reason = null;
        for (ChainEdge later : branches.subList(branches.indexOf(edge) + 1, branches.size())) {
            if (!Objects.equals(later.outputTag(), edge.outputTag())) {
                continue;
            }
            reason = "a later branch of " + edge.producer().name() + " gets it too";
            Effects effects = facts.effects(later.consumer());
            for (Shape position : facts.form(later).root.positions()) {
                if (effects != null && effects.claim(position) != null) {
                    return reason + ", where " + effects.claim(position);
                }
            }
        }
        return reason;
    }

    @Nullable
    private String conflict(ChainEdge edge, Shape position, Limit limit) {
        ChainNode consumer = edge.consumer();
        Effects effects = facts.effects(consumer);
        String subject =
                facts.form(edge).root.shapes().contains(position)
                        ? ""
                        : "for the " + position.type().getSimpleName() + " in a record, ";
        if (effects == null) {
            return subject + limit.reason + ", and " + facts.whyUnknown(consumer);
        }
        Object use = effects.claim(position);
        if (use == null && limit.aliased) {
            use = effects.showsTwins(position);
        }
        if (use == null && limit.aliased && showsAliases(consumer, position)) {
            use = consumer.name() + " emits it to Kryo, which goes by identity";
        }
        if (use == null && limit.hold == Hold.SHARED) {
            use = shared.disturbance(consumer, position);
        }
        return use == null ? null : subject + use + ", and " + limit.reason;
    }

    /** Whether what the operator emits would show aliases in this part of its input. */
    private boolean showsAliases(ChainNode node, Shape input) {
        for (ChainEdge edge : node.outputs()) {
            for (Shape position : facts.form(edge).root.positions()) {
                if (facts.emission(edge).part(position).mergedOrigins().contains(input)) {
                    return true;
                }
            }
        }
        return facts.partsSentBy(node).stream()
                .anyMatch(
                        part ->
                                part.mergedOrigins().contains(input)
                                        || (part.isSplitByCopy()
                                                && part.origins().contains(input)));
    }
}
