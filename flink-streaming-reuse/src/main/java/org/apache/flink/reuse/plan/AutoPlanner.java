package org.apache.flink.reuse.plan;

/** Plans AUTO: an edge keeps its copy unless it is proven that no one can see it. */
final class AutoPlanner {
    private AutoPlanner() {}

    static ChainPlan plan(Chain chain) {
        return ChainPlan.uniform(chain, EdgePlan.of(HandOver.COPY, "nothing is proven"));
    }
}
