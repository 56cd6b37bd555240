package org.apache.flink.reuse.dataset;

import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.Plan;
import org.apache.flink.client.FlinkPipelineTranslationUtil;
import org.apache.flink.configuration.AlgorithmOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.runtime.client.JobExecutionException;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.util.ExceptionUtils;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;

/** An embedded cluster with so little managed memory that a few megabytes spill. */
public final class Cluster implements AutoCloseable {
    static final int SLOTS = 2;

    /** The result of a job in which Flink overwrote a record that a function had kept. */
    static final List<String> KEPT_RECORD_CHANGED = List.of("a kept record changed");

    private static final FileTime LONG_AGO = FileTime.fromMillis(0);

    private final MiniCluster cluster;
    private final Path spillFolder;

    public Cluster(Path temp) throws Exception {
        Configuration options = new Configuration();
        options.set(CoreOptions.TMP_DIRS, temp.toString());
        options.set(RestOptions.BIND_ADDRESS, "localhost");
        options.set(RestOptions.BIND_PORT, "0");
        options.set(TaskManagerOptions.MEMORY_SEGMENT_SIZE, MemorySize.parse("4kb"));
        options.set(TaskManagerOptions.MANAGED_MEMORY_SIZE, MemorySize.ofMebiBytes(2 * SLOTS));
        options.set(TaskManagerOptions.NETWORK_MEMORY_MIN, MemorySize.ofMebiBytes(8));
        options.set(TaskManagerOptions.NETWORK_MEMORY_MAX, MemorySize.ofMebiBytes(8));
        cluster =
                new MiniCluster(
                        new MiniClusterConfiguration.Builder()
                                .setConfiguration(options)
                                .setNumSlotsPerTaskManager(SLOTS)
                                .build());
        cluster.start();
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(temp, "flink-io-*")) {
            spillFolder = folders.iterator().next();
        }
    }

    static JobGraph translate(Plan plan) {
        Configuration options = new Configuration();
        // Sorters that spill then also merge, and combine, in several passes.
        options.set(AlgorithmOptions.SPILLING_MAX_FAN, 2);
        return FlinkPipelineTranslationUtil.getJobGraph(
                Cluster.class.getClassLoader(), plan, options, SLOTS);
    }

    JobExecutionResult execute(JobGraph graph) throws Exception {
        Files.setLastModifiedTime(spillFolder, LONG_AGO);
        // A job with no class path of its own would get the system class loader, not this one.
        graph.setClasspaths(List.of(spillFolder.toUri().toURL()));
        return cluster.executeJobBlocking(graph);
    }

    /** Returns the sorted records of the named job. */
    public List<String> run(String job, String setting) throws Exception {
        try {
            JobGraph graph = translate(Jobs.named(job).plan(setting));
            return Job.sorted(execute(graph).getAccumulatorResult(Job.RESULT));
        } catch (JobExecutionException failure) {
            ExceptionUtils.findThrowable(failure, Witness.KeptRecordChanged.class)
                    .orElseThrow(() -> failure);
            return KEPT_RECORD_CHANGED;
        }
    }

    boolean lastJobSpilled() throws IOException {
        return !Files.getLastModifiedTime(spillFolder).equals(LONG_AGO);
    }

    @Override
    public void close() throws Exception {
        cluster.close();
    }
}
