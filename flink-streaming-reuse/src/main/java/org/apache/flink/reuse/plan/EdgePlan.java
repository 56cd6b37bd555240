package org.apache.flink.reuse.plan;

import javax.annotation.Nullable;

import java.util.function.Consumer;
import java.util.function.Predicate;

/** The hand-over of one chained edge, and the reason for it in words that a user can act on. */
public final class EdgePlan {
    private final HandOver handOver;
    @Nullable private final Predicate<Object> guard;
    private final String reason;

    private EdgePlan(HandOver handOver, @Nullable Predicate<Object> guard, String reason) {
        this.handOver = handOver;
        this.guard = guard;
        this.reason = reason;
    }

    public static EdgePlan of(HandOver handOver, String reason) {
        return new EdgePlan(handOver, null, reason);
    }

    /** A value that passes the guard is shared, and any other is copied. The guard sees nulls. */
    public static EdgePlan guarded(Predicate<Object> guard, String reason) {
        return new EdgePlan(HandOver.NEW_ENVELOPE, guard, reason);
    }

    /** Every value is copied, after the observer has seen it. */
    public static EdgePlan observedCopy(Consumer<Object> observer, String reason) {
        Predicate<Object> neverShares =
                value -> {
                    observer.accept(value);
                    return false;
                };
        return new EdgePlan(HandOver.COPY, neverShares, reason);
    }

    public HandOver handOver() {
        return handOver;
    }

    @Nullable
    public Predicate<Object> guard() {
        return guard;
    }

    public String reason() {
        return reason;
    }

    @Override
    public String toString() {
        return (handOver == HandOver.COPY ? "copied: " : "not copied: ") + reason;
    }
}
