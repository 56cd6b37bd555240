package org.apache.flink.reuse.connectors.rig;

import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.HeartbeatManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.testutils.InMemoryReporter;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ChildFirstClassLoader;
import org.apache.flink.util.TemporaryClassLoaderContext;

import java.lang.reflect.Method;
import java.net.URL;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Runs pipelines as a job whose jar holds them and one release of a connector. */
public final class Cluster implements AutoCloseable {
    /** The pipelines and the connector are loaded anew for each job. */
    private static final String[] SHARED = {"java.", Cluster.class.getPackageName()};

    private final InMemoryReporter metrics = InMemoryReporter.createWithRetainedMetrics();
    private final MiniCluster cluster;
    private final ExternalSystem system;
    private int jobs;

    /** What the connector reads and writes. */
    public interface ExternalSystem {
        String address();

        /** What has been written, by {@link Pipeline#id}. */
        Map<String, List<String>> contents() throws Exception;
    }

    /**
     * What a job did.
     *
     * @param results sorted, by the name of the pipeline
     * @param copies the number of copies on each edge that made one
     */
    public record Run(Map<String, List<String>> results, Map<String, Long> copies) {}

    public Cluster(ExternalSystem system) throws Exception {
        this.system = system;
        Configuration options = new Configuration();
        options.set(CoreOptions.ALWAYS_PARENT_FIRST_LOADER_PATTERNS, List.of(SHARED));
        // Kafka's clients may outlive their job for a moment.
        options.set(CoreOptions.CHECK_LEAKED_CLASSLOADER, false);
        options.set(TaskManagerOptions.MEMORY_SEGMENT_SIZE, MemorySize.parse("4kb"));
        options.set(RestOptions.BIND_ADDRESS, "localhost");
        options.set(HeartbeatManagerOptions.HEARTBEAT_TIMEOUT, Duration.ofMinutes(10));
        cluster =
                new MiniCluster(
                        new MiniClusterConfiguration.Builder()
                                .setConfiguration(metrics.addToConfiguration(options))
                                .withRandomPorts()
                                .build());
        cluster.start();
    }

    /** {@code release} is the name of a jar in {@code target/releases}. */
    public Run run(String release, Mode mode, List<Method> pipelines) throws Exception {
        String prefix = "job" + ++jobs + "_";
        JobGraph graph = jobGraph(release, mode, pipelines, prefix);
        JobExecutionResult job = cluster.executeJobBlocking(graph);
        Map<String, List<String>> written = system.contents();
        Map<String, List<String>> results = new TreeMap<>();
        for (Method pipeline : pipelines) {
            String id = prefix + pipeline.getName();
            List<String> lines = new ArrayList<>(written.getOrDefault(id, List.of()));
            if (job.getAllAccumulatorResults().containsKey(id)) {
                lines.addAll(job.<List<String>>getAccumulatorResult(id));
            }
            results.put(pipeline.getName(), lines.stream().sorted().toList());
        }
        return new Run(results, copies(graph.getJobID()));
    }

    private JobGraph jobGraph(String release, Mode mode, List<Method> pipelines, String prefix)
            throws Exception {
        URL classes = Cluster.class.getProtectionDomain().getCodeSource().getLocation();
        Path connector = Path.of(classes.toURI()).resolveSibling("releases/" + release + ".jar");
        URL[] jar = {classes, connector.toRealPath().toUri().toURL()};
        try (var loader =
                        new ChildFirstClassLoader(
                                jar, Cluster.class.getClassLoader(), SHARED, ignored -> {});
                var context = TemporaryClassLoaderContext.of(loader)) {
            StreamExecutionEnvironment env = mode.environment(loader);
            for (Method pipeline : pipelines) {
                loader.loadClass(pipeline.getDeclaringClass().getName())
                        .getMethod(pipeline.getName(), Pipeline.class)
                        .invoke(
                                null,
                                new Pipeline(env, system.address(), prefix + pipeline.getName()));
            }
            JobGraph graph = env.getStreamGraph().getJobGraph(loader, null);
            graph.setClasspaths(List.of(jar));
            return graph;
        }
    }

    /** Leaves out committers: the "copy" of a committable is the committable itself. */
    private Map<String, Long> copies(JobID job) {
        Map<String, Long> copies = new TreeMap<>();
        metrics.findGroups("objectReuse").stream()
                .filter(group -> job.toString().equals(group.getAllVariables().get("<job_id>")))
                .forEach(
                        group -> {
                            Map<String, String> names = group.getAllVariables();
                            String operator = names.get("<operator_name>");
                            var copied = metrics.getMetricsByGroup(group).get("numRecordsCopied");
                            if (copied instanceof Gauge<?> gauge
                                    && gauge.getValue() instanceof Long count
                                    && count > 0
                                    && !operator.endsWith("Committer")) {
                                copies.merge(
                                        operator + " in " + names.get("<task_name>"),
                                        count,
                                        Long::sum);
                            }
                        });
        return copies;
    }

    @Override
    public void close() throws Exception {
        cluster.close();
    }
}
