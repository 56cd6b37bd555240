package org.apache.flink.reuse.system;

import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

import static org.apache.flink.reuse.system.LoopbackCluster.LEGACY_FILE;
import static org.apache.flink.reuse.system.Mode.KEY;
import static org.assertj.core.api.Assertions.assertThat;

/** A jar compiled against stock Flink, on real processes of a distribution made by {@code dist}. */
@OnCluster
class ClusterTest {
    private static Path flink;
    private static Path jar;
    private static LoopbackCluster cluster;

    @TempDir private Path results;

    @BeforeAll
    static void startCluster(Testbed testbed) throws Exception {
        flink = testbed.patched().resolve("bin/flink");
        jar = testbed.jars().plain();
        cluster = testbed.newCluster("settings");
        cluster.startJobManager(testbed.patched(), KEY + ": DEFAULT");
        cluster.startTaskManager(testbed.patched());
        cluster.awaitTaskManagers();
    }

    @AfterAll
    static void stopCluster() {
        if (cluster != null) {
            cluster.close();
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "flink-conf.yaml | pipeline.object-reuse: COPY_PER_OPERATOR | copied fresh | copied fresh",
                "flink-conf.yaml | pipeline.object-reuse: default | shared fresh | shared fresh",
                "flink-conf.yaml | pipeline.object-reuse: \"Full-Reuse\" | shared reused | shared reused",
                "flink-conf.yaml | pipeline.object-reuse: true | shared fresh | shared reused",
                "flink-conf.yaml | pipeline.object-reuse: false | copied fresh | shared fresh",
                // The probe would see a dropped copy, so AUTO has to keep it.
                "flink-conf.yaml | # nothing set | copied fresh | shared fresh",
                "config.yaml | pipeline: {object-reuse: full_reuse} | shared reused | shared reused"
            })
    void theClientsFileDecides(String file, String line, String dataStream, String dataSet)
            throws Exception {
        cluster.client(results, file, line)
                .succeed(flink, "run", jar, ".", "DataStream", "DataSet");
        assertThat(results.resolve("DataStream")).hasContent(dataStream);
        assertThat(results.resolve("DataSet")).hasContent(dataSet);
    }

    @Test
    void aDynamicPropertyBeatsTheFile() throws Exception {
        cluster.client(results, LEGACY_FILE, KEY + ": DEFAULT")
                .succeed(
                        flink,
                        "run",
                        "-D" + KEY + "=copy-per-operator",
                        jar,
                        ".",
                        "DataStream",
                        "DataSet");
        assertThat(results.resolve("DataStream")).hasContent("copied fresh");
        assertThat(results.resolve("DataSet")).hasContent("copied fresh");
    }

    @ParameterizedTest
    @CsvSource({
        "DataStream,, shared fresh",
        "DataStream, copy_per_operator, copied fresh",
        "DataSet, FULL_REUSE, shared reused"
    })
    void aRestRequestBeatsTheClustersFile(String api, String mode, String expected)
            throws Exception {
        Job.of(cluster.rest(), runThroughRest(api, mode == null ? Map.of() : Map.of(KEY, mode)))
                .awaitState("FINISHED");
        assertThat(results.resolve(api)).hasContent(expected);
    }

    @ParameterizedTest
    @CsvSource({"DataStream", "DataSet"})
    void aBadValueFailsBeforeSubmission(String api) throws Exception {
        int jobs = cluster.rest().get("/jobs").required("jobs").size();
        Shell client = cluster.client(results, LEGACY_FILE, KEY + ": fastest");

        assertThat(
                        List.of(
                                client.fail(flink, "run", jar, ".", api),
                                runThroughRest(api, Map.of(KEY, "fastest"))
                                        .required("errors")
                                        .toString()))
                .allSatisfy(
                        message ->
                                assertThat(message)
                                        .contains(KEY, "'fastest'", "COPY_PER_OPERATOR"));
        assertThat(cluster.rest().get("/jobs").required("jobs")).hasSize(jobs);
    }

    private JsonNode runThroughRest(String api, Map<String, String> configuration)
            throws Exception {
        return cluster.rest()
                .run(
                        jar,
                        Map.of(
                                "programArgsList",
                                List.of(results.toString(), api),
                                "flinkConfiguration",
                                configuration));
    }
}
