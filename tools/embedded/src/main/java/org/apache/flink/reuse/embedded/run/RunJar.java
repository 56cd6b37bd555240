package org.apache.flink.reuse.embedded.run;

import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.reuse.arguments.JobArguments;
import org.apache.flink.reuse.job.FailureSummary;
import org.apache.flink.reuse.job.JobJar;

import org.slf4j.LoggerFactory;

import java.io.PrintStream;

/** Runs a job's jar on embedded clusters. The launcher has checked the arguments. */
public final class RunJar {
    private RunJar() {}

    public static void main(String[] args) {
        // The job may leave threads behind.
        System.exit(run(args, System.err));
    }

    static int run(String[] args, PrintStream err) {
        JobArguments arguments = new JobArguments();
        JobArguments.parser(arguments).parseArgs(args);
        arguments.setLogLevel();
        Configuration defaults = new Configuration().set(CoreOptions.DEFAULT_PARALLELISM, 1);
        try (JobJar jar = new JobJar(arguments, defaults, null)) {
            EmbeddedJobs jobs = new EmbeddedJobs(err::println);
            jar.runMain(jobs::executorFor);
            if (jobs.awaitAll() == 0) {
                err.println(
                        "flink-reuse: main submitted no job through getExecutionEnvironment(),"
                                + " so the mode and settings had no effect.");
            }
            return 0;
        } catch (Exception | LinkageError | AssertionError e) {
            LoggerFactory.getLogger(RunJar.class).info("The job failed.", e);
            err.println("flink-reuse: " + new FailureSummary(e).inLines("The job failed"));
            return 1;
        }
    }
}
