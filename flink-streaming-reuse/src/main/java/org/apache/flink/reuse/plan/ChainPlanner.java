package org.apache.flink.reuse.plan;

import org.apache.flink.api.common.ObjectReuseMode;

/**
 * Turns a mode into a plan. The result depends on the chain alone, and nothing is opened or run.
 */
public final class ChainPlanner {
    private ChainPlanner() {}

    public static ChainPlan plan(Chain chain, ObjectReuseMode mode) {
        if (chain.isAudited()) {
            return ChainPlan.uniform(chain, EdgePlan.of(HandOver.COPY, "the audit is on"));
        }
        switch (mode) {
            case AUTO:
                return AutoPlanner.plan(chain);
            case DEFAULT:
            case FULL_REUSE:
                return ContractPlanner.plan(chain, mode);
            case COPY_PER_OPERATOR:
                return ChainPlan.uniform(chain, EdgePlan.of(HandOver.COPY, "the mode is " + mode));
        }
        throw new IllegalArgumentException("Unknown mode " + mode);
    }
}
