package org.apache.flink.reuse.it.auto;

import org.apache.flink.reuse.it.auto.jobs.ClickJobs;
import org.apache.flink.reuse.it.auto.jobs.FraudJobs;
import org.apache.flink.reuse.it.auto.jobs.LogJobs;
import org.apache.flink.reuse.it.auto.jobs.OrderJobs;
import org.apache.flink.reuse.it.auto.jobs.SensorJobs;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

import static org.assertj.core.api.Assertions.assertThat;

/** AUTO on jobs as users write them: the same results, with few copies. */
class OrdinaryJobsTest {
    private static Map<String, Map<String, List<String>>> results;

    static List<Pipeline> jobs() {
        return Pipeline.in(
                ClickJobs.class, FraudJobs.class, LogJobs.class, OrderJobs.class, SensorJobs.class);
    }

    @BeforeAll
    static void runAll() throws Exception {
        results = Cluster.run(jobs(), "AUTO", "COPY_PER_OPERATOR");
    }

    @ParameterizedTest
    @MethodSource("jobs")
    void givesTheResultsOfCopying(Pipeline job) {
        assertThat(results.get("AUTO").get(job.name()))
                .isNotEmpty()
                .isEqualTo(results.get("COPY_PER_OPERATOR").get(job.name()));
    }

    @Test
    void dropsNineCopiesInTen() throws Exception {
        List<Verdict> verdicts = new ArrayList<>();
        for (Pipeline job : jobs()) {
            List<Verdict> ofJob = Verdict.on(job);
            assertThat(ofJob).as("edges with mutable records in %s", job).isNotEmpty();
            verdicts.addAll(ofJob);
        }
        List<Verdict> kept = verdicts.stream().filter(Verdict::copies).toList();
        int dropped = verdicts.size() - kept.size();
        double share = (double) dropped / verdicts.size();

        kept.forEach(System.out::println);
        System.out.printf(
                "AUTO drops the copy on %d of %d edges with mutable records (%.1f%%) in %d jobs.%n",
                dropped, verdicts.size(), 100 * share, jobs().size());
        assertThat(share).isGreaterThanOrEqualTo(0.9);
    }
}
