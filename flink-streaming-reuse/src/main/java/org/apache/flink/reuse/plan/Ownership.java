package org.apache.flink.reuse.plan;

import org.apache.flink.reuse.analysis.Effects;
import org.apache.flink.reuse.analysis.Emission;
import org.apache.flink.reuse.analysis.Hold;
import org.apache.flink.reuse.analysis.Shape;

import javax.annotation.Nullable;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Decides, from the head down, which edges need no copy. Each position of a record has a {@link
 * Hold}. A consumer may do anything with what it owns, and only read or pass on the rest.
 */
final class Ownership {
    /** A hold that is less than ownership, and the reason for it. */
    private static final class Limit {
        final Hold hold;
        final String reason;

        Limit(Hold hold, String reason) {
            this.hold = hold;
            this.reason = reason;
        }

        static Limit stricter(Limit first, Limit second) {
            return second.hold.compareTo(first.hold) > 0 ? second : first;
        }
    }

    private final Chain chain;
    private final ChainFacts facts;
    private final Vouching vouching;
    private final Map<ChainEdge, String> copies = new HashMap<>();
    private final Map<ChainEdge, String> loans = new HashMap<>();

    /** For the edges without a copy, the positions that the consumer does not own. */
    private final Map<Shape, Limit> limits = new HashMap<>();

    private final Map<List<Object>, Optional<String>> disturbances = new HashMap<>();

    Ownership(Chain chain, ChainFacts facts, Vouching vouching) {
        this.chain = chain;
        this.vouching = vouching;
        this.facts = facts;
        chain.edges().forEach(this::decide);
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

    boolean isOwned(Shape position) {
        return !limits.containsKey(position);
    }

    private void decide(ChainEdge edge) {
        RecordForm form = facts.form(edge);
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
        String conflict = visibleCopy(form);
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
    private String visibleCopy(RecordForm form) {
        if (form.visibleEffect() != null) {
            return "the copy itself can be noticed: " + form.visibleEffect();
        }
        for (Class<?> type : form.recreated) {
            for (ChainNode node : chain.nodes()) {
                Effects effects = facts.effects(node);
                if (effects != null && effects.comparesValues(type) != null) {
                    return "the copy makes a new "
                            + type.getSimpleName()
                            + ", and "
                            + effects.comparesValues(type);
                }
            }
        }
        return null;
    }

    private Map<Shape, Limit> limitsOn(ChainEdge edge) {
        Emission emission = facts.emission(edge);
        List<ChainEdge> branches = edge.producer().outputs();
        boolean hasLaterBranch =
                branches.subList(branches.indexOf(edge) + 1, branches.size()).stream()
                        .anyMatch(later -> Objects.equals(later.outputTag(), edge.outputTag()));
        Map<Shape, Limit> granted = new LinkedHashMap<>();
        for (Shape position : facts.form(edge).root.positions()) {
            if (position.isValue()) {
                continue;
            }
            Emission.Part part = emission.part(position);
            if (part.hold() != Hold.OWNED) {
                granted.put(position, new Limit(part.hold(), String.valueOf(part.reason())));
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
            if (hasLaterBranch) {
                granted.putIfAbsent(
                        position,
                        new Limit(
                                Hold.LENT,
                                "a later branch of " + edge.producer().name() + " gets it too"));
            }
        }
        return granted;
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
        if (use == null && limit.hold == Hold.SHARED) {
            // What runs while the consumer needs the object must not change it by another way in.
            boolean needsItLater =
                    effects.usesAfterEmitting(position) || consumer.outputs().size() > 1;
            use =
                    needsItLater
                            ? disturbanceFrom(consumer, position.type())
                            : effects.disturbance(position.type());
        }
        return use == null ? null : subject + use + ", and " + limit.reason;
    }

    /** How the operator or one below it may change an object that any code can reach. */
    @Nullable
    private String disturbanceFrom(ChainNode node, Class<?> type) {
        List<Object> key = Arrays.asList(node, type);
        if (!disturbances.containsKey(key)) {
            Effects effects = facts.effects(node);
            String found =
                    effects == null
                            ? facts.whyUnknown(node)
                            : Objects.toString(effects.disturbance(type), null);
            for (ChainEdge edge : node.outputs()) {
                if (found == null) {
                    found =
                            facts.needsGuard(edge)
                                    ? edge.consumer().name()
                                            + " may be handed objects of unknown classes"
                                    : disturbanceFrom(edge.consumer(), type);
                }
            }
            disturbances.put(key, Optional.ofNullable(found));
        }
        return disturbances.get(key).orElse(null);
    }
}
