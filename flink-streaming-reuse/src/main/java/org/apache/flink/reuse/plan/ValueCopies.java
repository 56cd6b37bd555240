package org.apache.flink.reuse.plan;

import org.apache.flink.reuse.catalogue.OperatorEffects;
import org.apache.flink.reuse.catalogue.RecordTypes;

import javax.annotation.Nullable;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

import static org.apache.flink.reuse.catalogue.Effect.EMITS_FUNCTION_RESULT;
import static org.apache.flink.reuse.catalogue.Effect.FORWARDS_INPUT;
import static org.apache.flink.reuse.catalogue.Effect.FUNCTION_MAY_KEEP_INPUT;
import static org.apache.flink.reuse.catalogue.Effect.HOLDS_OUTPUT;
import static org.apache.flink.reuse.catalogue.Effect.KEEPS_INPUT;
import static org.apache.flink.reuse.catalogue.Effect.PASSES_TO_FUNCTION;
import static org.apache.flink.reuse.catalogue.Effect.REUSES_OUTPUT;
import static org.apache.flink.reuse.catalogue.Effect.WRITES_INPUT;

/**
 * Finds the edges on which a mode's contract demands a copy of the value. {@link Claims} travel
 * down the chain with the values, and the copy is made at the first consumer that would break one.
 * So there is none if the value is only read until it leaves the task, nor if {@link Borrowers}
 * proves that of the functions ahead.
 */
final class ValueCopies {
    private final ChainEffects effects;
    private final ChainModes modes;
    private final Borrowers borrowers;
    private final Map<ChainNode, Claims> forwarded = new HashMap<>();
    private final Map<ChainEdge, String> conflicts = new HashMap<>();
    private final Map<ChainEdge, EdgePlan> plans = new HashMap<>();

    ValueCopies(Chain chain, ChainEffects effects, ChainModes modes) {
        this.effects = effects;
        this.modes = modes;
        this.borrowers = new Borrowers(chain);
        chain.edges().forEach(this::decide);
    }

    /** The plan of an edge that protects a claim, or null if there is none to protect. */
    @Nullable
    EdgePlan planFor(ChainEdge edge) {
        return plans.get(edge);
    }

    /** The claim that the edge's consumer might break, or null. */
    @Nullable
    String conflictOn(ChainEdge edge) {
        return conflicts.get(edge);
    }

    private void decide(ChainEdge edge) {
        if (!modes.trusts(edge.consumer())) {
            plans.put(edge, EdgePlan.of(HandOver.COPY, modes.explain(edge.consumer())));
            return;
        }
        if (RecordTypes.isImmutable(edge.serializer())) {
            return;
        }
        boolean isRowData = RecordTypes.isRowData(edge.serializer());
        Claims claims = claimsOn(edge, isRowData);
        String conflict = conflict(claims, edge.consumer(), isRowData);
        if (conflict != null) {
            conflicts.put(edge, conflict);
            Predicate<Object> guard = isRowData ? null : borrowers.guardIfBorrowed(edge);
            plans.put(
                    edge,
                    guard == null
                            ? EdgePlan.of(HandOver.COPY, conflict)
                            : EdgePlan.guarded(
                                    guard,
                                    edge.consumer().name() + " is proven only to read its input"));
            return;
        }
        OperatorEffects consumer = effects.of(edge.consumer());
        if (consumer.has(FORWARDS_INPUT)) {
            forwarded.merge(edge.consumer(), claims, Claims::and);
        } else if (consumer.has(PASSES_TO_FUNCTION)) {
            // A function that puts a part of RowData into another type must have copied it.
            forwarded.merge(edge.consumer(), isRowData ? claims.onlyShared() : claims, Claims::and);
        }
    }

    private Claims claimsOn(ChainEdge edge, boolean isRowData) {
        ChainNode producer = edge.producer();
        String held = effects.explain(producer, HOLDS_OUTPUT);
        if (held == null && isRowData && effects.of(producer).has(EMITS_FUNCTION_RESULT)) {
            held = producer.name() + " may reuse its RowData";
        }
        String shared = fansOut(edge) ? producer.name() + " has several chained consumers" : null;
        return new Claims(held, effects.explain(producer, REUSES_OUTPUT), shared)
                .and(forwarded.getOrDefault(producer, Claims.NONE));
    }

    /** Network outputs do not count: they are done with a record before any chained edge. */
    private static boolean fansOut(ChainEdge edge) {
        return edge.producer().outputs().stream()
                .anyMatch(
                        other ->
                                other != edge
                                        && Objects.equals(other.outputTag(), edge.outputTag()));
    }

    @Nullable
    private String conflict(Claims claims, ChainNode consumer, boolean isRowData) {
        String keeps = effects.explain(consumer, KEEPS_INPUT, FUNCTION_MAY_KEEP_INPUT);
        String writes = effects.explain(consumer, WRITES_INPUT);
        String byFlink =
                Claims.first(
                        Claims.clash(claims.againstKeeping(), keeps),
                        Claims.clash(claims.againstWriting(), writes));
        // Only isObjectReuseEnabled() tells a connector that RowData is not its own.
        if (byFlink != null || (isRowData && modes.isReuseEnabled())) {
            return byFlink;
        }
        // A function knows that a fanned-out record is read-only, and that under FULL_REUSE no
        // input may be kept. Any other claim would be news to it.
        String unknownToFunctions =
                modes.forbidsKeeping(consumer) ? claims.held : claims.againstKeeping();
        return Claims.clash(unknownToFunctions, effects.explain(consumer, PASSES_TO_FUNCTION));
    }
}
