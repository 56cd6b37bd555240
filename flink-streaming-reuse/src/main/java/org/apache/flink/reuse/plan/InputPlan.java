package org.apache.flink.reuse.plan;

import javax.annotation.Nullable;

import java.util.function.Consumer;

/** Whether one network input reads into reused values and envelopes, and why. */
public final class InputPlan {
    private final boolean reuses;
    @Nullable private final Consumer<Object> observer;
    private final String reason;

    private InputPlan(boolean reuses, @Nullable Consumer<Object> observer, String reason) {
        this.observer = observer;
        this.reuses = reuses;
        this.reason = reason;
    }

    public static InputPlan reuse(String reason) {
        return new InputPlan(true, null, reason);
    }

    public static InputPlan fresh(String reason) {
        return new InputPlan(false, null, reason);
    }

    /** Each value is shown to the observer just before the operator gets it. */
    InputPlan observedBy(Consumer<Object> newObserver) {
        return new InputPlan(reuses, newObserver, reason);
    }

    @Nullable
    public Consumer<Object> observer() {
        return observer;
    }

    public boolean reuses() {
        return reuses;
    }

    public String reason() {
        return reason;
    }

    @Override
    public String toString() {
        return (reuses ? "reuses objects: " : "reads fresh objects: ") + reason;
    }
}
