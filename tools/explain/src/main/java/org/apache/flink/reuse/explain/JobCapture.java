package org.apache.flink.reuse.explain;

import org.apache.flink.api.dag.Pipeline;
import org.apache.flink.client.deployment.executors.PipelineExecutorUtils;
import org.apache.flink.client.program.ProgramAbortException;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.reuse.job.JobJar;
import org.apache.flink.runtime.jobgraph.JobGraph;

import javax.annotation.Nullable;

import java.net.MalformedURLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;

/**
 * Runs a jar's main up to its first {@code execute}, and holds it there. An exception would run its
 * catch and finally blocks, which may retry, clean up or exit.
 */
final class JobCapture {
    private final CompletableFuture<JobGraph> graph = new CompletableFuture<>();
    private final Thread main;

    JobCapture(JobJar jar) {
        main = new Thread(() -> runMain(jar), "main of the job");
        main.setDaemon(true);
    }

    /**
     * Returns null if main ends without a job.
     *
     * @throws ExecutionException with what main threw
     */
    @Nullable
    JobGraph capture() throws ExecutionException, InterruptedException {
        main.start();
        return graph.get();
    }

    private void runMain(JobJar jar) {
        try {
            jar.runMain(configuration -> this::hold);
            graph.complete(null);
        } catch (Throwable t) {
            graph.completeExceptionally(t);
        }
    }

    private CompletableFuture<JobClient> hold(
            Pipeline pipeline, Configuration configuration, ClassLoader loader)
            throws MalformedURLException {
        graph.complete(PipelineExecutorUtils.getJobGraph(pipeline, configuration, loader));
        try {
            new CountDownLatch(1).await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new ProgramAbortException();
    }
}
