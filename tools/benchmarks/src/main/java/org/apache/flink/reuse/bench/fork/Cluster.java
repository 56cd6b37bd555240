package org.apache.flink.reuse.bench.fork;

import org.apache.flink.api.common.JobID;
import org.apache.flink.client.FlinkPipelineTranslationUtil;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.HeartbeatManagerOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.MetricOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.RpcOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.reuse.bench.Variant;
import org.apache.flink.reuse.bench.workloads.Workload;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;

import java.time.Duration;

/** A MiniCluster on loopback whose jobs can be watched. */
final class Cluster {
    private static final String LOOPBACK = "127.0.0.1";

    private final MiniCluster cluster;

    Cluster(int slots) throws Exception {
        Configuration configuration =
                new Configuration()
                        .set(RestOptions.BIND_ADDRESS, LOOPBACK)
                        .set(RestOptions.ADDRESS, LOOPBACK)
                        .set(RestOptions.BIND_PORT, "0")
                        // A fork is suspended while the others take their turns.
                        .set(HeartbeatManagerOptions.HEARTBEAT_TIMEOUT, Duration.ofDays(1))
                        .set(RpcOptions.ASK_TIMEOUT_DURATION, Duration.ofDays(1))
                        .set(JobManagerOptions.BIND_HOST, LOOPBACK)
                        .set(TaskManagerOptions.BIND_HOST, LOOPBACK)
                        .set(TaskManagerOptions.HOST, LOOPBACK)
                        .set(TaskManagerOptions.NETWORK_MEMORY_MIN, MemorySize.ofMebiBytes(8))
                        .set(TaskManagerOptions.NETWORK_MEMORY_MAX, MemorySize.ofMebiBytes(8))
                        .set(
                                TaskManagerOptions.MANAGED_MEMORY_SIZE,
                                MemorySize.ofMebiBytes(128L * slots));
        MetricOptions.forReporter(configuration, "probe")
                .set(MetricOptions.REPORTER_FACTORY_CLASS, ProbeReporter.class.getName());
        cluster =
                new MiniCluster(
                        new MiniClusterConfiguration.Builder()
                                .setConfiguration(configuration)
                                .setNumSlotsPerTaskManager(slots)
                                .build());
        cluster.start();
    }

    static JobGraph jobGraph(Workload workload, Variant variant, long records) {
        Configuration configuration =
                variant.configuration().set(CoreOptions.DEFAULT_PARALLELISM, 1);
        return FlinkPipelineTranslationUtil.getJobGraph(
                Cluster.class.getClassLoader(),
                workload.definition().build(configuration, records),
                configuration,
                1);
    }

    RunningJob submit(JobGraph graph) {
        JobID id = graph.getJobID();
        RunningJob job = new RunningJob();
        ProbeReporter.watch(id, job);
        job.endsWith(
                cluster.submitJob(graph).thenCompose(submitted -> cluster.requestJobResult(id)));
        return job;
    }

    void stop() throws Exception {
        cluster.close();
    }
}
