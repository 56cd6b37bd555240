package org.apache.flink.reuse.it;

import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ResourceManagerOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.reuse.testing.Sources;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.InstantiationUtil;
import org.apache.flink.util.TemporaryClassLoaderContext;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Date;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/** A session cluster must not keep the classes of finished jobs, or those generated for them. */
public class ClassUnloadingTest {

    private static final int JOBS = 200;

    private static final String JOB =
            """
            import org.apache.flink.reuse.it.ClassUnloadingTest;
            import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
            import org.apache.flink.streaming.api.functions.sink.SinkFunction;

            public class Job {
                public static class Place { public double latitude; public transient int hash; }
                public static class Visit { public long id; public Place place = new Place(); }
                public static class Sink implements SinkFunction<Visit> {
                    public void invoke(Visit visit, Context context) {
                        ClassUnloadingTest.saw(visit);
                    }
                }
                public static void define(StreamExecutionEnvironment env) {
                    env.fromSequence(1, 1).map(id -> new Visit()).keyBy(visit -> visit.id)
                            .map(visit -> visit).addSink(new Sink());
                }
            }
            """;

    private static final Queue<WeakReference<ClassLoader>> LOADERS = new ConcurrentLinkedQueue<>();

    /** Called by each job, on the TaskManager. */
    public static void saw(Object record) {
        LOADERS.add(new WeakReference<>(record.getClass().getClassLoader()));
    }

    @Test
    void finishedJobsLeaveNoClassesBehind(@TempDir Path classes) throws Exception {
        Sources.compile("Job", JOB, classes);
        URL userCode = classes.toUri().toURL();
        Configuration settings = new Configuration();
        settings.set(ResourceManagerOptions.REQUIREMENTS_CHECK_DELAY, Duration.ZERO);
        settings.set(RestOptions.BIND_ADDRESS, "localhost");
        MiniClusterConfiguration configuration =
                new MiniClusterConfiguration.Builder()
                        .setConfiguration(settings)
                        .withRandomPorts()
                        .build();
        try (MiniCluster cluster = new MiniCluster(configuration)) {
            cluster.start();
            run(cluster, userCode, JOBS / 2);
            long halfway = metaspaceAfterCollection();
            run(cluster, userCode, JOBS / 2);
            long growth = metaspaceAfterCollection() - halfway;

            assertThat(LOADERS).hasSize(JOBS);
            // The cluster may not have let go of the last jobs yet.
            assertThat(LOADERS.stream().filter(loader -> loader.get() != null))
                    .hasSizeLessThanOrEqualTo(2);
            assertThat(growth).isLessThan(1 << 20);
        }
    }

    private static void run(MiniCluster cluster, URL userCode, int jobs) throws Exception {
        String[] modes = {"AUTO", "COPY_PER_OPERATOR", "DEFAULT", "FULL_REUSE"};
        for (int i = 0; i < jobs; i++) {
            cluster.executeJobBlocking(jobGraph(userCode, modes[i % modes.length]));
        }
    }

    private static JobGraph jobGraph(URL userCode, String mode) throws Exception {
        try (URLClassLoader client =
                        new URLClassLoader(new URL[] {userCode}, JobGraph.class.getClassLoader());
                TemporaryClassLoaderContext context = TemporaryClassLoaderContext.of(client)) {
            Configuration configuration = new Configuration();
            configuration.setString("pipeline.object-reuse", mode);
            StreamExecutionEnvironment env = new StreamExecutionEnvironment(configuration, client);
            env.setParallelism(1);
            client.loadClass("Job")
                    .getMethod("define", StreamExecutionEnvironment.class)
                    .invoke(null, env);
            JobGraph graph = env.getStreamGraph().getJobGraph(client, null);
            graph.setClasspaths(List.of(userCode));
            return graph;
        }
    }

    /** Java serialization holds classes softly, so this collects as a full heap would. */
    private static long metaspaceAfterCollection() throws Exception {
        // More than the heap, so that it fails at once, after clearing every soft reference.
        int longs = (int) Math.min(Integer.MAX_VALUE - 8, Runtime.getRuntime().maxMemory() / 4);
        for (int i = 0; i < 2; i++) {
            assertThatThrownBy(() -> assertThat(new long[longs]).isNull())
                    .isInstanceOf(OutOfMemoryError.class);
            // Its caches drop cleared entries only when they are next used.
            InstantiationUtil.clone(new Date());
            System.gc();
        }
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getName().equals("Metaspace"))
                .findAny()
                .orElseThrow()
                .getUsage()
                .getUsed();
    }
}
