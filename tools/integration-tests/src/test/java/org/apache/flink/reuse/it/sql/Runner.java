package org.apache.flink.reuse.it.sql;

import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.reuse.it.auto.Cluster;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.util.InstantiationUtil;

import java.util.List;
import java.util.Map;

/** Runs a job graph on the Flink that loaded this class, which may be the unpatched one. */
public final class Runner {
    private Runner() {}

    /** Returns the job's accumulators. Without {@code objectReuse}, nothing is set. */
    @SuppressWarnings("unchecked") // Every accumulator is a Report's.
    public static Map<String, List<String>> run(byte[] serializedGraph, boolean objectReuse)
            throws Exception {
        ClassLoader loader = Runner.class.getClassLoader();
        JobGraph graph = InstantiationUtil.deserializeObject(serializedGraph, loader);
        if (objectReuse) {
            ExecutionConfig config = graph.getSerializedExecutionConfig().deserializeValue(loader);
            graph.setExecutionConfig(config.enableObjectReuse());
        }
        graph.setClasspaths(
                List.of(Runner.class.getProtectionDomain().getCodeSource().getLocation()));
        try (MiniCluster cluster = new MiniCluster(Cluster.clusterConfiguration())) {
            cluster.start();
            return (Map<String, List<String>>)
                    (Map<String, ?>) cluster.executeJobBlocking(graph).getAllAccumulatorResults();
        }
    }
}
