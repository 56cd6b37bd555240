package org.apache.flink.reuse.connectors;

import org.apache.flink.reuse.connectors.jobs.KafkaFormatJobs;
import org.apache.flink.reuse.connectors.jobs.KafkaJobs;
import org.apache.flink.reuse.connectors.jobs.KafkaRowJobs;
import org.apache.flink.reuse.connectors.jobs.KafkaSinkHazards;
import org.apache.flink.reuse.connectors.jobs.KafkaSourceHazards;
import org.apache.flink.reuse.connectors.jobs.KafkaTableJobs;
import org.apache.flink.reuse.connectors.jobs.OldKafkaJobs;
import org.apache.flink.reuse.connectors.jobs.Topics;
import org.apache.flink.reuse.connectors.rig.Broker;
import org.apache.flink.reuse.connectors.rig.ExternalSystem;
import org.apache.flink.reuse.connectors.rig.Mode;
import org.apache.flink.reuse.connectors.rig.Reading;
import org.apache.flink.reuse.connectors.rig.Runner.Run;

import org.junit.jupiter.api.Test;

import java.nio.file.Path;
import java.util.List;

import static org.assertj.core.api.Assertions.assertThat;

/** KafkaSource and KafkaSink against a real broker. */
class KafkaTest extends ConnectorTestBase {
    private static final String UNKNOWN = "flink-connector-kafka-3.0.2-1.18";
    private static final String OLDER = "flink-connector-kafka-3.3.0-1.20";
    private static final String NEWER = "flink-connector-kafka-3.4.0-1.20";

    private Broker broker;

    @Override
    List<String> releases() {
        return List.of(NEWER, OLDER, "flink-connector-kafka-3.2.0-1.19");
    }

    @Override
    List<Class<?>> pipelineClasses() {
        return List.of(
                KafkaJobs.class,
                KafkaSourceHazards.class,
                KafkaSinkHazards.class,
                OldKafkaJobs.class,
                KafkaRowJobs.class,
                KafkaTableJobs.class,
                KafkaFormatJobs.class);
    }

    @Override
    ExternalSystem startSystem(Path folder) throws Exception {
        broker = new Broker(folder, Topics.inputs());
        return broker;
    }

    @Override
    void stopSystem() {
        broker.close();
    }

    @Test
    void windowsOfAWholeJobHaveTheirTotals() throws Exception {
        assertThat(stockResults().get("pojos"))
                .containsExactly(
                        "other-0 s0,10000,140 unit=mV",
                        "other-0 s0,15000,220 unit=mV",
                        "other-0 s0,5000,60 unit=mV",
                        "other-1 s1,10000,210 unit=mV",
                        "other-1 s1,15000,110 unit=mV",
                        "other-1 s1,5000,30 unit=mV");
    }

    @Test
    void onlyOlderReleasesKeepRecordsForAFixedTopic() throws Exception {
        Run newer = runLikeStock(NEWER, Mode.NOTHING_SET, named("lentToBuiltSchema"));
        Run older = runLikeStock(OLDER, Mode.NOTHING_SET, named("lentToBuiltSchema"));

        assertThat(newer.copies()).isEmpty();
        assertThat(older.copies().values()).containsExactly((long) Reading.COUNT);
    }

    @Test
    void anotherReleaseProvesNothing() throws Exception {
        Run run =
                runLikeStock(
                        UNKNOWN,
                        Mode.NOTHING_SET,
                        named(
                                "namedClasses",
                                "lentToRecordSchema",
                                "fromOldConsumer",
                                "lentToOldProducer"));

        assertThat(run.copies()).hasSize(4);
    }

    @Test
    void theSqlJarIsKnownThoughItRenamesKafka() throws Exception {
        Run run =
                runLikeStock(
                        "flink-sql-connector-kafka-3.2.0-1.19",
                        Mode.NOTHING_SET,
                        named("valuesOnly", "fromOldConsumer", "lentToOldProducer"));

        assertThat(run.copies()).isEmpty();
    }
}
