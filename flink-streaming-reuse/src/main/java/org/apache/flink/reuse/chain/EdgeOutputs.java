package org.apache.flink.reuse.chain;

import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.reuse.audit.EdgeAudit;
import org.apache.flink.reuse.catalogue.RecordTypes;
import org.apache.flink.reuse.plan.Chain;
import org.apache.flink.reuse.plan.ChainEdge;
import org.apache.flink.reuse.plan.ChainPlan;
import org.apache.flink.reuse.plan.EdgePlan;
import org.apache.flink.reuse.plan.InputPlan;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.tasks.EdgeOutput;
import org.apache.flink.streaming.runtime.tasks.WatermarkGaugeExposingOutput;
import org.apache.flink.util.FlinkRuntimeException;
import org.apache.flink.util.OutputTag;

import org.apache.flink.shaded.guava31.com.google.common.cache.Cache;
import org.apache.flink.shaded.guava31.com.google.common.cache.CacheBuilder;

import javax.annotation.Nullable;

import java.io.Closeable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Builds the Output that carries out the plan of each edge of one task. */
public final class EdgeOutputs implements Closeable {
    /** The subtasks of a vertex share an edge's classes, so that the JIT compiles them once. */
    private static final Cache<List<Object>, ClassLoader> EDGE_CLASSES =
            CacheBuilder.newBuilder().weakValues().build();

    private final JobID job;
    private final Chain chain;
    private final ChainPlan plan;
    private final boolean taskReuses;
    private final List<EdgeAudit> audits = new ArrayList<>();

    public EdgeOutputs(JobID job, Chain chain, ChainPlan plan) {
        this.job = job;
        this.chain = chain;
        this.plan = plan;
        this.taskReuses = plan.inputs().values().stream().anyMatch(InputPlan::reuses);
    }

    @SuppressWarnings("unchecked") // The job graph pairs each edge with its own type's serializer.
    public <T> WatermarkGaugeExposingOutput<StreamRecord<T>> create(
            ChainEdge edge, EdgeEnds<T> ends) {
        EdgePlan edgePlan = plan.edge(edge);
        MetricGroup metrics =
                InputMetrics.groupOf(ends.consumerMetrics, edge.consumer(), edge.inputIndex());
        CopyMeter meter = InputMetrics.register(metrics, edgePlan);
        EdgeAudit audit = startAudit(edge, metrics);
        Fusion fusion = ends.consumerOutput == null ? Fusion.NONE : Fusion.of(ends.consumer);
        EdgeShape shape =
                new EdgeShape(edgePlan, fusion, audit != null, hasLaterBranch(edge), taskReuses);
        try {
            ClassLoader classes = classesOf(edge, shape);
            UnaryOperator<T> copier = UnaryOperator.identity();
            if (shape.mayCopy) {
                copier =
                        (UnaryOperator<T>)
                                classes.loadClass(EdgeClassLoader.COPIER)
                                        .getConstructor(
                                                TypeSerializer.class,
                                                CopyMeter.class,
                                                Predicate.class,
                                                EdgeAudit.class)
                                        .newInstance(
                                                edge.serializer(), meter, edgePlan.guard(), audit);
            }
            if (edge.outputTag() != null) {
                return EdgeOutput.forSideOutput(ends, (OutputTag<T>) edge.outputTag(), copier);
            }
            return (EdgeOutput<T>)
                    classes.loadClass(EdgeClassLoader.OUTPUT)
                            .getConstructor(EdgeEnds.class, UnaryOperator.class)
                            .newInstance(ends, copier);
        } catch (ExecutionException | ReflectiveOperationException e) {
            throw new FlinkRuntimeException("Could not create the output for " + edge + ".", e);
        }
    }

    private ClassLoader classesOf(ChainEdge edge, EdgeShape shape) throws ExecutionException {
        Integer consumer = edge.consumer().config().getVertexID();
        return EDGE_CLASSES.get(
                Arrays.asList(job, consumer, edge.inputIndex(), shape.asKey()),
                () -> new EdgeClassLoader(shape));
    }

    /** SQL's rows are reused by design, and decode their fields lazily. */
    @Nullable
    private EdgeAudit startAudit(ChainEdge edge, MetricGroup metrics) {
        if (!chain.isAudited()
                || RecordTypes.isImmutable(edge.serializer())
                || RecordTypes.isRowData(edge.serializer())) {
            return null;
        }
        EdgeAudit audit =
                new EdgeAudit(
                        edge.producer().name(),
                        edge.consumer().name(),
                        chain.edges().size(),
                        metrics);
        audits.add(audit);
        return audit;
    }

    /** A later branch of a fan-out is handed the same envelope, and needs it unchanged. */
    private static boolean hasLaterBranch(ChainEdge edge) {
        List<ChainEdge> branches = edge.producer().outputs();
        return branches.subList(branches.indexOf(edge) + 1, branches.size()).stream()
                .anyMatch(branch -> branch.outputTag() == null);
    }

    @Override
    public void close() {
        audits.forEach(EdgeAudit::finish);
        audits.clear();
    }
}
