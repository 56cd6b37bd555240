package org.apache.flink.reuse.connectors;

import org.apache.flink.reuse.connectors.jobs.KafkaJobs;
import org.apache.flink.reuse.connectors.jobs.KafkaSinkHazards;
import org.apache.flink.reuse.connectors.jobs.KafkaSourceHazards;
import org.apache.flink.reuse.connectors.jobs.Topics;
import org.apache.flink.reuse.connectors.rig.Broker;
import org.apache.flink.reuse.connectors.rig.Cluster;
import org.apache.flink.reuse.connectors.rig.Cluster.Run;
import org.apache.flink.reuse.connectors.rig.Mode;
import org.apache.flink.reuse.connectors.rig.Reading;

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
        return List.of(NEWER, OLDER);
    }

    @Override
    List<Class<?>> pipelineClasses() {
        return List.of(KafkaJobs.class, KafkaSourceHazards.class, KafkaSinkHazards.class);
    }

    @Override
    Cluster.ExternalSystem startSystem(Path folder) throws Exception {
        broker = new Broker(folder, Topics.inputs());
        return broker;
    }

    @Override
    void stopSystem() {
        broker.close();
    }

    @Test
    void windowsOfAWholeJobHaveTheirTotals() throws Exception {
        assertThat(withCopies(NEWER).results().get("pojos"))
                .containsExactly(
                        "other-0 s0,10000,140 unit=mV",
                        "other-0 s0,15000,220 unit=mV",
                        "other-0 s0,5000,60 unit=mV",
                        "other-1 s1,10000,210 unit=mV",
                        "other-1 s1,15000,110 unit=mV",
                        "other-1 s1,5000,30 unit=mV");
    }

    @Test
    void onlyTheOlderReleaseKeepsRecordsForAFixedTopic() throws Exception {
        Run newer = cluster.run(NEWER, Mode.NOTHING_SET, named("lentToBuiltSchema"));
        Run older = cluster.run(OLDER, Mode.NOTHING_SET, named("lentToBuiltSchema"));

        assertSameResults(newer, NEWER);
        assertSameResults(older, OLDER);
        assertThat(newer.copies()).isEmpty();
        assertThat(older.copies().values()).containsExactly((long) Reading.COUNT);
    }

    @Test
    void anotherReleaseProvesNothing() throws Exception {
        Run run =
                cluster.run(UNKNOWN, Mode.NOTHING_SET, named("namedClasses", "lentToRecordSchema"));

        assertSameResults(run, NEWER);
        assertThat(run.copies().values()).hasSize(2).containsOnly((long) Reading.COUNT);
    }

    @Test
    void reusedRowsReachTheirOwnTopics() throws Exception {
        for (String release : releases()) {
            assertSameResults(cluster.run(release, Mode.DEFAULT, named("topicsOfRows")), release);
        }
    }
}
