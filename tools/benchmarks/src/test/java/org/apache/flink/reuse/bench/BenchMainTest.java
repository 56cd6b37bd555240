package org.apache.flink.reuse.bench;

import org.apache.flink.reuse.bench.report.Measurement;
import org.apache.flink.reuse.bench.report.Results;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;

import static org.assertj.core.api.Assertions.assertThat;

class BenchMainTest {
    private final StringWriter output = new StringWriter();

    @TempDir private Path folder;

    private int bench(String... arguments) {
        PrintWriter writer = new PrintWriter(output);
        return BenchMain.commandLine().setOut(writer).setErr(writer).execute(arguments);
    }

    @Test
    void timesStockAndPatchedForksThenResumesAndMerges() throws IOException {
        String first = folder.resolve("first").toString();
        Path json = Path.of(first, "results.json");
        String[] run = {
            "shuffle-stringfree",
            "-v",
            "stock-true, default",
            "--min-warmup=0",
            "--max-warmup=0",
            "--cds=true",
            "-t",
            "0.1",
            "--jvm-arg=-XX:TieredStopAtLevel=1",
            "-o",
            first
        };

        assertThat(bench(run)).as("%s", output).isZero();
        Results results = Results.read(json);
        assertThat(results.measurements())
                .extracting(Measurement::variant)
                .containsExactly(Variant.STOCK_TRUE, Variant.DEFAULT);
        assertThat(results.measurements())
                .flatExtracting(Measurement::slices)
                .hasSize(4)
                .allSatisfy(
                        slice -> assertThat(slice.bytes()).isGreaterThan(slice.receiverBytes()));
        assertThat(output.toString())
                .contains("DEFAULT / stock", "receiving task", "No checksums differ");

        assertThat(bench(run)).as("a second run into the same folder").isEqualTo(2);
        assertThat(bench("shuffle-stringfree", "-v", "DEFAULT", "--resume", "-o", first)).isZero();
        assertThat(bench("--merge", json.toString(), "-o", folder.toString())).isZero();
        assertThat(Results.read(folder.resolve("results.json"))).isEqualTo(results);
    }

    @Test
    void aFailedForkNamesItsLog() {
        assertThat(
                        bench(
                                "chain8-long",
                                "-v",
                                "auto",
                                "--jvm-arg=-XX:+NoSuchFlag",
                                "-o",
                                folder.toString()))
                .isEqualTo(1);

        Path log = folder.resolve("logs/chain8-long.AUTO.1.log");
        assertThat(output.toString()).contains("See " + log);
        assertThat(log).content().contains("NoSuchFlag");
    }

    @ParameterizedTest
    @CsvSource({
        "parquet, No workload matches 'parquet'",
        "chain(, no regular expression",
        "--variants=fast, is none of",
        "--forks=0, at least 1",
        "--time=0, at least 0.05",
        "--resume, needs --out",
        "--merge=absent.json, absent.json"
    })
    void badArgumentsAreNamed(String argument, String message) {
        assertThat(bench(argument)).isNotZero();
        assertThat(output.toString()).contains(message);
    }
}
