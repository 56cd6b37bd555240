package org.apache.flink.reuse.job;

import org.apache.flink.client.ClientUtils;
import org.apache.flink.client.deployment.executors.LocalExecutor;
import org.apache.flink.client.deployment.executors.LocalExecutorFactory;
import org.apache.flink.client.program.PackagedProgram;
import org.apache.flink.client.program.ProgramInvocationException;
import org.apache.flink.configuration.ConfigUtils;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.core.execution.PipelineExecutor;
import org.apache.flink.core.execution.PipelineExecutorFactory;
import org.apache.flink.core.execution.PipelineExecutorServiceLoader;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.plugin.PluginManager;
import org.apache.flink.reuse.arguments.JobArguments;
import org.apache.flink.reuse.config.ReuseOption;

import javax.annotation.Nullable;

import java.net.URL;
import java.util.function.Function;
import java.util.stream.Stream;

/** A job's jar, loaded as {@code bin/flink run} loads it, whose jobs go to an executor of ours. */
public final class JobJar implements AutoCloseable {
    private final Configuration configuration;
    private final PackagedProgram program;

    /** The arguments' settings beat those of {@code base}. */
    public JobJar(JobArguments arguments, Configuration base, @Nullable PluginManager plugins)
            throws ProgramInvocationException {
        configuration = new Configuration(base);
        arguments.settings().forEach(configuration::setString);
        configuration.set(DeploymentOptions.TARGET, LocalExecutor.NAME);
        configuration.set(DeploymentOptions.ATTACHED, true);
        // A bad mode must fail before any of the job's code runs.
        ReuseOption.read(configuration);
        FileSystem.initialize(configuration, plugins);
        program =
                PackagedProgram.newBuilder()
                        .setJarFile(arguments.jar().toFile())
                        .setEntryPointClassName(arguments.mainClass())
                        .setConfiguration(configuration)
                        .setArguments(arguments.mainArguments().toArray(new String[0]))
                        .build();
        ConfigUtils.encodeCollectionToConfig(
                configuration,
                PipelineOptions.JARS,
                program.getJobJarAndDependencies(),
                URL::toString);
    }

    public void runMain(Function<Configuration, PipelineExecutor> executors)
            throws ProgramInvocationException {
        PipelineExecutorServiceLoader loader =
                new PipelineExecutorServiceLoader() {
                    @Override
                    public PipelineExecutorFactory getExecutorFactory(Configuration ignored) {
                        return new LocalExecutorFactory() {
                            @Override
                            public PipelineExecutor getExecutor(Configuration ofJob) {
                                return executors.apply(ofJob);
                            }
                        };
                    }

                    @Override
                    public Stream<String> getExecutorNames() {
                        return Stream.of(LocalExecutor.NAME);
                    }
                };
        ClientUtils.executeProgram(loader, configuration, program, false, true);
    }

    public ClassLoader classLoader() {
        return program.getUserCodeClassLoader();
    }

    @Override
    public void close() {
        program.close();
    }
}
