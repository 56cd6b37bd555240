package org.apache.flink.reuse.explain;

import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.reuse.catalogue.RecordTypes;
import org.apache.flink.reuse.plan.Breaches;
import org.apache.flink.reuse.plan.Chain;
import org.apache.flink.reuse.plan.ChainEdge;
import org.apache.flink.reuse.plan.ChainModes;
import org.apache.flink.reuse.plan.ChainNode;
import org.apache.flink.reuse.plan.ChainPlan;
import org.apache.flink.reuse.plan.ChainPlanner;
import org.apache.flink.reuse.plan.Doubts;
import org.apache.flink.reuse.plan.EdgePlan;
import org.apache.flink.reuse.plan.HandOver;
import org.apache.flink.reuse.plan.InputPlan;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.JobVertex;
import org.apache.flink.runtime.state.StateBackendLoader;
import org.apache.flink.streaming.api.graph.StreamConfig;
import org.apache.flink.streaming.api.graph.StreamEdge;
import org.apache.flink.util.DynamicCodeLoadingException;

import org.slf4j.helpers.NOPLogger;

import java.io.IOException;

/** Explains the tasks of a DataStream or SQL job, with the planner that the tasks call. */
final class StreamTasks {
    private final JobGraph graph;
    private final Configuration cluster;
    private final ExecutionConfig config;
    private final ClassLoader loader;

    StreamTasks(JobGraph graph, Configuration cluster, ExecutionConfig config, ClassLoader loader) {
        this.graph = graph;
        this.cluster = cluster;
        this.config = config;
        this.loader = loader;
    }

    Explanation.Chain explain(JobVertex vertex) throws IOException, DynamicCodeLoadingException {
        StreamConfig head = new StreamConfig(vertex.getConfiguration());
        Chain chain =
                new Chain(
                        head,
                        head.getStreamOperatorFactory(loader),
                        head.getTransitiveChainedTaskConfigsWithSelf(loader),
                        loader,
                        config,
                        StateBackendLoader.fromApplicationOrConfigOrDefault(
                                head.getStateBackend(loader),
                                graph.getJobConfiguration(),
                                cluster,
                                loader,
                                NOPLogger.NOP_LOGGER));
        return new Task(chain, config.getObjectReuseMode()).explain();
    }

    private static final class Task {
        private final Chain chain;
        private final ChainModes modes;
        private final ChainPlan plan;
        private final Breaches breaches;
        private final Breaches breachesWithoutCopies;
        private final Doubts doubts;

        Task(Chain chain, ObjectReuseMode mode) {
            this.chain = chain;
            this.modes = new ChainModes(chain, mode);
            this.plan = ChainPlanner.plan(chain, mode);
            this.breaches = Breaches.in(chain, mode, plan);
            this.breachesWithoutCopies =
                    mode == ObjectReuseMode.AUTO
                            ? Breaches.in(
                                    chain,
                                    ObjectReuseMode.DEFAULT,
                                    ChainPlanner.plan(chain, ObjectReuseMode.DEFAULT))
                            : breaches;
            this.doubts = new Doubts(chain, mode, plan);
        }

        Explanation.Chain explain() {
            Explanation.Chain task = new Explanation.Chain();
            for (ChainNode node : chain.nodes()) {
                task.operators.add(new Explanation.Operator(idOf(node), node.name()));
            }
            for (StreamEdge edge :
                    chain.head().config().getInPhysicalEdges(chain.userClassLoader())) {
                task.edges.add(networkEdge(edge));
            }
            chain.edges().forEach(edge -> task.edges.add(chainedEdge(edge)));
            return task;
        }

        private Explanation.Edge chainedEdge(ChainEdge chained) {
            EdgePlan decision = plan.edge(chained);
            Explanation.Edge edge =
                    Serializers.edge(
                            idOf(chained.producer()),
                            idOf(chained.consumer()),
                            chained.serializer());
            edge.chained = true;
            edge.sideOutput = chained.outputTag() == null ? null : chained.outputTag().getId();
            edge.handOver = decision.handOver().name();
            edge.guarded = decision.guard() != null && decision.handOver() != HandOver.COPY;
            edge.reason = decision.reason();
            edge.neededBecause = edge.copies() ? breachesWithoutCopies.on(chained) : null;
            edge.breach = breaches.on(chained);
            edge.cannotTell = edge.breach == null ? doubts.on(chained) : null;
            return edge;
        }

        private Explanation.Edge networkEdge(StreamEdge network) {
            // Only an operator with several inputs numbers them, from 1.
            int index = Math.max(0, network.getTypeNumber() - 1);
            TypeSerializer<?> serializer =
                    ((StreamConfig.NetworkInputConfig) chain.head().inputConfigs().get(index))
                            .getTypeSerializer();
            Explanation.Edge edge =
                    Serializers.edge(network.getSourceId(), idOf(chain.head()), serializer);
            edge.sideOutput =
                    network.getOutputTag() == null ? null : network.getOutputTag().getId();
            edge.partitioning = network.getPartitioner().toString();
            InputPlan input = plan.inputs().get(index);
            boolean reuses = input != null && input.reuses();
            edge.handOver = reuses ? "READ_REUSING" : "READ_FRESH";
            if (input != null && modes.of(chain.head()) == ObjectReuseMode.FULL_REUSE) {
                edge.reason = input.reason();
                edge.cannotReuse = !reuses;
            }
            if (reuses
                    && !RecordTypes.isImmutable(serializer)
                    && !Breaches.overwritesRecords(chain, plan, index)) {
                edge.reason = edge.serializer + " makes new objects for each record";
                edge.cannotReuse = true;
            }
            edge.breach = breaches.onInput(index);
            edge.cannotTell = edge.breach == null ? doubts.onInput(index) : null;
            return edge;
        }

        private static int idOf(ChainNode node) {
            return node.config().getVertexID();
        }
    }
}
