package org.apache.flink.reuse.it.auto;

import org.apache.flink.reuse.audit.EdgeAudit;
import org.apache.flink.testutils.logging.LoggerAuditingExtension;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.slf4j.event.Level;

import java.util.List;
import java.util.Map;
import java.util.Set;

import static org.apache.flink.reuse.it.auto.Hazard.Kind.CONSUMER_CHANGES;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.CONSUMER_KEEPS;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.PRODUCER_CHANGES;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.PRODUCER_KEEPS;
import static org.assertj.core.api.Assertions.assertThat;

/** The audit on whole jobs: it finds each mutation, and invents none. */
class AuditTest {
    private static final Set<Hazard.Kind> MUTATIONS =
            Set.of(PRODUCER_CHANGES, PRODUCER_KEEPS, CONSUMER_CHANGES, CONSUMER_KEEPS);

    /** In csvColumns it is Flink's projection that overwrites what it has emitted. */
    private static final Map<String, String> CHANGED_FIELDS =
            Map.of(
                    "ClickJobs.sessionsByTimer", "Session.converted",
                    "FraudJobs.deduplicateAndMask", "Transaction.card",
                    "LogJobs.csvColumns", "Tuple2.f0",
                    "LogJobs.scrubSecrets", "LogEntry.fields[*]",
                    "LogJobs.toRows", "Row[1]",
                    "OrderJobs.currencyConversion", "Order.currency",
                    "OrderJobs.orderTotals", "Order.total",
                    "OrderJobs.validationWithDeadLetters", "Order.status");

    @RegisterExtension
    final LoggerAuditingExtension log = new LoggerAuditingExtension(EdgeAudit.class, Level.INFO);

    private List<String> lines(Pipeline pipeline) {
        return log.getMessages().stream()
                .filter(line -> line.contains("<" + pipeline.name() + ">"))
                .toList();
    }

    private boolean showsChange(Pipeline pipeline) {
        return lines(pipeline).stream().anyMatch(line -> line.contains(" changes "));
    }

    @Test
    void flagsEachHazardThatIsAMutation() throws Exception {
        List<Pipeline> hazards =
                Hazard.all().stream()
                        .filter(hazard -> MUTATIONS.contains(hazard.kind()))
                        .map(Hazard::pipeline)
                        .toList();

        Cluster.run(hazards, Cluster.AUDIT);

        assertThat(hazards).isNotEmpty().filteredOn(hazard -> !showsChange(hazard)).isEmpty();
    }

    @Test
    void reportsOnlyTheOrdinaryJobsThatChangeARecord() throws Exception {
        Cluster.run(OrdinaryJobsTest.jobs(), Cluster.AUDIT);

        for (Pipeline job : OrdinaryJobsTest.jobs()) {
            List<String> findings =
                    lines(job).stream().filter(line -> !line.contains("nothing seen")).toList();
            assertThat(lines(job)).as(job.name()).isNotEmpty();
            if (CHANGED_FIELDS.containsKey(job.name())) {
                assertThat(findings)
                        .singleElement()
                        .asString()
                        .contains(CHANGED_FIELDS.get(job.name()));
            } else {
                assertThat(findings).as(job.name()).isEmpty();
            }
        }
    }
}
