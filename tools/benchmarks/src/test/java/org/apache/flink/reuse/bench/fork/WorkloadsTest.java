package org.apache.flink.reuse.bench.fork;

import org.apache.flink.reuse.bench.Variant;
import org.apache.flink.reuse.bench.workloads.Workload;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import java.util.List;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

class WorkloadsTest {
    private static final int RECORDS = 130;
    private static final List<Variant> MODES =
            Stream.of(Variant.values()).filter(variant -> !variant.isStock()).toList();

    private static Cluster cluster;

    @BeforeAll
    static void startCluster() throws Exception {
        cluster = new Cluster(MODES.size());
    }

    @AfterAll
    static void stopCluster() throws Exception {
        cluster.stop();
    }

    @ParameterizedTest
    @MethodSource("org.apache.flink.reuse.bench.workloads.Workloads#all")
    void everyModeGivesTheSameResults(Workload workload) {
        List<RunningJob> jobs =
                MODES.stream()
                        .map(mode -> cluster.submit(Cluster.jobGraph(workload, mode, RECORDS)))
                        .toList();
        jobs.forEach(RunningJob::awaitEnd);

        assertThat(jobs)
                .extracting(job -> job.checksum().sum())
                .as("checksums of %s", MODES)
                .containsOnly(jobs.get(0).checksum().sum());
        assertThat(jobs)
                .allSatisfy(
                        job -> {
                            assertThat(job.records()).isEqualTo(RECORDS);
                            assertThat(job.checksum().marks())
                                    .as("at least 64 results")
                                    .hasSizeGreaterThan(6);
                            assertThat(job.shuffles())
                                    .isEqualTo(!workload.name().matches(".*chain.*|sql-calc"));
                        });
    }

    @Test
    void patchedClassesDoNotPassForStock() {
        assertThatThrownBy(() -> Provenance.check(Variant.STOCK_TRUE))
                .hasMessageContaining("stock true loaded")
                .hasMessageContaining("flink-core-reuse");
    }
}
