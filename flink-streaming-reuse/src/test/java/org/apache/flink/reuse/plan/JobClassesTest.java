package org.apache.flink.reuse.plan;

import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.reuse.plan.AutoJobs.Part;
import org.apache.flink.reuse.testing.Sources;
import org.apache.flink.streaming.api.datastream.DataStream;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;

import static org.assertj.core.api.Assertions.assertThat;

/** Planning with a function that comes from the job's own class loader. */
class JobClassesTest {
    private static final Part SHARED = new Part();

    @TempDir Path classes;
    private WeakReference<ClassLoader> lastLoader;

    @BeforeEach
    void compile() throws Exception {
        Sources.compile(
                "User",
                """
                import org.apache.flink.api.common.functions.MapFunction;

                public class User implements MapFunction<Object, String> {
                    static class Helper {
                        static String prefix = "part ";
                    }

                    public String map(Object part) {
                        return Helper.prefix + (part != null);
                    }
                }
                """,
                classes);
    }

    @SuppressWarnings("unchecked")
    private String verdictOnUser() throws Exception {
        URL[] folder = {classes.toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(folder, getClass().getClassLoader())) {
            lastLoader = new WeakReference<>(loader);
            Object user = loader.loadClass("User").getConstructor().newInstance();
            DataStream<String> job =
                    AutoJobs.numbers()
                            .map(id -> SHARED)
                            .map((MapFunction<Part, String>) user, Types.STRING);
            Chain chain = AutoJobs.chains(job, loader).get(0);
            return ChainPlanner.plan(chain, ObjectReuseMode.AUTO)
                    .edge(chain.edges().get(1))
                    .toString();
        }
    }

    @Test
    void missingClassKeepsTheCopyAndIsNamed() throws Exception {
        Files.delete(classes.resolve("User$Helper.class"));

        assertThat(verdictOnUser())
                .startsWith("copied")
                .contains("User uses User$Helper, which is missing");
    }

    @Test
    void cachedVerdictsDoNotHoldTheClassLoader() throws Exception {
        assertThat(verdictOnUser()).contains("borrowed");
        for (int i = 0; i < 20 && lastLoader.get() != null; i++) {
            System.gc();
        }

        assertThat(lastLoader.get()).isNull();
    }
}
