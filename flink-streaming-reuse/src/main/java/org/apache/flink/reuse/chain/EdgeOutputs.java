package org.apache.flink.reuse.chain;

import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.reuse.plan.ChainEdge;
import org.apache.flink.reuse.plan.ChainPlan;
import org.apache.flink.reuse.plan.EdgePlan;
import org.apache.flink.reuse.plan.HandOver;
import org.apache.flink.reuse.plan.InputPlan;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.tasks.EdgeOutput;
import org.apache.flink.streaming.runtime.tasks.WatermarkGaugeExposingOutput;
import org.apache.flink.util.FlinkRuntimeException;
import org.apache.flink.util.OutputTag;

import org.apache.flink.shaded.guava31.com.google.common.cache.Cache;
import org.apache.flink.shaded.guava31.com.google.common.cache.CacheBuilder;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Builds the Output that carries out the plan of each edge of one task. */
public final class EdgeOutputs {
    /** The subtasks of a vertex share an edge's class, so that the JIT compiles it once. */
    private static final Cache<List<Object>, Class<?>> EDGE_CLASSES =
            CacheBuilder.newBuilder().weakValues().build();

    private final JobID job;
    private final ChainPlan plan;
    private final boolean taskReuses;

    public EdgeOutputs(JobID job, ChainPlan plan) {
        this.job = job;
        this.plan = plan;
        this.taskReuses = plan.inputs().values().stream().anyMatch(InputPlan::reuses);
    }

    @SuppressWarnings("unchecked") // The job graph pairs each edge with its own type's serializer.
    public <T> WatermarkGaugeExposingOutput<StreamRecord<T>> create(
            ChainEdge edge, EdgeEnds<T> ends) {
        CopyMeter meter = InputMetrics.register(ends.consumerMetrics, edge, plan.edge(edge));
        if (edge.outputTag() != null) {
            return EdgeOutput.forSideOutput(
                    ends, (OutputTag<T>) edge.outputTag(), (UnaryOperator<T>) copier(edge, meter));
        }
        return (EdgeOutput<T>) fusedEdge(edge, ends, meter);
    }

    private UnaryOperator<Object> copier(ChainEdge edge, CopyMeter meter) {
        EdgePlan edgePlan = plan.edge(edge);
        if (!mayCopy(edgePlan)) {
            return UnaryOperator.identity();
        }
        TypeSerializer<Object> serializer = edge.serializer();
        Predicate<Object> guard = edgePlan.guard();
        return value -> {
            if (guard != null && guard.test(value)) {
                return value;
            }
            long started = meter.start();
            Object copy = serializer.copy(value);
            meter.stop(started);
            return copy;
        };
    }

    private Object fusedEdge(ChainEdge edge, EdgeEnds<?> ends, CopyMeter meter) {
        EdgePlan edgePlan = plan.edge(edge);
        Fusion fusion = ends.consumerOutput == null ? Fusion.NONE : Fusion.of(ends.consumer);
        EdgeShape shape = new EdgeShape(edgePlan, fusion, hasLaterBranch(edge), taskReuses);
        List<Object> key =
                Arrays.asList(
                        job,
                        edge.consumer().config().getVertexID(),
                        edge.inputIndex(),
                        shape.asKey());
        try {
            return EDGE_CLASSES
                    .get(key, () -> new EdgeClassLoader(shape).loadClass(EdgeClassLoader.TEMPLATE))
                    .getConstructor(
                            EdgeEnds.class, CopyMeter.class, TypeSerializer.class, Predicate.class)
                    .newInstance(
                            ends,
                            meter,
                            mayCopy(edgePlan) ? edge.serializer() : null,
                            edgePlan.guard());
        } catch (ExecutionException | ReflectiveOperationException e) {
            throw new FlinkRuntimeException("Could not create the output for " + edge + ".", e);
        }
    }

    private static boolean mayCopy(EdgePlan plan) {
        return plan.handOver() == HandOver.COPY || plan.guard() != null;
    }

    /** A later branch of a fan-out is handed the same envelope, and needs it unchanged. */
    private static boolean hasLaterBranch(ChainEdge edge) {
        List<ChainEdge> branches = edge.producer().outputs();
        return branches.subList(branches.indexOf(edge) + 1, branches.size()).stream()
                .anyMatch(branch -> branch.outputTag() == null);
    }
}
