package org.apache.flink.reuse.it.contract;

import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.contrib.streaming.state.EmbeddedRocksDBStateBackend;
import org.apache.flink.reuse.catalogue.OperatorCatalogue;
import org.apache.flink.reuse.catalogue.OperatorSite;
import org.apache.flink.reuse.plan.Chain;
import org.apache.flink.reuse.plan.ChainEdge;
import org.apache.flink.reuse.plan.ChainNode;
import org.apache.flink.reuse.plan.ChainPlan;
import org.apache.flink.reuse.plan.ChainPlanner;
import org.apache.flink.reuse.plan.HandOver;
import org.apache.flink.runtime.jobgraph.JobVertex;
import org.apache.flink.streaming.api.graph.StreamConfig;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The chains of a job and their plans, found without running it. */
final class Chains {
    private static final ClassLoader LOADER = Chains.class.getClassLoader();

    private final List<Chain> chains = new ArrayList<>();
    private final ObjectReuseMode mode;

    Chains(Job job, ObjectReuseMode mode) {
        this.mode = mode;
        for (JobVertex vertex :
                job.graph(mode).getJobGraph().getVerticesSortedTopologicallyFromSources()) {
            StreamConfig head = new StreamConfig(vertex.getConfiguration());
            chains.add(
                    new Chain(
                            head,
                            head.getStreamOperatorFactory(LOADER),
                            head.getTransitiveChainedTaskConfigsWithSelf(LOADER),
                            LOADER,
                            job.env.getConfig(),
                            job.setup == Setup.STREAMING_ROCKSDB
                                    ? new EmbeddedRocksDBStateBackend()
                                    : null));
        }
    }

    /** The catalogue's names of all operators. */
    Set<String> operators() {
        Set<String> operators = new HashSet<>();
        for (Chain chain : chains) {
            for (ChainNode node : chain.nodes()) {
                var site =
                        new OperatorSite(
                                node.factory(), node.config(), List.of(), LOADER, null, true);
                operators.add(OperatorCatalogue.effectsOf(site).operator());
            }
        }
        return operators;
    }

    /** The reasons of all edges with this hand-over. */
    List<String> reasonsFor(HandOver handOver) {
        List<String> reasons = new ArrayList<>();
        for (Chain chain : chains) {
            ChainPlan plan = ChainPlanner.plan(chain, mode);
            for (ChainEdge edge : chain.edges()) {
                if (plan.edge(edge).handOver() == handOver) {
                    reasons.add(plan.edge(edge).reason());
                }
            }
        }
        return reasons;
    }

    /** The verdicts on all network inputs. */
    List<String> inputs() {
        return chains.stream()
                .flatMap(chain -> ChainPlanner.plan(chain, mode).inputs().values().stream())
                .map(Object::toString)
                .toList();
    }
}
