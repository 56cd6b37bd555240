package org.apache.flink.reuse.it.sql;

import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.reuse.it.auto.Verdict;
import org.apache.flink.reuse.plan.Chain;
import org.apache.flink.reuse.plan.ChainEdge;
import org.apache.flink.reuse.plan.ChainPlan;
import org.apache.flink.reuse.plan.ChainPlanner;
import org.apache.flink.reuse.testing.StockClassLoader;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.InstantiationUtil;
import org.apache.flink.util.TemporaryClassLoaderContext;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Queries in one job. Planning them is what takes time, so all runs share one job graph. */
final class SqlJob {
    /** By query, the lines of each of its outputs. */
    record Results(Map<String, List<String>> byOutput) {
        Map<String, List<String>> of(Query query) {
            Map<String, List<String>> outputs = new TreeMap<>();
            byOutput.forEach(
                    (output, lines) -> {
                        if (output.startsWith(query.name() + "#")) {
                            outputs.put(
                                    output,
                                    query.isOrdered() ? lines : lines.stream().sorted().toList());
                        }
                    });
            return outputs;
        }
    }

    private static final String SEPARATOR = " / ";

    private final JobGraph graph;
    private final Map<String, List<String>> verdicts = new HashMap<>();

    SqlJob(List<Query> queries, Configuration options) throws Exception {
        // Without periodic watermarks, no result depends on the clock.
        options.set(PipelineOptions.AUTO_WATERMARK_INTERVAL, Duration.ZERO);
        options.set(ExecutionOptions.BUFFER_TIMEOUT_ENABLED, false);
        options.set(CoreOptions.DEFAULT_PARALLELISM, 1);
        StreamExecutionEnvironment env = new StreamExecutionEnvironment(options);
        for (Query query : queries) {
            // Planning writes a query's settings into its environment.
            StreamExecutionEnvironment own = new StreamExecutionEnvironment(options.clone());
            query.definition().accept(new Tables(own, query.name()));
            for (Transformation<?> last : own.getTransformations()) {
                env.addOperator(last);
                last.getTransitivePredecessors().forEach(step -> rename(step, query));
            }
        }
        graph = env.getStreamGraph().getJobGraph();
        for (Chain chain : Verdict.chainsOf(graph)) {
            ChainPlan plan = ChainPlanner.plan(chain, ObjectReuseMode.AUTO);
            for (ChainEdge edge : chain.edges()) {
                String query = edge.consumer().name().replaceAll("^Sink: |" + SEPARATOR + ".*", "");
                verdicts.computeIfAbsent(query, key -> new ArrayList<>())
                        .add((edge + ": " + plan.edge(edge)).replace(query + SEPARATOR, ""));
            }
        }
    }

    private static void rename(Transformation<?> step, Query query) {
        if (!step.getName().contains(SEPARATOR)) {
            String kind =
                    step.getName()
                            .replaceFirst("\\[.*", "")
                            .replaceFirst("\\*anonymous_datastream_source.*", "FromDataStream");
            step.setName(query.name() + SEPARATOR + kind);
        }
    }

    /** A line per chained edge: {@code Calc -> Expand: not copied: borrowed: ...}. */
    List<String> verdictsOn(Query query) {
        return verdicts.get(query.name());
    }

    List<String> copiesOf(Query query) {
        return verdictsOn(query).stream().filter(line -> line.contains(": copied: ")).toList();
    }

    Results run() throws Exception {
        return new Results(Runner.run(InstantiationUtil.serializeObject(graph), false));
    }

    /** On unpatched Flink, where object reuse means no chain copy at all. */
    @SuppressWarnings("unchecked")
    Results runOn(StockClassLoader stock, boolean objectReuse) throws Exception {
        byte[] serialized = InstantiationUtil.serializeObject(graph);
        try (TemporaryClassLoaderContext ignored = TemporaryClassLoaderContext.of(stock)) {
            return new Results(
                    (Map<String, List<String>>)
                            stock.loadClass(Runner.class.getName())
                                    .getMethod("run", byte[].class, boolean.class)
                                    .invoke(null, serialized, objectReuse));
        }
    }
}
