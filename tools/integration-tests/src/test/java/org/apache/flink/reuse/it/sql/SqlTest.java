package org.apache.flink.reuse.it.sql;

import org.apache.flink.configuration.Configuration;
import org.apache.flink.reuse.testing.StockClassLoader;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.as;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

/** Compares AUTO with unpatched Flink on SQL, and checks which edges keep their copy. */
class SqlTest {
    private static SqlJob job;
    private static SqlJob.Results stock;
    private static SqlJob.Results withoutCopies;
    private static SqlJob.Results auto;

    static List<Query> queries() {
        return Stream.of(Nexmark.queries(), Bridges.queries(), FunctionHazards.harmless())
                .flatMap(List::stream)
                .toList();
    }

    static List<Query> hazards() {
        return Stream.of(FunctionHazards.all(), ConnectorHazards.all(), Bridges.hazards())
                .flatMap(List::stream)
                .toList();
    }

    @BeforeAll
    static void runAll() throws Exception {
        job =
                new SqlJob(
                        Stream.concat(queries().stream(), hazards().stream()).toList(),
                        new Configuration());
        StockClassLoader unpatched = new StockClassLoader();
        stock = job.runOn(unpatched, false);
        withoutCopies = job.runOn(unpatched, true);
        auto = job.run();
    }

    @ParameterizedTest
    @MethodSource("queries")
    void queryDropsItsCopies(Query query) {
        assertStockResultsAndCopies(query);
        assertThat(job.verdictsOn(query)).hasSizeGreaterThan(query.copies().size());
    }

    @ParameterizedTest
    @MethodSource("hazards")
    void hazardNeedsACopyAndGetsIt(Query hazard) {
        assertThat(withoutCopies.of(hazard))
                .as("%s without copies", hazard)
                .isNotEqualTo(stock.of(hazard));
        assertStockResultsAndCopies(hazard);
    }

    @Test
    void anOverrideDecidesItsOwnEdgeAndIsLentNothing() throws Exception {
        Query query =
                Query.of(
                        "q",
                        tables ->
                                Sources.reusing(tables)
                                        .select("SELECT COALESCE(id, 0) FROM t WHERE id > 0"));

        assertThat(verdictsWith("q / Calc:COPY_PER_OPERATOR", query))
                .filteredOn(verdict -> verdict.contains(": copied: "))
                .singleElement(as(STRING))
                .startsWith("Source: t -> Calc: copied: an override");
        assertThat(verdictsWith("q / TableToDataSteam:DEFAULT", query))
                .filteredOn(verdict -> verdict.contains(": copied: "))
                .singleElement(as(STRING))
                .startsWith("Calc -> ConstraintEnforcer: copied: ")
                .endsWith("under an override");
    }

    private static List<String> verdictsWith(String overrides, Query query) throws Exception {
        Configuration options =
                Configuration.fromMap(Map.of("pipeline.object-reuse.overrides", overrides));
        return new SqlJob(List.of(query), options).verdictsOn(query);
    }

    private static void assertStockResultsAndCopies(Query query) {
        assertThat(stock.of(query).values()).as(query.name()).isNotEmpty().noneMatch(List::isEmpty);
        assertThat(auto.of(query)).as("%s under AUTO", query).isEqualTo(stock.of(query));
        assertThat(job.copiesOf(query))
                .as("the copies of %s", query)
                .zipSatisfy(query.copies(), (verdict, part) -> assertThat(verdict).contains(part));
    }
}
