package org.apache.flink.reuse.analysis;

import javax.annotation.Nullable;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** One path of a {@link Trial}. It is followed from the start, so no state is ever copied. */
final class TrialPath {
    /** Why a path is followed no further. */
    enum End {
        /** What it has done so far is all that is known. */
        STOP,
        /** It fails the job, or stays in a loop that another path leaves. */
        DISCARD,
        FORK_BY_RECORD,
        FORK_BY_CHANCE
    }

    /** Unwinds the methods that are being followed. */
    static final class Ended extends RuntimeException {
        private static final long serialVersionUID = 1L;

        final End end;

        Ended(End end) {
            super(null, null, false, false);
            this.end = end;
        }
    }

    private static final int MAX_CHOICES = 40;

    /** The running methods, innermost first. */
    final Deque<TrialRun> stack = new ArrayDeque<>();

    /** The outermost of users' methods in the latest call, which is over if the stack is empty. */
    @Nullable TrialRun entry;

    private final int choiceCount;
    private final Iterator<Boolean> choices;
    private final AtomicInteger stepsLeft;
    private final Set<TrialValue> tested = new HashSet<>();

    TrialPath(List<Boolean> choices, AtomicInteger stepsLeft) {
        this.choiceCount = choices.size();
        this.choices = choices.iterator();
        this.stepsLeft = stepsLeft;
    }

    void step() {
        if (stepsLeft.decrementAndGet() < 0) {
            throw new Ended(End.STOP);
        }
    }

    boolean isTrue(TrialValue flag) {
        return flag.number != null ? flag.number != 0 : choose(flag);
    }

    /** A second test of a record's value may depend on the first, so it is no free choice. */
    boolean choose(TrialValue condition) {
        Set<TrialValue> sources =
                condition.sources == null ? Collections.emptySet() : condition.sources;
        boolean free = !sources.isEmpty() && Collections.disjoint(sources, tested);
        tested.addAll(sources);
        if (choices.hasNext()) {
            return choices.next();
        }
        throw new Ended(
                choiceCount == MAX_CHOICES
                        ? End.STOP
                        : free ? End.FORK_BY_RECORD : End.FORK_BY_CHANCE);
    }

    /** Handlers are not followed. */
    Ended thrown() {
        return new Ended(stack.stream().anyMatch(TrialRun::isInTry) ? End.STOP : End.DISCARD);
    }

    /** Blames the innermost of users' methods that is not the object's own, such as a setter. */
    Finding finding(TrialValue object, String action) {
        for (TrialRun run : stack) {
            if (run.isUsers() && !run.isMethodOf(object)) {
                return run.finding(action);
            }
        }
        return entry == null ? Finding.of(action) : entry.finding(action);
    }
}
