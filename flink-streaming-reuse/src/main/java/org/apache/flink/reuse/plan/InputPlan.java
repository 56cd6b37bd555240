package org.apache.flink.reuse.plan;

/** Whether one network input reads into reused values and envelopes, and why. */
public final class InputPlan {
    private final boolean reuses;
    private final String reason;

    private InputPlan(boolean reuses, String reason) {
        this.reuses = reuses;
        this.reason = reason;
    }

    public static InputPlan reuse(String reason) {
        return new InputPlan(true, reason);
    }

    public static InputPlan fresh(String reason) {
        return new InputPlan(false, reason);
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
