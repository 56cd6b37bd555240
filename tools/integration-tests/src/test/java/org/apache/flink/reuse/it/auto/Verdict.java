package org.apache.flink.reuse.it.auto;

import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.reuse.plan.Chain;
import org.apache.flink.reuse.plan.ChainEdge;
import org.apache.flink.reuse.plan.ChainPlan;
import org.apache.flink.reuse.plan.ChainPlanner;
import org.apache.flink.reuse.plan.EdgePlan;
import org.apache.flink.reuse.plan.HandOver;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.JobVertex;
import org.apache.flink.runtime.state.hashmap.HashMapStateBackend;
import org.apache.flink.streaming.api.graph.StreamConfig;

import java.util.ArrayList;
import java.util.List;

/** What AUTO decides for one chained edge whose records are mutable. */
public record Verdict(Pipeline pipeline, String edge, EdgePlan plan) {
    /** Plans the pipeline without running it. */
    public static List<Verdict> on(Pipeline pipeline) throws Exception {
        List<Verdict> verdicts = new ArrayList<>();
        for (Chain chain : chainsOf(Cluster.jobGraph(List.of(pipeline), "AUTO"))) {
            ChainPlan plan = ChainPlanner.plan(chain, ObjectReuseMode.AUTO);
            for (ChainEdge edge : chain.edges()) {
                if (!edge.serializer().isImmutableType()) {
                    verdicts.add(new Verdict(pipeline, edge.toString(), plan.edge(edge)));
                }
            }
        }
        return verdicts;
    }

    /** The chains of a job, as its tasks would read them. */
    public static List<Chain> chainsOf(JobGraph graph) throws Exception {
        ClassLoader loader = Verdict.class.getClassLoader();
        List<Chain> chains = new ArrayList<>();
        for (JobVertex vertex : graph.getVerticesSortedTopologicallyFromSources()) {
            StreamConfig head = new StreamConfig(vertex.getConfiguration());
            chains.add(
                    new Chain(
                            head,
                            head.getStreamOperatorFactory(loader),
                            head.getTransitiveChainedTaskConfigsWithSelf(loader),
                            loader,
                            graph.getSerializedExecutionConfig().deserializeValue(loader),
                            new HashMapStateBackend()));
        }
        return chains;
    }

    public boolean copies() {
        return plan.handOver() == HandOver.COPY;
    }

    @Override
    public String toString() {
        return pipeline + ": " + edge + ": " + plan;
    }
}
