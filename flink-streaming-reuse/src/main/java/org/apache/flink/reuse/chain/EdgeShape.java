package org.apache.flink.reuse.chain;

import org.apache.flink.reuse.plan.EdgePlan;
import org.apache.flink.reuse.plan.HandOver;

import java.util.Arrays;
import java.util.List;

/** The choices that become constants of one edge's class. It refers to nothing of the user's. */
public final class EdgeShape {
    public final Fusion fusion;
    public final boolean mayCopy;
    public final boolean guarded;
    public final boolean audited;
    public final boolean renewsEnvelope;

    /** Whether a collector keeps one envelope, so that a task that reuses allocates nothing. */
    public final boolean collectorReusesEnvelope;

    EdgeShape(
            EdgePlan plan,
            Fusion fusion,
            boolean audited,
            boolean envelopeIsShared,
            boolean taskReuses) {
        this.fusion = fusion;
        this.guarded = plan.guard() != null;
        this.mayCopy = guarded || plan.handOver() == HandOver.COPY;
        this.audited = audited;
        // A source's envelope lives long, and a store into an old object costs G1 a memory fence.
        // That is more than a new envelope costs, which escape analysis often removes.
        boolean newEnvelopeIsCheaper = fusion == Fusion.MAP && !taskReuses;
        this.renewsEnvelope =
                plan.handOver() != HandOver.SAME_RECORD || envelopeIsShared || newEnvelopeIsCheaper;
        this.collectorReusesEnvelope = taskReuses;
    }

    /** The shape for which the given class of an edge was defined. */
    public static EdgeShape of(Class<?> edgeClass) {
        return ((EdgeClassLoader) edgeClass.getClassLoader()).shape();
    }

    List<Object> asKey() {
        return Arrays.asList(
                fusion, mayCopy, guarded, audited, renewsEnvelope, collectorReusesEnvelope);
    }
}
