package org.apache.flink.reuse.plan;

import org.apache.flink.streaming.api.graph.NonChainedOutput;
import org.apache.flink.streaming.api.graph.StreamConfig;
import org.apache.flink.streaming.api.operators.StreamOperatorFactory;

import javax.annotation.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** One operator of a {@link Chain}. */
public final class ChainNode {
    private final StreamConfig config;
    @Nullable private final StreamOperatorFactory<?> factory;
    private final ClassLoader userClassLoader;
    private final List<ChainEdge> inputs = new ArrayList<>();
    private final List<ChainEdge> outputs = new ArrayList<>();

    @Nullable private List<StreamConfig.InputConfig> inputConfigs;
    @Nullable private List<NonChainedOutput> networkOutputs;

    ChainNode(
            StreamConfig config,
            @Nullable StreamOperatorFactory<?> factory,
            ClassLoader userClassLoader) {
        this.config = config;
        this.factory = factory;
        this.userClassLoader = userClassLoader;
    }

    public String name() {
        return String.valueOf(config.getOperatorName());
    }

    public StreamConfig config() {
        return config;
    }

    /** The entries of its configuration, without the others' that the head's holds. */
    Map<Object, Object> ownEntries() {
        Properties entries = new Properties();
        config.getConfiguration().addAllToProperties(entries);
        entries.remove("chainedTaskConfig_");
        return new TreeMap<>(entries);
    }

    /** The factory whose operator will run. Null for the head and tail of an iteration. */
    @Nullable
    public StreamOperatorFactory<?> factory() {
        return factory;
    }

    public ClassLoader userClassLoader() {
        return userClassLoader;
    }

    /** The chained edges into this operator. The head has only those of chained sources. */
    public List<ChainEdge> inputs() {
        return Collections.unmodifiableList(inputs);
    }

    /** The chained edges out of this operator, in the order in which a record reaches them. */
    public List<ChainEdge> outputs() {
        return Collections.unmodifiableList(outputs);
    }

    /** The operator's inputs by index, with their serializers. */
    public List<StreamConfig.InputConfig> inputConfigs() {
        if (inputConfigs == null) {
            inputConfigs =
                    Collections.unmodifiableList(Arrays.asList(config.getInputs(userClassLoader)));
        }
        return inputConfigs;
    }

    /** The outputs to other tasks. A record reaches them before any chained edge. */
    public List<NonChainedOutput> networkOutputs() {
        if (networkOutputs == null) {
            networkOutputs =
                    Collections.unmodifiableList(
                            config.getOperatorNonChainedOutputs(userClassLoader));
        }
        return networkOutputs;
    }

    void connect(ChainEdge edge) {
        outputs.add(edge);
        edge.consumer().inputs.add(edge);
    }

    @Override
    public String toString() {
        return name();
    }
}
