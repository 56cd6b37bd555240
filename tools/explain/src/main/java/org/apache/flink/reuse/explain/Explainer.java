package org.apache.flink.reuse.explain;

import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.reuse.config.Api;
import org.apache.flink.reuse.config.ReuseSetting;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.JobVertex;
import org.apache.flink.streaming.api.graph.StreamConfig;
import org.apache.flink.util.TemporaryClassLoaderContext;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Explains a job graph by the decisions that its tasks would make. */
public final class Explainer {
    private static final Pattern SOURCE_LINE =
            Pattern.compile("[^\\s(),:;]+\\.(java|scala|kt|groovy):\\d+");

    private Explainer() {}

    /** {@code cluster} is the TaskManagers' configuration, which may choose the state backend. */
    @SuppressWarnings("try")
    public static Explanation explain(JobGraph graph, Configuration cluster, ClassLoader loader)
            throws Exception {
        try (TemporaryClassLoaderContext ignored = TemporaryClassLoaderContext.of(loader)) {
            ExecutionConfig config = graph.getSerializedExecutionConfig().deserializeValue(loader);
            List<JobVertex> vertices = graph.getVerticesSortedTopologicallyFromSources();
            boolean streaming = new StreamConfig(vertices.get(0).getConfiguration()).isChainStart();
            ObjectReuseMode mode =
                    ReuseSetting.of(config).modeFor(streaming ? Api.DATA_STREAM : Api.DATA_SET);
            StreamTasks streamTasks = new StreamTasks(graph, cluster, config, loader);
            DataSetTasks dataSetTasks = new DataSetTasks(mode, loader);
            List<Explanation.Chain> chains = new ArrayList<>();
            for (JobVertex vertex : vertices) {
                Explanation.Chain chain =
                        streaming ? streamTasks.explain(vertex) : dataSetTasks.explain(vertex);
                chain.parallelism = vertex.getParallelism();
                chain.edges.forEach(Explainer::complete);
                chains.add(chain);
            }
            return new Explanation(
                    graph.getName(), streaming ? "DataStream" : "DataSet", mode, chains);
        }
    }

    private static void complete(Explanation.Edge edge) {
        if (edge.copies()) {
            edge.remedy = Remedies.of(edge.reason, edge.neededBecause != null);
        }
        Matcher line =
                SOURCE_LINE.matcher(
                        String.join(
                                " ",
                                edge.reason,
                                edge.neededBecause,
                                edge.breach,
                                edge.cannotTell));
        while (line.find()) {
            if (!edge.sources.contains(line.group())) {
                edge.sources.add(line.group());
            }
        }
    }
}
