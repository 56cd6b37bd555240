package org.apache.flink.reuse.it.auto;

import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.accumulators.ListAccumulator;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.HeartbeatManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.RichSinkFunction;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs pipelines on a MiniCluster, those of one class in one job. */
@SuppressWarnings("deprecation")
public final class Cluster {
    /** As a setting: the audit is on, and each operator's name starts with its pipeline's. */
    static final String AUDIT = "pipeline.object-reuse.audit";

    private static final String RESULTS = "results";

    private Cluster() {}

    /** The sorted results by value of {@code pipeline.object-reuse}, then by pipeline name. */
    public static Map<String, Map<String, List<String>>> run(
            List<Pipeline> pipelines, String... settings) throws Exception {
        return runByIds(pipelines.stream().map(Pipeline::id).toList(), List.of(settings));
    }

    /** {@link #run} in the JDK's types alone, for {@link StockFlink}. */
    public static Map<String, Map<String, List<String>>> runByIds(
            List<String> ids, List<String> settings) throws Exception {
        Map<String, List<Pipeline>> jobs = new LinkedHashMap<>();
        for (String id : ids) {
            Pipeline pipeline = Pipeline.withId(id);
            jobs.computeIfAbsent(pipeline.jobName(), key -> new ArrayList<>()).add(pipeline);
        }
        Map<String, Map<String, List<String>>> results = new HashMap<>();
        try (MiniCluster cluster = new MiniCluster(clusterConfiguration())) {
            cluster.start();
            for (String setting : settings) {
                Map<String, List<String>> byName = new HashMap<>();
                for (List<Pipeline> job : jobs.values()) {
                    JobExecutionResult result = cluster.executeJobBlocking(jobGraph(job, setting));
                    job.forEach(pipeline -> byName.put(pipeline.name(), new ArrayList<>()));
                    result.<List<String>>getAccumulatorResult(RESULTS).stream()
                            .sorted()
                            .map(line -> line.split(" ", 2))
                            .forEach(line -> byName.get(line[0]).add(line[1]));
                }
                results.put(setting, byName);
            }
        }
        return results;
    }

    static JobGraph jobGraph(List<Pipeline> pipelines, String setting)
            throws ReflectiveOperationException {
        Configuration options = new Configuration();
        boolean audited = setting.equals(AUDIT);
        options.setString(audited ? AUDIT : "pipeline.object-reuse", audited ? "true" : setting);
        // Without periodic watermarks, no result depends on the clock.
        options.set(PipelineOptions.AUTO_WATERMARK_INTERVAL, Duration.ZERO);
        options.set(ExecutionOptions.BUFFER_TIMEOUT_ENABLED, false);
        StreamExecutionEnvironment env = new StreamExecutionEnvironment(options);
        env.setParallelism(1);
        List<DataStream<String>> results = new ArrayList<>();
        for (Pipeline pipeline : pipelines) {
            String name = pipeline.name();
            int earlier = env.getTransformations().size();
            results.add(pipeline.addTo(env).map(result -> name + " " + result).name(name));
            if (audited) {
                env.getTransformations().stream()
                        .skip(earlier)
                        .forEach(step -> step.setName("<" + name + "> " + step.getName()));
            }
        }
        // In a task of its own, the sink has no bearing on any verdict.
        results.stream()
                .reduce(DataStream::union)
                .orElseThrow()
                .addSink(new ResultSink())
                .disableChaining();
        JobGraph graph = env.getStreamGraph().getJobGraph();
        graph.setClasspaths(
                List.of(Cluster.class.getProtectionDomain().getCodeSource().getLocation()));
        return graph;
    }

    public static MiniClusterConfiguration clusterConfiguration() {
        Configuration options = new Configuration();
        // Each job loads the pipelines' classes anew, as it would from a job jar, so that no job
        // sees the static fields of another.
        // Avro finds generated classes through its own loader, so they stay with it.
        options.set(
                CoreOptions.ALWAYS_PARENT_FIRST_LOADER_PATTERNS, List.of("java.", "example.avro."));
        options.set(TaskManagerOptions.MEMORY_SEGMENT_SIZE, MemorySize.parse("4kb"));
        options.set(RestOptions.BIND_ADDRESS, "localhost");
        options.set(HeartbeatManagerOptions.HEARTBEAT_TIMEOUT, Duration.ofMinutes(10));
        return new MiniClusterConfiguration.Builder()
                .setConfiguration(options)
                .withRandomPorts()
                .build();
    }

    private static final class ResultSink extends RichSinkFunction<String> {
        private final ListAccumulator<String> results = new ListAccumulator<>();

        @Override
        public void open(OpenContext context) {
            getRuntimeContext().addAccumulator(RESULTS, results);
        }

        @Override
        public void invoke(String result, Context context) {
            results.add(result);
        }
    }
}
