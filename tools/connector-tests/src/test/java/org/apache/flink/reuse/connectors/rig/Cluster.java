package org.apache.flink.reuse.connectors.rig;

import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.HeartbeatManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.formats.csv.CsvReaderFormat;
import org.apache.flink.formats.json.JsonFormatOptions;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.reuse.connectors.avro.Sample;
import org.apache.flink.reuse.testing.StockClassLoader;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.testutils.InMemoryReporter;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ChildFirstClassLoader;
import org.apache.flink.util.TemporaryClassLoaderContext;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.serializers.FieldSerializer;

import java.lang.reflect.Method;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Runs pipelines as a job whose jar holds them and one release of a connector. */
public final class Cluster implements Runner {
    /** The pipelines and the connector are loaded anew for each job. Avro caches its classes. */
    private static final String[] SHARED = {
        "java.", Cluster.class.getPackageName(), Sample.class.getPackageName()
    };

    private static ClassLoader stock;

    private final InMemoryReporter metrics = InMemoryReporter.createWithRetainedMetrics();
    private final MiniCluster cluster;
    private final String address;

    /** {@code address} is that of the external system. */
    public Cluster(String address) throws Exception {
        this.address = address;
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

    /** Unpatched Flink. It shares the database, the logging classes and Kafka's clients. */
    public static ClassLoader stockFlink() throws MalformedURLException {
        if (stock == null) {
            stock =
                    new StockClassLoader(
                            Runner.class.getName(),
                            Mode.class.getName(),
                            "org.h2.",
                            "org.slf4j.",
                            "org.apache.logging.",
                            "org.apache.kafka.");
        }
        return stock;
    }

    public static Runner onStockFlink(String address) throws Exception {
        try (var context = TemporaryClassLoaderContext.of(stockFlink())) {
            return (Runner)
                    stockFlink()
                            .loadClass(Cluster.class.getName())
                            .getConstructor(String.class)
                            .newInstance(address);
        }
    }

    @Override
    public Run run(String release, Mode mode, List<Method> pipelines, String prefix)
            throws Exception {
        JobGraph graph = jobGraph(release, mode, pipelines, prefix);
        JobExecutionResult job;
        try (var context = TemporaryClassLoaderContext.of(Cluster.class.getClassLoader())) {
            job = cluster.executeJobBlocking(graph);
        }
        Map<String, List<String>> results = new TreeMap<>();
        for (Method pipeline : pipelines) {
            List<String> lines = job.getAccumulatorResult(prefix + pipeline.getName());
            results.put(pipeline.getName(), lines == null ? new ArrayList<>() : lines);
        }
        return new Run(results, copies(graph.getJobID()));
    }

    private JobGraph jobGraph(String release, Mode mode, List<Method> pipelines, String prefix)
            throws Exception {
        URL classes = Cluster.class.getProtectionDomain().getCodeSource().getLocation();
        Path connector = Path.of(classes.toURI()).resolveSibling("releases/" + release + ".jar");
        // The format implements interfaces of the file connector.
        URL csv = CsvReaderFormat.class.getProtectionDomain().getCodeSource().getLocation();
        // Both formats bring the same common classes, so they need the same loader.
        URL json = JsonFormatOptions.class.getProtectionDomain().getCodeSource().getLocation();
        URL[] jar = {classes, connector.toRealPath().toUri().toURL(), csv, json};
        try (var loader =
                        new ChildFirstClassLoader(
                                jar, Cluster.class.getClassLoader(), SHARED, ignored -> {});
                var context = TemporaryClassLoaderContext.of(loader)) {
            StreamExecutionEnvironment env = environment(mode, loader);
            for (Method pipeline : pipelines) {
                loader.loadClass(pipeline.getDeclaringClass().getName())
                        .getMethod(pipeline.getName(), Pipeline.class)
                        .invoke(null, new Pipeline(env, address, prefix + pipeline.getName()));
            }
            JobGraph graph = env.getStreamGraph().getJobGraph(loader, null);
            graph.setClasspaths(List.of(jar));
            return graph;
        }
    }

    private static StreamExecutionEnvironment environment(Mode mode, ClassLoader loader) {
        Configuration options = new Configuration();
        if (mode.setting != null) {
            options.setString("pipeline.object-reuse", mode.setting);
        }
        // Without periodic watermarks, no result depends on the clock.
        options.set(PipelineOptions.AUTO_WATERMARK_INTERVAL, Duration.ZERO);
        options.setString("restart-strategy.type", "none");
        StreamExecutionEnvironment env = new StreamExecutionEnvironment(options, loader);
        if (mode == Mode.STOCK_WITH_FALSE_COPIES) {
            env.getConfig().getSerializerConfig().setForceKryo(true);
            env.getConfig()
                    .getSerializerConfig()
                    .addDefaultKryoSerializer(Reading.class, Uncopied.class);
        }
        return env.setParallelism(1);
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

    /** Its copy is the original. */
    public static final class Uncopied extends FieldSerializer<Reading> {
        public Uncopied(Kryo kryo, Class<?> type) {
            super(kryo, type);
        }

        @Override
        public Reading copy(Kryo kryo, Reading original) {
            return original;
        }
    }
}
