package org.apache.flink.reuse.it.auto;

import org.apache.flink.reuse.it.auto.libraries.AvroHazards;
import org.apache.flink.reuse.it.auto.libraries.BindingHazards;
import org.apache.flink.reuse.it.auto.libraries.ChillHazards;
import org.apache.flink.reuse.it.auto.libraries.LibraryJobs;
import org.apache.flink.reuse.it.auto.libraries.TreeHazards;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

/** Jobs on libraries' records give stock Flink's results under AUTO, and the plain ones no copy. */
class LibraryHazardTest {
    private static Map<String, Map<String, List<String>>> stock;
    private static Map<String, List<String>> auto;

    static List<Pipeline> hazards() {
        return Pipeline.in(
                AvroHazards.class, BindingHazards.class, ChillHazards.class, TreeHazards.class);
    }

    static List<Pipeline> jobs() {
        return Pipeline.in(LibraryJobs.class);
    }

    @BeforeAll
    static void runAll() throws Exception {
        List<Pipeline> pipelines = Stream.concat(hazards().stream(), jobs().stream()).toList();
        stock = StockFlink.run(pipelines, "false", "true");
        auto = Cluster.run(pipelines, "AUTO").get("AUTO");
    }

    @ParameterizedTest
    @MethodSource("hazards")
    void hazardNeedsTheCopyAndGetsIt(Pipeline hazard) {
        List<String> expected = stock.get("false").get(hazard.name());

        assertThat(stock.get("true").get(hazard.name()))
                .as("without copies")
                .isNotEqualTo(expected);
        assertThat(auto.get(hazard.name())).as("%s under AUTO", hazard).isEqualTo(expected);
    }

    @ParameterizedTest
    @MethodSource("jobs")
    void plainJobGetsNoCopy(Pipeline job) throws Exception {
        assertThat(auto.get(job.name())).isNotEmpty().isEqualTo(stock.get("false").get(job.name()));
        assertThat(Verdict.on(job)).isNotEmpty().filteredOn(Verdict::copies).isEmpty();
    }
}
