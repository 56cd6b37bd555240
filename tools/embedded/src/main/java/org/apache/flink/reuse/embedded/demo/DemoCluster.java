package org.apache.flink.reuse.embedded.demo;

import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.reuse.config.ReuseOption;
import org.apache.flink.runtime.client.JobExecutionException;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** An embedded cluster on loopback that runs the {@link RevenueJob}. */
final class DemoCluster implements AutoCloseable {
    private final MiniCluster cluster;

    DemoCluster() throws Exception {
        Configuration configuration = new Configuration();
        configuration.set(RestOptions.BIND_PORT, "0");
        cluster =
                new MiniCluster(
                        new MiniClusterConfiguration.Builder()
                                .setConfiguration(configuration)
                                .setCommonBindAddress("localhost")
                                .setNumSlotsPerTaskManager(1)
                                .build());
        cluster.start();
    }

    JobExecutionResult run(String mode, long orders)
            throws JobExecutionException, InterruptedException {
        Configuration configuration = new Configuration();
        configuration.setString(ReuseOption.KEY, mode);
        StreamExecutionEnvironment env = new StreamExecutionEnvironment(configuration);
        env.setParallelism(1);
        RevenueJob.addTo(env, orders);
        return cluster.executeJobBlocking(env.getStreamGraph().getJobGraph());
    }

    /** Hands a figure to the launcher. */
    static void report(String name, Object value) {
        System.out.println("figure " + name + " " + value);
    }

    @Override
    public void close() {
        cluster.closeAsync().join();
    }
}
