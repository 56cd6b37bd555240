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
        ChainModes modes = new ChainModes(chain, mode);
        if (modes.isReuseEnabled()) {
            return ContractPlanner.plan(chain, modes);
        } else if (mode == ObjectReuseMode.AUTO || modes.hasOverrides()) {
            return AutoPlanner.plan(chain, modes);
        }
        return ChainPlan.uniform(chain, EdgePlan.of(HandOver.COPY, modes.explain(chain.head())));
    }
}
