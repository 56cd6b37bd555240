package org.apache.flink.reuse.embedded.run;

import org.apache.flink.client.program.ProgramInvocationException;
import org.apache.flink.util.SerializedThrowable;

import org.apache.commons.lang3.exception.ExceptionUtils;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A failure in a few lines: its causes without Flink's wrapping, and where in the job it arose. */
final class FailureSummary {
    private static final Pattern NOT_THE_JOB =
            Pattern.compile("(java|javax|jdk|sun|scala|org\\.apache\\.(flink|pekko))\\..*");

    /** Exceptions that say only that something below them failed. */
    private static final Pattern WRAPPER =
            Pattern.compile(
                    "(java\\.util\\.concurrent\\.(Execution|Completion)"
                            + "|org\\.apache\\.flink\\..*\\.(Job|JobExecution|ProgramInvocation|ExceptionInChainedOperator))"
                            + "Exception");

    private FailureSummary() {}

    static String of(Throwable failure) {
        List<Throwable> chain = ExceptionUtils.getThrowableList(failure);
        Optional<StackTraceElement> place =
                chain.stream()
                        .flatMap(t -> firstFrameInJob(t).stream())
                        .reduce((outer, inner) -> inner);
        if (place.isEmpty()
                && (failure instanceof ProgramInvocationException
                        || failure instanceof IllegalArgumentException)) {
            // The jar or a setting was refused before main ran, in words meant for users.
            return failure.getMessage();
        }
        Throwable root = chain.get(chain.size() - 1);
        return chain.stream()
                        .filter(t -> t == root || !WRAPPER.matcher(nameOf(t)).matches())
                        .map(t -> t instanceof SerializedThrowable ? t.getMessage() : t.toString())
                        .collect(Collectors.joining("\n  caused by ", "The job failed: ", ""))
                + place.map(frame -> "\n  at " + frame).orElse("")
                + "\nAdd --verbose for the log and the stack trace.";
    }

    private static String nameOf(Throwable t) {
        return t instanceof SerializedThrowable serialized
                ? serialized.getOriginalErrorClassName()
                : t.getClass().getName();
    }

    private static Optional<StackTraceElement> firstFrameInJob(Throwable t) {
        return Arrays.stream(t.getStackTrace())
                .filter(frame -> !NOT_THE_JOB.matcher(frame.getClassName()).matches())
                .findFirst();
    }
}
