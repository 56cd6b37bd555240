package org.apache.flink.reuse.plan;

import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.reuse.config.AuditOption;
import org.apache.flink.runtime.state.StateBackend;
import org.apache.flink.streaming.api.graph.StreamConfig;
import org.apache.flink.streaming.api.graph.StreamEdge;
import org.apache.flink.streaming.api.operators.StreamOperatorFactory;

import javax.annotation.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * The operators of one task and the edges between them, read from its configuration. This is all
 * that a plan depends on. Reading it deserializes each operator factory, which runs users' {@code
 * readObject}, so the task then builds its operators from these same factories.
 */
public final class Chain {
    private final ClassLoader userClassLoader;
    private final ExecutionConfig executionConfig;
    @Nullable private final StateBackend stateBackend;
    private final boolean audited;
    private final ChainNode head;
    private final List<ChainNode> nodes = new ArrayList<>();
    private final List<ChainEdge> edges = new ArrayList<>();

    /** Reads the chain. {@code configs} holds every operator's configuration by vertex id. */
    public Chain(
            StreamConfig headConfig,
            @Nullable StreamOperatorFactory<?> headFactory,
            Map<Integer, StreamConfig> configs,
            ClassLoader userClassLoader,
            ExecutionConfig executionConfig,
            @Nullable StateBackend stateBackend) {
        this.userClassLoader = userClassLoader;
        this.executionConfig = executionConfig;
        this.stateBackend = stateBackend;
        this.audited = AuditOption.isOn(executionConfig.toConfiguration());
        this.head = new ChainNode(headConfig, headFactory, userClassLoader);
        readChainedSources(configs);
        readFrom(head, configs);
    }

    private void readChainedSources(Map<Integer, StreamConfig> configs) {
        List<StreamConfig.InputConfig> inputs = head.inputConfigs();
        for (int index = 0; index < inputs.size(); index++) {
            if (inputs.get(index) instanceof StreamConfig.SourceInputConfig) {
                StreamEdge edge =
                        ((StreamConfig.SourceInputConfig) inputs.get(index)).getInputEdge();
                ChainNode source = readNode(configs.get(edge.getSourceId()));
                nodes.add(source);
                edges.add(ChainEdge.fromChainedSource(source, head, index, edge.getOutputTag()));
            }
        }
    }

    private void readFrom(ChainNode node, Map<Integer, StreamConfig> configs) {
        nodes.add(node);
        for (StreamEdge edge : node.config().getChainedOutputs(userClassLoader)) {
            ChainNode consumer = readNode(configs.get(edge.getTargetId()));
            edges.add(ChainEdge.between(node, consumer, edge.getOutputTag()));
            readFrom(consumer, configs);
        }
    }

    private ChainNode readNode(StreamConfig config) {
        return new ChainNode(
                config, config.getStreamOperatorFactory(userClassLoader), userClassLoader);
    }

    /** The task's main operator: its source, or the reader of its network inputs. */
    public ChainNode head() {
        return head;
    }

    /** Every operator, each producer before its consumers. */
    public List<ChainNode> nodes() {
        return Collections.unmodifiableList(nodes);
    }

    /** Every chained edge, each edge into an operator before the edges out of it. */
    public List<ChainEdge> edges() {
        return Collections.unmodifiableList(edges);
    }

    public ClassLoader userClassLoader() {
        return userClassLoader;
    }

    public ExecutionConfig executionConfig() {
        return executionConfig;
    }

    /** Whether the job keeps its copies and watches them, whatever its mode. */
    public boolean isAudited() {
        return audited;
    }

    /** The task's backend, or null where the cluster's choice is not known. */
    @Nullable
    public StateBackend stateBackend() {
        return stateBackend;
    }
}
