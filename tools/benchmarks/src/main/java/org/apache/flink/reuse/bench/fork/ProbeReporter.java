package org.apache.flink.reuse.bench.fork;

import org.apache.flink.api.common.JobID;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.Metric;
import org.apache.flink.metrics.MetricConfig;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.reporter.MetricReporter;
import org.apache.flink.metrics.reporter.MetricReporterFactory;
import org.apache.flink.reuse.bench.workloads.Checksum;
import org.apache.flink.reuse.bench.workloads.Workload;
import org.apache.flink.runtime.metrics.MetricNames;
import org.apache.flink.runtime.metrics.scope.ScopeFormat;

import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Hands a job's metrics to the benchmark, so that its functions need no code for being timed. */
public final class ProbeReporter implements MetricReporter, MetricReporterFactory {
    /** Static, because the cluster creates its reporters by reflection. */
    private static final Map<String, RunningJob> JOBS = new ConcurrentHashMap<>();

    /** The operator's name in DataStream and in DataSet. */
    private static final Set<String> COUNTED_OPERATOR =
            Set.of(Workload.MAKE_RECORDS, "Map (" + Workload.MAKE_RECORDS + ")");

    static void watch(JobID id, RunningJob job) {
        JOBS.put(id.toString(), job);
    }

    /**
     * Called on the thread of the task that owns the metric, which is how the threads are found.
     */
    @Override
    public void notifyOfAddedMetric(Metric metric, String name, MetricGroup group) {
        if (name.equals(Checksum.METRIC)) {
            jobOf(group)
                    .sinkOpened((Checksum) ((Gauge<?>) metric).getValue(), Thread.currentThread());
        } else if (name.equals(MetricNames.IO_NUM_RECORDS_IN)
                && COUNTED_OPERATOR.contains(
                        group.getAllVariables()
                                .getOrDefault(ScopeFormat.SCOPE_OPERATOR_NAME, ""))) {
            jobOf(group).sourceOpened((Counter) metric, Thread.currentThread());
        }
    }

    private static RunningJob jobOf(MetricGroup group) {
        return JOBS.get(group.getAllVariables().get(ScopeFormat.SCOPE_JOB_ID));
    }

    @Override
    public void notifyOfRemovedMetric(Metric metric, String name, MetricGroup group) {}

    @Override
    public MetricReporter createMetricReporter(Properties properties) {
        return this;
    }

    @Override
    public void open(MetricConfig config) {}

    @Override
    public void close() {}
}
