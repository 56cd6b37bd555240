package org.apache.flink.reuse.embedded.run;

import org.apache.flink.client.ClientUtils;
import org.apache.flink.client.deployment.executors.LocalExecutor;
import org.apache.flink.client.program.PackagedProgram;
import org.apache.flink.configuration.ConfigUtils;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.reuse.config.ReuseOption;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import java.io.File;
import java.io.PrintStream;
import java.net.URL;
import java.util.List;

/**
 * Runs a job's jar the way {@code bin/flink run} does, but on embedded clusters. The launcher
 * passes {@code JAR CLASS KEY=VALUE... -- ARG...}, with an empty CLASS for the one in the manifest.
 */
public final class RunJar {
    private static final Logger LOG = LoggerFactory.getLogger(RunJar.class);

    private RunJar() {}

    public static void main(String[] args) {
        // The job may leave threads behind.
        System.exit(run(List.of(args), System.err));
    }

    static int run(List<String> args, PrintStream err) {
        int separator = args.indexOf("--");
        try {
            int jobs =
                    execute(
                            new File(args.get(0)),
                            args.get(1),
                            configuration(args.subList(2, separator)),
                            args.subList(separator + 1, args.size()),
                            err);
            if (jobs == 0) {
                err.println(
                        "flink-reuse: main submitted no job through getExecutionEnvironment(),"
                                + " so the mode and settings had no effect.");
            }
            return 0;
        } catch (Exception | LinkageError | AssertionError e) {
            LOG.info("The job failed.", e);
            err.println("flink-reuse: " + FailureSummary.of(e));
            return 1;
        }
    }

    private static Configuration configuration(List<String> settings) {
        Configuration configuration = new Configuration();
        configuration.set(CoreOptions.DEFAULT_PARALLELISM, 1);
        for (String setting : settings) {
            String[] keyAndValue = setting.split("=", 2);
            configuration.setString(keyAndValue[0].strip(), keyAndValue[1].strip());
        }
        configuration.set(DeploymentOptions.TARGET, LocalExecutor.NAME);
        configuration.set(DeploymentOptions.ATTACHED, true);
        // A bad mode must fail before any of the job's code runs.
        ReuseOption.read(configuration);
        return configuration;
    }

    private static int execute(
            File jar,
            String mainClass,
            Configuration configuration,
            List<String> jobArguments,
            PrintStream err)
            throws Exception {
        FileSystem.initialize(configuration, null);
        try (PackagedProgram program =
                PackagedProgram.newBuilder()
                        .setJarFile(jar)
                        .setEntryPointClassName(mainClass.isEmpty() ? null : mainClass)
                        .setConfiguration(configuration)
                        .setArguments(jobArguments.toArray(String[]::new))
                        .build()) {
            ConfigUtils.encodeCollectionToConfig(
                    configuration,
                    PipelineOptions.JARS,
                    program.getJobJarAndDependencies(),
                    URL::toString);
            EmbeddedJobs jobs = new EmbeddedJobs(err::println);
            ClientUtils.executeProgram(jobs, configuration, program, false, true);
            return jobs.awaitAll();
        }
    }
}
