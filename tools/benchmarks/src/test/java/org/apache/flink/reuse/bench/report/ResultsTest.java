package org.apache.flink.reuse.bench.report;

import org.apache.flink.reuse.bench.Variant;
import org.apache.flink.reuse.bench.workloads.Workloads;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

import static org.assertj.core.api.Assertions.assertThat;

class ResultsTest {
    private static Measurement fork(
            String workload, Variant variant, List<Long> checksums, double... nanos) {
        List<Slice> slices =
                Arrays.stream(nanos).mapToObj(time -> new Slice(time, time, 64, 0)).toList();
        return new Measurement(
                workload,
                Workloads.named(workload).api(),
                variant,
                "one group",
                "here",
                false,
                1,
                true,
                slices,
                checksums);
    }

    private static Measurement chain(Variant variant, double... nanos) {
        return fork("chain8-long", variant, List.of(1L), nanos);
    }

    @ParameterizedTest
    @CsvSource({
        "chain8-long, AUTO, 10", "chain8-long, COPY_PER_OPERATOR, 10", "chain8-long, DEFAULT, 2",
                "chain8-long, FULL_REUSE, 2",
        "dataset-chain8, AUTO, 10", "dataset-chain8, COPY_PER_OPERATOR, ",
                "dataset-chain8, DEFAULT, 10", "dataset-chain8, FULL_REUSE, 2"
    })
    void aModeIsComparedWithItsStockSetting(String workload, Variant mode, Double speedUp) {
        Comparison comparison =
                new Comparison(
                        List.of(
                                fork(workload, Variant.STOCK_FALSE, List.of(1L), 100),
                                fork(workload, Variant.STOCK_TRUE, List.of(1L), 20),
                                fork(workload, mode, List.of(1L), 10)));

        assertThat(comparison.speedUpOverStock(mode).map(Estimate::median))
                .isEqualTo(Optional.ofNullable(speedUp));
    }

    @Test
    void forksArePooledAndOutliersIgnored() {
        Results results =
                new Results(List.of(chain(Variant.AUTO, 90, 100, 5000)))
                        .plus(List.of(chain(Variant.AUTO, 80, 110)));

        assertThat(Reports.text(results)).containsPattern("chain8-long +100 \\+-10%");
    }

    @Test
    void aBusySpellThatHitsBothVariantsLeavesTheRatio() {
        Comparison comparison =
                new Comparison(
                        List.of(
                                chain(Variant.STOCK_TRUE, 100, 100, 300, 300, 300),
                                chain(Variant.DEFAULT, 50, 50, 50, 150, 150)));

        assertThat(comparison.speedUpOverStock(Variant.DEFAULT))
                .map(Estimate::median)
                .contains(2.0);
    }

    @Test
    void laterForksReplaceOnlyTheirOwnWorkload() {
        Measurement other = fork("sql-calc", Variant.AUTO, List.of(1L), 70);
        Results earlier = new Results(List.of(chain(Variant.AUTO, 90), other));

        Results merged = earlier.replacedBy(new Results(List.of(chain(Variant.AUTO, 40))));

        assertThat(merged.measurements()).containsExactly(other, chain(Variant.AUTO, 40));
    }

    @Test
    void checksumsAreComparedAsFarAsBothForksCame() {
        Results results =
                new Results(
                        List.of(
                                fork("chain8-long", Variant.STOCK_FALSE, List.of(1L, 2L), 1),
                                fork("chain8-long", Variant.STOCK_TRUE, List.of(1L, 2L, 3L, 4L), 1),
                                fork("chain8-long", Variant.AUTO, List.of(1L, 2L, 9L), 1),
                                fork("chain8-long", Variant.DEFAULT, List.of(), 1)));

        assertThat(results.disagreements())
                .containsExactly(
                        "chain8-long: the results of AUTO differ from those of stock true",
                        "chain8-long: DEFAULT gave no results");
        assertThat(Reports.text(results))
                .contains("differ from")
                .doesNotContain("No checksums differ");
    }

    @Test
    void everyFormatIsWritten(@TempDir Path folder) throws IOException {
        Results results =
                new Results(List.of(chain(Variant.STOCK_TRUE, 100), chain(Variant.DEFAULT, 50)));

        Reports.write(results, folder);

        assertThat(Results.read(folder.resolve("results.json"))).isEqualTo(results);
        assertThat(folder.resolve("results.md"))
                .content()
                .containsPattern("\\| chain8-long \\| +2.00x \\+-0% \\|");
        assertThat(folder.resolve("results.svg"))
                .content()
                .contains(">chain8-long<", ">10.0<", ">20.0<");
    }
}
