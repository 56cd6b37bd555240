package org.apache.flink.reuse.plan;

import org.apache.flink.api.common.ObjectReuseMode;

import java.util.HashMap;
import java.util.Map;

/** The mode of each operator's input: the job's, or that of an override. */
public final class ChainModes {
    private final ObjectReuseMode jobMode;
    private final Map<ChainNode, ObjectReuseMode> overridden = new HashMap<>();

    public ChainModes(Chain chain, ObjectReuseMode jobMode) {
        this.jobMode = jobMode;
        Overrides overrides = new Overrides(chain.executionConfig());
        for (ChainNode node : chain.nodes()) {
            ObjectReuseMode mode = overrides.modeOf(node);
            if (mode != null && mode != jobMode) {
                overridden.put(node, mode);
            }
        }
    }

    /** One mode for every operator, whatever the overrides. */
    ChainModes(ObjectReuseMode mode) {
        this.jobMode = mode;
    }

    public ObjectReuseMode of(ChainNode node) {
        return overridden.getOrDefault(node, jobMode);
    }

    boolean hasOverrides() {
        return !overridden.isEmpty();
    }

    /** Whether the operator's function is taken to keep a contract. */
    boolean trusts(ChainNode node) {
        return hasContract(of(node));
    }

    boolean forcesCopy(ChainNode node) {
        return of(node) == ObjectReuseMode.COPY_PER_OPERATOR;
    }

    /** Whether its function keeps no input. A sink's connector asks the job's flag instead. */
    boolean forbidsKeeping(ChainNode node) {
        return of(node) == ObjectReuseMode.FULL_REUSE
                && (isReuseEnabled()
                        || !node.outputs().isEmpty()
                        || !node.networkOutputs().isEmpty());
    }

    /** What {@code isObjectReuseEnabled()} tells all operators, whatever their overrides. */
    boolean isReuseEnabled() {
        return hasContract(jobMode);
    }

    /** Says where the mode of the operator's input comes from. */
    String explain(ChainNode node) {
        return overridden.containsKey(node)
                ? "an override sets the input of " + node.name() + " to " + of(node)
                : "the mode is " + jobMode;
    }

    private static boolean hasContract(ObjectReuseMode mode) {
        return mode == ObjectReuseMode.DEFAULT || mode == ObjectReuseMode.FULL_REUSE;
    }
}
