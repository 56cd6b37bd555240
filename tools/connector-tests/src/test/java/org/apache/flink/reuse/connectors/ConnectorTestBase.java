package org.apache.flink.reuse.connectors;

import org.apache.flink.reuse.connectors.rig.Case;
import org.apache.flink.reuse.connectors.rig.Case.Kind;
import org.apache.flink.reuse.connectors.rig.Cluster;
import org.apache.flink.reuse.connectors.rig.ExternalSystem;
import org.apache.flink.reuse.connectors.rig.Mode;
import org.apache.flink.reuse.connectors.rig.Runner;
import org.apache.flink.reuse.connectors.rig.Runner.Run;
import org.apache.flink.util.IOUtils;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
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
    private ExternalSystem system;
    private Runner patched;
    private Runner stock;
    private Map<String, List<String>> stockResults;
    private int jobs;

    /** Stock Flink runs the first. */
    abstract List<String> releases();

    abstract List<Class<?>> pipelineClasses();

    abstract ExternalSystem startSystem(Path folder) throws Exception;

    void stopSystem() throws Exception {}

    /** The mode in which the hazards must go wrong. */
    Mode withoutCopies() {
        return Mode.STOCK_WITHOUT_COPIES;
    }

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        system = startSystem(folder);
        patched = new Cluster(system.address());
        stock = Cluster.onStockFlink(system.address());
        stockResults = run(releases().get(0), Mode.STOCK, ofKinds(Kind.values())).results();
    }

    @AfterAll
    void stop() throws Exception {
        IOUtils.closeAll(patched, stock, this::stopSystem);
    }

    @ParameterizedTest
    @MethodSource("releases")
    void ordinaryPipelinesMakeNoCopy(String release) throws Exception {
        assertThat(runLikeStock(release, Mode.NOTHING_SET, ofKinds(ORDINARY)).copies()).isEmpty();
    }

    @Test
    void hazardsDifferWithoutCopies() throws Exception {
        Run run = run(releases().get(0), withoutCopies(), ofKinds(HAZARD, HAZARD_IN_ANY_MODE));

        assertThat(run.results().keySet())
                .isNotEmpty()
                .filteredOn(name -> run.results().get(name).equals(stockResults.get(name)))
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("releases")
    void hazardsGetTheirCopiesUnderAuto(String release) throws Exception {
        Run run = runLikeStock(release, Mode.NOTHING_SET, ofKinds(HAZARD, HAZARD_IN_ANY_MODE));

        assertThat(run.copies()).isNotEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"COPY_PER_OPERATOR", "DEFAULT", "FULL_REUSE"})
    void otherModesGiveTheSameResults(Mode mode) throws Exception {
        runLikeStock(releases().get(0), mode, ofKinds(ORDINARY, HAZARD_IN_ANY_MODE));
    }

    Map<String, List<String>> stockResults() {
        return stockResults;
    }

    /** Runs the pipelines, and asserts that each has stock Flink's results. */
    Run runLikeStock(String release, Mode mode, List<Method> pipelines) throws Exception {
        Run run = run(release, mode, pipelines);
        assertThat(run.results()).isNotEmpty();
        assertSoftly(
                softly ->
                        run.results()
                                .forEach(
                                        (name, results) ->
                                                softly.assertThat(results)
                                                        .as(name)
                                                        .isNotEmpty()
                                                        .isEqualTo(stockResults.get(name))));
        return run;
    }

    /** The results, sorted, are what was reported and what was written. */
    private Run run(String release, Mode mode, List<Method> pipelines) throws Exception {
        String prefix = "job" + ++jobs + "_";
        Run run = (mode.isStock ? stock : patched).run(release, mode, pipelines, prefix);
        Map<String, List<String>> written = system.contents();
        run.results()
                .forEach(
                        (name, results) -> {
                            results.addAll(written.getOrDefault(prefix + name, List.of()));
                            results.sort(null);
                        });
        return run;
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
