package org.apache.flink.reuse;

import org.apache.flink.api.common.ExecutionConfig;

import javax.annotation.Nullable;

/**
 * Checks that the patched classes, and not stock Flink's, are the ones that load. Half a patch set
 * would run a job in another mode than the one it asked for.
 *
 * <p>A failure is a {@link LinkageError}: that is what it is, and unlike an exception it leaves a
 * static initialiser unwrapped, with the fix as its first line.
 */
public final class Installation {
    private static final InstallationCheck CHECK =
            new InstallationCheck(
                    Installation.class.getClassLoader(), ExecutionConfig.class.getClassLoader());

    @Nullable private static final String PROBLEM = CHECK.problem();

    @Nullable
    private static final String DATA_STREAM_PROBLEM =
            CHECK.missing(
                    InstallationCheck.STREAMING,
                    "DataStream and SQL jobs",
                    "org/apache/flink/streaming/runtime/tasks/OperatorChain.class");

    @Nullable
    private static final String DATA_SET_PROBLEM =
            CHECK.missing(
                    InstallationCheck.DATASET,
                    "DataSet jobs",
                    "org/apache/flink/runtime/operators/BatchTask.class");

    private Installation() {}

    /** Fails if a module's classes are hidden by stock Flink's, or if versions are mixed. */
    public static void verify() {
        failOn(PROBLEM);
    }

    /** Also fails if flink-streaming-reuse is missing. */
    public static void verifyForDataStream() {
        verify();
        failOn(DATA_STREAM_PROBLEM);
    }

    /** Also fails if flink-dataset-reuse is missing. */
    public static void verifyForDataSet() {
        verify();
        failOn(DATA_SET_PROBLEM);
    }

    private static void failOn(@Nullable String problem) {
        if (problem != null) {
            throw new LinkageError(problem);
        }
    }
}
