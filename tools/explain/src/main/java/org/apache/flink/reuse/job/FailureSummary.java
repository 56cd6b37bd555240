package org.apache.flink.reuse.job;

import org.apache.flink.client.program.ProgramInvocationException;
import org.apache.flink.util.SerializedThrowable;

import org.apache.commons.lang3.exception.ExceptionUtils;

import javax.annotation.Nullable;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A failure in brief: its causes without Flink's wrapping, and where in the job it arose. */
public final class FailureSummary {
    private static final Pattern NOT_THE_JOB =
            Pattern.compile("(java|javax|jdk|sun|scala|picocli|org\\.apache\\.(flink|pekko))\\..*");

    /** Exceptions that say only that something below them failed. */
    private static final Pattern WRAPPER =
            Pattern.compile(
                    "(java\\.util\\.concurrent\\.(Execution|Completion)"
                            + "|org\\.apache\\.flink\\..*\\.(Job|JobExecution|ProgramInvocation|ExceptionInChainedOperator))"
                            + "Exception");

    private final Throwable failure;
    private final List<Throwable> chain;
    @Nullable private final StackTraceElement place;

    public FailureSummary(Throwable failure) {
        this.failure = failure;
        this.chain = ExceptionUtils.getThrowableList(failure);
        this.place =
                chain.stream()
                        .flatMap(
                                t ->
                                        Arrays.stream(t.getStackTrace())
                                                .filter(FailureSummary::isInJob)
                                                .limit(1))
                        .reduce((outer, inner) -> inner)
                        .orElse(null);
    }

    /** A line per cause. */
    public String inLines(String subject) {
        return isRefusal()
                ? refusal()
                : describe(subject, "\n  ") + "\nAdd --verbose for the log and the stack trace.";
    }

    public String inOneLine(String subject) {
        return (isRefusal() ? refusal() : describe(subject, ", ")).replaceAll("\\s+", " ");
    }

    /** Whether the jar or a setting was refused before main ran, in words meant for users. */
    private boolean isRefusal() {
        return place == null
                && failure.getMessage() != null
                && (failure instanceof ProgramInvocationException
                        || failure instanceof IllegalArgumentException);
    }

    private String refusal() {
        String message = failure.getMessage();
        if (failure.getCause() instanceof IOException) {
            return message + ": " + ExceptionUtils.getRootCause(failure).getMessage();
        }
        return message.contains("'Main-Class'")
                ? message + " Name the class with --class."
                : message;
    }

    private String describe(String subject, String separator) {
        Throwable root = chain.get(chain.size() - 1);
        return chain.stream()
                        .filter(t -> t == root || !WRAPPER.matcher(nameOf(t)).matches())
                        .map(t -> t instanceof SerializedThrowable ? t.getMessage() : t.toString())
                        .collect(Collectors.joining(separator + "caused by ", subject + ": ", ""))
                + (place == null ? "" : separator + "at " + place);
    }

    private static String nameOf(Throwable t) {
        return t instanceof SerializedThrowable
                ? ((SerializedThrowable) t).getOriginalErrorClassName()
                : t.getClass().getName();
    }

    private static boolean isInJob(StackTraceElement frame) {
        return !NOT_THE_JOB.matcher(frame.getClassName()).matches();
    }
}
