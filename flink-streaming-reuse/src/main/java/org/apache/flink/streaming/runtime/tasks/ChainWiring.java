package org.apache.flink.streaming.runtime.tasks;

import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.groups.OperatorMetricGroup;
import org.apache.flink.reuse.chain.EdgeEnds;
import org.apache.flink.reuse.chain.EdgeOutputs;
import org.apache.flink.reuse.chain.InputMetrics;
import org.apache.flink.reuse.chain.PlanLog;
import org.apache.flink.reuse.plan.Chain;
import org.apache.flink.reuse.plan.ChainEdge;
import org.apache.flink.reuse.plan.ChainNode;
import org.apache.flink.reuse.plan.ChainPlan;
import org.apache.flink.reuse.plan.ChainPlanner;
import org.apache.flink.streaming.api.graph.StreamConfig;
import org.apache.flink.streaming.api.operators.Input;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.api.operators.StreamOperatorFactory;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

import javax.annotation.Nullable;

import java.io.Closeable;
import java.util.IdentityHashMap;
import java.util.Map;

/** Plans one task's chain, and answers {@link OperatorChain} as it wires the operators. */
final class ChainWiring implements Closeable {
    private final IdentityHashMap<StreamConfig, ChainNode> nodes = new IdentityHashMap<>();
    private final ChainPlan plan;
    private final EdgeOutputs outputs;

    ChainWiring(
            StreamTask<?, ?> task,
            @Nullable StreamOperatorFactory<?> headFactory,
            Map<Integer, StreamConfig> configs) {
        Chain chain =
                new Chain(
                        task.getConfiguration(),
                        headFactory,
                        configs,
                        task.getUserCodeClassLoader(),
                        task.getExecutionConfig(),
                        task.stateBackend);
        chain.nodes().forEach(node -> nodes.put(node.config(), node));
        ObjectReuseMode mode = task.getExecutionConfig().getObjectReuseMode();
        this.plan = ChainPlanner.plan(chain, mode);
        this.outputs = new EdgeOutputs(task.getEnvironment().getJobID(), chain, plan);
        PlanLog.log(task.getEnvironment(), mode, chain, plan);
        InputMetrics.registerNetworkInputs(
                task.getEnvironment().getMetricGroup(), chain.head(), plan);
    }

    @SuppressWarnings("unchecked") // As unchecked as reading the factory from the configuration.
    <OUT> StreamOperatorFactory<OUT> factoryOf(StreamConfig operatorConfig) {
        return (StreamOperatorFactory<OUT>) nodes.get(operatorConfig).factory();
    }

    <IN, OUT> WatermarkGaugeExposingOutput<StreamRecord<IN>> outputInto(
            StreamConfig operatorConfig,
            OneInputStreamOperator<IN, OUT> operator,
            Output<StreamRecord<OUT>> operatorOutput,
            @Nullable Counter producerRecordsOut) {
        ChainEdge edge = nodes.get(operatorConfig).inputs().get(0);
        return outputs.create(
                edge,
                new EdgeEnds<>(
                        producerRecordsOut, operator, operator.getMetricGroup(), operatorOutput));
    }

    <T> WatermarkGaugeExposingOutput<StreamRecord<T>> outputOfChainedSource(
            StreamConfig sourceConfig,
            Input<T> headInput,
            @Nullable Counter sourceRecordsOut,
            OperatorMetricGroup headMetrics) {
        ChainEdge edge = nodes.get(sourceConfig).outputs().get(0);
        return outputs.create(edge, new EdgeEnds<>(sourceRecordsOut, headInput, headMetrics, null));
    }

    ChainPlan plan() {
        return plan;
    }

    @Override
    public void close() {
        outputs.close();
    }
}
