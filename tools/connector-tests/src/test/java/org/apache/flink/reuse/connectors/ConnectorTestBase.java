package org.apache.flink.reuse.connectors;

import org.apache.flink.reuse.connectors.rig.Case;
import org.apache.flink.reuse.connectors.rig.Case.Kind;
import org.apache.flink.reuse.connectors.rig.Cluster;
import org.apache.flink.reuse.connectors.rig.Cluster.Run;
import org.apache.flink.reuse.connectors.rig.Mode;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

import static org.apache.flink.reuse.connectors.rig.Case.Kind.HAZARD;
import static org.apache.flink.reuse.connectors.rig.Case.Kind.HAZARD_IN_ANY_MODE;
import static org.apache.flink.reuse.connectors.rig.Case.Kind.ORDINARY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

/** Holds each release of a connector to what the {@link Kind} of each pipeline promises. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ConnectorTestBase {
    private final Map<String, Run> withCopies = new HashMap<>();

    Cluster cluster;

    abstract List<String> releases();

    abstract List<Class<?>> pipelineClasses();

    abstract Cluster.ExternalSystem startSystem(Path folder) throws Exception;

    abstract void stopSystem() throws Exception;

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        cluster = new Cluster(startSystem(folder));
    }

    @AfterAll
    void stop() throws Exception {
        try {
            cluster.close();
        } finally {
            stopSystem();
        }
    }

    @ParameterizedTest
    @MethodSource("releases")
    void ordinaryPipelinesMakeNoCopy(String release) throws Exception {
        Run run = cluster.run(release, Mode.NOTHING_SET, ofKinds(ORDINARY));

        assertSameResults(run, release);
        assertThat(run.copies()).isEmpty();
        assertThat(withCopies(release).copies()).isNotEmpty();
    }

    @ParameterizedTest
    @MethodSource("releases")
    void hazardsDifferWithoutCopies(String release) throws Exception {
        Run run = cluster.run(release, Mode.NO_COPIES, ofKinds(HAZARD, HAZARD_IN_ANY_MODE));

        Map<String, List<String>> right = withCopies(release).results();
        assertThat(run.results().keySet())
                .isNotEmpty()
                .filteredOn(name -> run.results().get(name).equals(right.get(name)))
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("releases")
    void hazardsAreRightUnderAuto(String release) throws Exception {
        assertSameResults(
                cluster.run(release, Mode.NOTHING_SET, ofKinds(HAZARD, HAZARD_IN_ANY_MODE)),
                release);
    }

    @ParameterizedTest
    @MethodSource("releases")
    void contractModesGiveTheSameResults(String release) throws Exception {
        for (Mode mode : List.of(Mode.DEFAULT, Mode.FULL_REUSE)) {
            assertSameResults(
                    cluster.run(release, mode, ofKinds(ORDINARY, HAZARD_IN_ANY_MODE)), release);
        }
    }

    /** All pipelines under COPY_PER_OPERATOR. */
    Run withCopies(String release) throws Exception {
        if (!withCopies.containsKey(release)) {
            withCopies.put(
                    release, cluster.run(release, Mode.COPY_PER_OPERATOR, ofKinds(Kind.values())));
        }
        return withCopies.get(release);
    }

    void assertSameResults(Run run, String release) throws Exception {
        Map<String, List<String>> right = withCopies(release).results();
        assertThat(run.results()).isNotEmpty();
        assertSoftly(
                softly ->
                        run.results()
                                .forEach(
                                        (name, results) ->
                                                softly.assertThat(results)
                                                        .as(name)
                                                        .isNotEmpty()
                                                        .isEqualTo(right.get(name))));
    }

    List<Method> named(String... names) {
        return pipelines(method -> List.of(names).contains(method.getName()));
    }

    private List<Method> ofKinds(Kind... kinds) {
        return pipelines(
                method -> List.of(kinds).contains(method.getAnnotation(Case.class).value()));
    }

    private List<Method> pipelines(Predicate<Method> wanted) {
        return pipelineClasses().stream()
                .flatMap(type -> Arrays.stream(type.getMethods()))
                .filter(method -> method.isAnnotationPresent(Case.class) && wanted.test(method))
                .sorted(Comparator.comparing(Method::getName))
                .toList();
    }
}
