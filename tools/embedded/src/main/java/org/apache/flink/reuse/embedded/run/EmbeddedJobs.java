package org.apache.flink.reuse.embedded.run;

import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.api.common.Plan;
import org.apache.flink.api.dag.Pipeline;
import org.apache.flink.client.deployment.executors.LocalExecutor;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.PipelineExecutor;
import org.apache.flink.reuse.config.Api;
import org.apache.flink.reuse.config.ReuseSetting;
import org.apache.flink.runtime.client.JobCancellationException;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.util.ExceptionUtils;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;

/**
 * Gives each job a MiniCluster, and remembers the job: after {@code executeAsync} or {@code
 * executeSql}, main returns while it still runs.
 */
final class EmbeddedJobs {
    private final List<CompletableFuture<JobClient>> submitted = new CopyOnWriteArrayList<>();
    private final Consumer<String> progress;

    EmbeddedJobs(Consumer<String> progress) {
        this.progress = progress;
    }

    PipelineExecutor executorFor(Configuration configuration) {
        PipelineExecutor local = LocalExecutor.create(configuration);
        return (pipeline, jobConfiguration, loader) -> {
            announce(pipeline);
            CompletableFuture<JobClient> job = local.execute(pipeline, jobConfiguration, loader);
            submitted.add(job);
            return job;
        };
    }

    /** Returns the number of jobs, or throws the first one's failure. */
    int awaitAll() throws InterruptedException, ExecutionException {
        for (CompletableFuture<JobClient> job : submitted) {
            try {
                job.get().getJobExecutionResult().get();
            } catch (ExecutionException e) {
                // Only the program can have cancelled it, as closing a result iterator does.
                if (ExceptionUtils.findThrowable(e, JobCancellationException.class).isEmpty()) {
                    throw e;
                }
            }
        }
        return submitted.size();
    }

    /** The job's own code can override the mode that was asked for. */
    private void announce(Pipeline pipeline) {
        if (pipeline instanceof StreamGraph graph) {
            announce(graph.getJobName(), graph.getExecutionConfig().getObjectReuseMode());
        } else if (pipeline instanceof Plan plan) {
            announce(
                    plan.getJobName(),
                    ReuseSetting.of(plan.getExecutionConfig()).modeFor(Api.DATA_SET));
        }
    }

    private void announce(String jobName, ObjectReuseMode mode) {
        progress.accept("Running \"" + jobName + "\" in mode " + mode + "...");
    }
}
