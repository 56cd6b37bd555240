package org.apache.flink.reuse.plan;

import org.apache.flink.reuse.analysis.Effects;
import org.apache.flink.reuse.analysis.Emission;
import org.apache.flink.reuse.analysis.Shape;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import javax.annotation.Nullable;

import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/** Spares DEFAULT the copy of a record that Flink still holds, if its consumers only read it. */
final class Borrowers {
    private static final Logger LOG = LoggerFactory.getLogger(Borrowers.class);

    private final ChainFacts facts;

    Borrowers(Chain chain) {
        this.facts = new ChainFacts(chain);
    }

    /**
     * A guard for the edge, if neither its consumer nor anyone to whom that passes a part on
     * changes or keeps a record that passes the guard; otherwise null. The edges below need not
     * know.
     */
    @Nullable
    Predicate<Object> guardIfBorrowed(ChainEdge edge) {
        try {
            RecordForm form = facts.form(edge);
            return onlyReads(edge, form.root.positions())
                    ? Guard.of(form, position -> false, new Tripwire(), edge.toString())
                    : null;
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            LOG.warn("Could not analyse {}, so it keeps its copy.", edge, e);
            return null;
        }
    }

    private boolean onlyReads(ChainEdge edge, Set<Shape> lent) {
        Effects effects =
                facts.form(edge).visibleEffect() == null ? facts.effects(edge.consumer()) : null;
        if (effects == null
                || lent.stream().anyMatch(position -> effects.claim(position) != null)) {
            return false;
        }
        for (ChainEdge next : edge.consumer().outputs()) {
            Emission emission = facts.emission(next);
            if (lent.stream().noneMatch(emission::carries)) {
                continue;
            }
            // The next analysis takes each record for a tree, and no guard checks its form.
            Set<Shape> passedOn = new HashSet<>(facts.form(next).root.positions());
            passedOn.removeIf(
                    position ->
                            !emission.part(position).mayRepeat()
                                    && Collections.disjoint(
                                            emission.part(position).origins(), lent));
            if (facts.needsGuard(next) || !onlyReads(next, passedOn)) {
                return false;
            }
        }
        return true;
    }
}
