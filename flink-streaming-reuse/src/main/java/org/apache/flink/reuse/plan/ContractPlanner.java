package org.apache.flink.reuse.plan;

import org.apache.flink.api.common.ObjectReuseMode;

/** Plans DEFAULT and FULL_REUSE, in which functions keep the mode's contract. */
final class ContractPlanner {
    private ContractPlanner() {}

    static ChainPlan plan(Chain chain, ObjectReuseMode mode) {
        return ChainPlan.uniform(chain, EdgePlan.of(HandOver.NEW_ENVELOPE, "the mode is " + mode));
    }
}
