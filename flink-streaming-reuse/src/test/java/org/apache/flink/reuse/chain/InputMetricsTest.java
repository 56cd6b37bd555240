package org.apache.flink.reuse.chain;

import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.reuse.config.AuditOption;
import org.apache.flink.reuse.config.OverridesOption;
import org.apache.flink.runtime.rest.util.RestMapperUtils;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.co.CoMapFunction;
import org.apache.flink.test.junit5.InjectClusterRESTAddress;

import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

import static org.assertj.core.api.Assertions.assertThat;

class InputMetricsTest extends JobTestBase {

    private static Object gauge(JobID job, String name) {
        return ((Gauge<?>) metrics.findMetric(job, name).orElseThrow()).getValue();
    }

    @ParameterizedTest
    @CsvSource({
        "COPY_PER_OPERATOR, COPY, 300, READ_FRESH, false",
        "DEFAULT, SAME_RECORD, 0, READ_FRESH, true",
        "FULL_REUSE, SAME_RECORD, 0, READ_REUSING, true"
    })
    void metricsAndRestShowWhatTheModeDoes(
            String mode,
            String chained,
            long copies,
            String network,
            boolean flag,
            @InjectClusterRESTAddress URI rest)
            throws Exception {
        StreamExecutionEnvironment env = environment(mode);
        DataStream<Probe> probes =
                env.fromSequence(1, 300).map(Probe::of, Probe.TYPE).filter(p -> true).name("Pass");
        probes.connect(probes).map(new Ids()).name("Both");
        JobID job = env.execute().getJobID();

        assertThat(gauge(job, "Pass.0.objectReuse.handOver")).isEqualTo(chained);
        assertThat(gauge(job, "Pass.0.objectReuse.handOverCode"))
                .isEqualTo(List.of("COPY", "NEW_ENVELOPE", "SAME_RECORD").indexOf(chained));
        assertThat(gauge(job, "Pass.0.objectReuse.numRecordsCopied")).isEqualTo(copies);
        assertThat(gauge(job, "Both.0.objectReuse.input2.handOver")).isEqualTo(network);
        JsonNode config =
                RestMapperUtils.getStrictObjectMapper()
                        .readTree(rest.resolve("/jobs/" + job + "/config").toURL())
                        .get("execution-config");
        assertThat(config.get("object-reuse-mode-name").asText()).isEqualTo(mode);
        assertThat(config.get("object-reuse-mode").toString()).isEqualTo(String.valueOf(flag));
    }

    @Test
    void anOverrideReachesTheRunningTask() throws Exception {
        StreamExecutionEnvironment env = environment("false");
        env.configure(Configuration.fromMap(Map.of(OverridesOption.KEY, "hot-uid: default")));
        env.fromSequence(1, 300)
                .map(Probe::of, Probe.TYPE)
                .filter(p -> true)
                .name("Hot")
                .uid("hot-uid")
                .addSink(Seen.sink("end"));
        JobID job = env.execute().getJobID();

        assertThat(gauge(job, "Hot.0.objectReuse.numRecordsCopied")).isEqualTo(0L);
        assertThat(Seen.<Probe>at("end")).hasSize(300).allMatch(probe -> probe.copies == 1);
    }

    @Test
    void theAuditKeepsTheCopiesAndReportsThroughMetrics() throws Exception {
        StreamExecutionEnvironment env = environment("DEFAULT");
        env.configure(Configuration.fromMap(Map.of(AuditOption.KEY, " True")));
        env.fromSequence(1, 100)
                .map(Probe::of, Probe.TYPE)
                .name("Make")
                .filter(probe -> probe.id++ > 0)
                .name("Change");
        JobID job = env.execute().getJobID();

        assertThat(gauge(job, "Change.0.objectReuse.numRecordsCopied")).isEqualTo(100L);
        assertThat(gauge(job, "Change.0.objectReuse.auditRecordsWatched")).isEqualTo(100L);
        assertThat(gauge(job, "Change.0.objectReuse.auditConsumerChanged")).isEqualTo(1);
        assertThat(gauge(job, "Change.0.objectReuse.auditProducerChanged")).isEqualTo(0);
        assertThat((String) gauge(job, "Change.0.objectReuse.auditFindings"))
                .contains("Change changes Probe.id of its input from Make");
    }

    @Test
    void aSampleStandsForTheCopiesThatWereNotTimed() {
        long nanosPerCopy = 20_000;
        int copies = 5_000;
        CopyMeter meter = new CopyMeter();
        for (int i = 0; i < copies; i++) {
            long started = meter.start();
            long end = System.nanoTime() + nanosPerCopy;
            while (System.nanoTime() < end) {
                Thread.onSpinWait();
            }
            meter.stop(started);
        }

        // Only a lower bound: a busy machine can stretch any copy.
        assertThat(meter.copies()).isEqualTo(copies);
        assertThat(meter.estimatedMillis())
                .isGreaterThan(TimeUnit.NANOSECONDS.toMillis(copies * nanosPerCopy / 2));
    }

    private static final class Ids implements CoMapFunction<Probe, Probe, Long> {
        @Override
        public Long map1(Probe probe) {
            return probe.id;
        }

        @Override
        public Long map2(Probe probe) {
            return -probe.id;
        }
    }
}
