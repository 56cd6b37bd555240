package org.apache.flink.reuse.chain;

import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.reuse.plan.Breaches;
import org.apache.flink.reuse.plan.Chain;
import org.apache.flink.reuse.plan.ChainEdge;
import org.apache.flink.reuse.plan.ChainPlan;
import org.apache.flink.reuse.plan.HandOver;
import org.apache.flink.runtime.execution.Environment;

import org.apache.flink.shaded.guava31.com.google.common.cache.CacheBuilder;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Logs each task's mode, and once per job vertex any breach and the verdict on each edge. */
public final class PlanLog {
    private static final Logger LOG = LoggerFactory.getLogger(PlanLog.class);

    /** Bounded, since a session cluster outlives any number of jobs. */
    private static final Set<List<Object>> LOGGED_VERTICES =
            Collections.newSetFromMap(
                    CacheBuilder.newBuilder()
                            .maximumSize(4096)
                            .<List<Object>, Boolean>build()
                            .asMap());

    private PlanLog() {}

    public static void log(Environment task, ObjectReuseMode mode, Chain chain, ChainPlan plan) {
        boolean isFirst =
                LOGGED_VERTICES.add(Arrays.asList(task.getJobID(), task.getJobVertexId()));
        if (isFirst && LOG.isWarnEnabled()) {
            for (String breach : Breaches.in(chain, mode, plan).all()) {
                LOG.warn(
                        "Results may be wrong, since the job breaks the contract of object reuse: {}."
                                + " Copy the record there, or use mode AUTO.",
                        breach);
            }
        }
        if (!LOG.isInfoEnabled()) {
            return;
        }
        StringBuilder inputs = new StringBuilder();
        plan.inputs()
                .forEach((index, input) -> inputs.append("; input " + (index + 1) + " " + input));
        LOG.info(
                "{} runs in object reuse mode {}: {} of {} chained edges copy{}",
                task.getTaskInfo().getTaskNameWithSubtasks(),
                mode,
                chain.edges().stream()
                        .filter(e -> plan.edge(e).handOver() == HandOver.COPY)
                        .count(),
                chain.edges().size(),
                inputs);
        if (mode != ObjectReuseMode.COPY_PER_OPERATOR && isFirst) {
            for (ChainEdge edge : chain.edges()) {
                LOG.info("{} is {}", edge, plan.edge(edge));
            }
        }
    }
}
