package org.apache.flink.reuse.explain;

import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.PipelineExecutor;
import org.apache.flink.core.execution.PipelineExecutorFactory;

/**
 * Keeps an environment that main constructs itself from really running its job. Flink asks every
 * registered factory before it picks one.
 */
public final class ExecutionBlocker implements PipelineExecutorFactory {
    private static volatile boolean active;

    static void activate() {
        active = true;
    }

    @Override
    public String getName() {
        return "explain";
    }

    @Override
    public boolean isCompatibleWith(Configuration configuration) {
        if (active) {
            throw refusal();
        }
        return false;
    }

    @Override
    public PipelineExecutor getExecutor(Configuration configuration) {
        throw refusal();
    }

    private static RuntimeException refusal() {
        return new UnsupportedOperationException(
                "explain runs no job, and sees only those of getExecutionEnvironment()");
    }
}
