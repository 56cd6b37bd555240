package org.apache.flink.reuse.explain;

import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.api.common.functions.Function;
import org.apache.flink.api.common.operators.util.UserCodeWrapper;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.reuse.catalogue.RecordTypes;
import org.apache.flink.reuse.dataset.ChainEdges;
import org.apache.flink.reuse.dataset.DriverReuse;
import org.apache.flink.runtime.iterative.task.IterationHeadTask;
import org.apache.flink.runtime.iterative.task.IterationSynchronizationSinkTask;
import org.apache.flink.runtime.jobgraph.IntermediateDataSet;
import org.apache.flink.runtime.jobgraph.JobEdge;
import org.apache.flink.runtime.jobgraph.JobVertex;
import org.apache.flink.runtime.operators.util.TaskConfig;

import org.apache.commons.lang3.StringUtils;

import javax.annotation.Nullable;

import java.util.HashMap;
import java.util.Map;

/** Explains the tasks of a DataSet job, producers first. Their chains never branch. */
final class DataSetTasks {
    private static final String NOT_ANALYSED = "the functions of a DataSet job are not analysed";

    private final ObjectReuseMode mode;
    private final ClassLoader loader;
    private final Map<JobVertex, Integer> lastOperators = new HashMap<>();
    private int operators;

    DataSetTasks(ObjectReuseMode mode, ClassLoader loader) {
        this.mode = mode;
        this.loader = loader;
    }

    Explanation.Chain explain(JobVertex vertex) {
        Explanation.Chain task = new Explanation.Chain();
        TaskConfig head = new TaskConfig(vertex.getConfiguration());
        task.operators.add(new Explanation.Operator(++operators, headName(vertex, head)));
        for (JobEdge input : vertex.getInputs()) {
            // The task that synchronises an iteration gets no records.
            if (!vertex.getInvokableClassName()
                    .equals(IterationSynchronizationSinkTask.class.getName())) {
                task.edges.add(networkEdge(input, serializerOf(input.getSource()), head));
            }
        }
        TaskConfig producer = head;
        for (int i = 0; i < head.getNumberOfChainedStubs(); i++) {
            TaskConfig consumer = head.getChainedStubConfig(i);
            task.operators.add(new Explanation.Operator(++operators, head.getChainedTaskName(i)));
            task.edges.add(chainedEdge(producer, consumer));
            producer = consumer;
        }
        lastOperators.put(vertex, operators);
        return task;
    }

    /** A chain is named "CHAIN head -> second -> third". */
    private static String headName(JobVertex vertex, TaskConfig head) {
        StringBuilder rest = new StringBuilder();
        for (int i = 0; i < head.getNumberOfChainedStubs(); i++) {
            rest.append(" -> ").append(head.getChainedTaskName(i));
        }
        return rest.length() == 0
                ? vertex.getName()
                : StringUtils.removeEnd(
                        StringUtils.removeStart(vertex.getName(), "CHAIN "), rest.toString());
    }

    private TypeSerializer<?> serializerOf(IntermediateDataSet output) {
        JobVertex producer = output.getProducer();
        TaskConfig config = new TaskConfig(producer.getConfiguration());
        // After the outputs into the loop, the head of an iteration has those for its result.
        if (producer.getInvokableClassName().equals(IterationHeadTask.class.getName())
                && producer.getProducedDataSets().indexOf(output) >= config.getNumOutputs()) {
            return config.getIterationHeadFinalOutputConfig()
                    .getOutputSerializer(loader)
                    .getSerializer();
        }
        int chained = config.getNumberOfChainedStubs();
        return (chained == 0 ? config : config.getChainedStubConfig(chained - 1))
                .getOutputSerializer(loader)
                .getSerializer();
    }

    private Explanation.Edge networkEdge(
            JobEdge input, TypeSerializer<?> serializer, TaskConfig consumer) {
        Explanation.Edge edge =
                Serializers.edge(
                        lastOperators.get(input.getSource().getProducer()), operators, serializer);
        edge.partitioning = input.getShipStrategyName();
        edge.handOver = "READ_FRESH";
        if (mode == ObjectReuseMode.FULL_REUSE) {
            edge.reason = DriverReuse.obstacle(functionOf(consumer), consumer, loader);
            if (edge.reason == null && edge.serializer.equals("KryoSerializer")) {
                edge.reason = "KryoSerializer makes new objects for each record";
            }
            edge.cannotReuse = edge.reason != null;
            if (!edge.cannotReuse) {
                edge.handOver = "READ_REUSING";
                edge.cannotTell = RecordTypes.isImmutable(serializer) ? null : NOT_ANALYSED;
            }
        }
        return edge;
    }

    private Explanation.Edge chainedEdge(TaskConfig producer, TaskConfig consumer) {
        TypeSerializer<?> serializer = consumer.getInputSerializer(0, loader).getSerializer();
        Explanation.Edge edge = Serializers.edge(operators - 1, operators, serializer);
        edge.chained = true;
        edge.handOver = "COPY";
        edge.reason = "the mode is " + mode;
        if (mode == ObjectReuseMode.COPY_PER_OPERATOR) {
            return edge;
        }
        if (ChainEdges.emitsObjectTwice(functionOf(producer))) {
            edge.reason = "a function of Flink's emits one object twice";
        } else {
            edge.handOver = "SAME_RECORD";
            edge.cannotTell = RecordTypes.isImmutable(serializer) ? null : NOT_ANALYSED;
        }
        return edge;
    }

    /** Null for a format, and for a task that has no function object. */
    @Nullable
    private Function functionOf(TaskConfig config) {
        UserCodeWrapper<?> wrapper =
                config.getConfiguration().containsKey("udf") ? config.getStubWrapper(loader) : null;
        Object stub = wrapper != null && wrapper.hasObject() ? wrapper.getUserCodeObject() : null;
        return stub instanceof Function ? (Function) stub : null;
    }
}
