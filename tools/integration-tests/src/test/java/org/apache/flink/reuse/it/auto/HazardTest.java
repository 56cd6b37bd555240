package org.apache.flink.reuse.it.auto;

import org.apache.flink.reuse.it.auto.hazards.HarmlessTwins;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

/** Jobs that depend on the chain copy give stock Flink's results under AUTO. */
class HazardTest {
    private static Map<String, List<String>> stock;
    private static Map<String, List<String>> withoutCopies;
    private static Map<String, List<String>> auto;

    static List<Hazard> hazards() {
        return Hazard.all();
    }

    static List<Pipeline> twins() {
        return Pipeline.in(HarmlessTwins.class);
    }

    @BeforeAll
    static void runAll() throws Exception {
        List<Pipeline> pipelines =
                Stream.concat(hazards().stream().map(Hazard::pipeline), twins().stream()).toList();
        var unpatched = StockFlink.run(pipelines, "false", "true");
        stock = unpatched.get("false");
        withoutCopies = unpatched.get("true");
        auto = Cluster.run(pipelines, "AUTO").get("AUTO");
    }

    @ParameterizedTest
    @MethodSource("hazards")
    void hazardNeedsTheCopyAndGetsIt(Hazard hazard) throws IOException {
        String name = hazard.pipeline().name();
        List<String> expected = stock.get(name);

        assertThat(withoutCopies.get(name)).as("%s without copies", name).isNotEqualTo(expected);
        assertThat(auto.get(name)).as("%s under AUTO", name).isEqualTo(expected);
        assertThat(hazard.guiltyLines()).as("marked lines of %s", name).isNotEmpty();
    }

    @ParameterizedTest
    @MethodSource("twins")
    void twinNeedsNoCopyAndGetsNone(Pipeline twin) throws Exception {
        List<String> expected = stock.get(twin.name());

        assertThat(withoutCopies.get(twin.name())).as(twin.name()).isNotEmpty().isEqualTo(expected);
        assertThat(auto.get(twin.name())).as(twin.name()).isEqualTo(expected);
        assertThat(Verdict.on(twin)).isNotEmpty().noneMatch(Verdict::copies);
    }
}
