package org.apache.flink.reuse.chain;

import org.apache.flink.configuration.Configuration;
import org.apache.flink.reuse.config.ReuseOption;
import org.apache.flink.runtime.testutils.InMemoryReporter;
import org.apache.flink.runtime.testutils.MiniClusterResourceConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.test.junit5.MiniClusterExtension;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

import java.util.Map;

abstract class JobTestBase {
    @RegisterExtension
    static final MiniClusterExtension CLUSTER = new MiniClusterExtension(JobTestBase::newCluster);

    /** Each test class starts the cluster anew, and a reporter ends with its cluster. */
    static InMemoryReporter metrics;

    private static MiniClusterResourceConfiguration newCluster() {
        metrics = InMemoryReporter.createWithRetainedMetrics();
        return new MiniClusterResourceConfiguration.Builder()
                .setConfiguration(metrics.addToConfiguration(loopback()))
                .setNumberSlotsPerTaskManager(4)
                .build();
    }

    private static Configuration loopback() {
        return Configuration.fromMap(
                Map.of(
                        "rest.bind-address",
                        "127.0.0.1",
                        "jobmanager.bind-host",
                        "127.0.0.1",
                        "taskmanager.bind-host",
                        "127.0.0.1"));
    }

    @BeforeEach
    void forgetEarlierJobs() {
        Seen.clear();
    }

    static StreamExecutionEnvironment environment(String setting) {
        return StreamExecutionEnvironment.getExecutionEnvironment(
                        Configuration.fromMap(Map.of(ReuseOption.KEY, setting)))
                .setParallelism(1);
    }
}
