package org.apache.flink.reuse.system;

import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

/** A cluster on other JDKs than the build's, which all the other tests use. */
@OnCluster
@EnabledIfSystemProperty(named = JavaVersionTest.JAVA_HOMES, matches = ".+")
class JavaVersionTest {
    /** The system property that lists JDKs, like a class path. */
    static final String JAVA_HOMES = "java.homes";

    static Stream<Path> javaHomes() {
        return Stream.of(System.getProperty(JAVA_HOMES).split(File.pathSeparator))
                .map(Fixtures.CHECKOUT::resolve);
    }

    @ParameterizedTest
    @MethodSource("javaHomes")
    void everyModeRuns(Path javaHome, Testbed testbed) throws Exception {
        // Flink's scripts would take any other Java in place of a missing one.
        assertThat(javaHome.resolve("bin/java")).isExecutable();
        try (LoopbackCluster cluster = testbed.newCluster("java")) {
            cluster.onJava(javaHome).start(testbed.patched());
            List<LedgerRun> runs = new ArrayList<>();
            for (Mode mode : Mode.values()) {
                runs.add(new LedgerRun(testbed).in(mode).submit(cluster));
            }
            Path results = testbed.newFolder("probe");
            Map<String, ?> dataSetJob =
                    Map.of(
                            "programArgsList", List.of(results.toString(), "DataSet"),
                            "flinkConfiguration", Map.of(Mode.KEY, Mode.FULL_REUSE));
            Job.of(cluster.rest(), cluster.rest().run(testbed.jars().plain(), dataSetJob))
                    .awaitState("FINISHED");

            assertThat(results.resolve("DataSet")).hasContent("shared reused");
            LedgerRun.finishExactly(runs);
            for (Mode mode : Mode.values()) {
                runs.get(mode.ordinal()).assertRanIn(mode, cluster.taskManagers());
            }
            for (Server server : cluster.flinkServers()) {
                assertThat(server.process().info().command().map(Path::of).orElseThrow())
                        .startsWith(javaHome);
                // A generator that fails on this JDK would fall back on stock's code, with a
                // warning.
                assertThat(server.log().lines())
                        .noneMatch(
                                line -> line.matches(".* (WARN|ERROR) +org.apache.flink.reuse.*"));
            }
        }
    }
}
