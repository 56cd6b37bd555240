package org.apache.flink.reuse.system;

import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;

import java.io.IOException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;

import static org.assertj.core.api.Assertions.assertThat;

/** A submitted job, as the REST API shows it. */
record Job(Rest rest, String id) {
    /** The job that a run request started. */
    static Job of(Rest rest, JsonNode answer) {
        assertThat(answer.has("jobid")).as("The answer %s names a job", answer).isTrue();
        return new Job(rest, answer.get("jobid").asText());
    }

    static Job named(Rest rest, String name) throws Exception {
        Patience.await("the job " + name, () -> !idsOf(rest, name).isEmpty());
        return new Job(rest, idsOf(rest, name).get(0));
    }

    private static List<String> idsOf(Rest rest, String name)
            throws IOException, InterruptedException {
        return rest.get("/jobs/overview").findParents("jid").stream()
                .filter(job -> job.path("name").asText().equals(name))
                .map(job -> job.path("jid").asText())
                .toList();
    }

    /** Waits, but not for a job that has failed for good. */
    void await(String what, Callable<Boolean> condition) throws Exception {
        Patience.await(
                what + " of job " + id,
                () -> {
                    if (condition.call()) {
                        return true;
                    }
                    if (state().equals("FAILED")) {
                        throw new AssertionError(
                                get("/exceptions").path("root-exception").asText());
                    }
                    return false;
                });
    }

    void awaitState(String state) throws Exception {
        await("the state " + state, () -> state().equals(state));
    }

    void awaitCheckpointAfter(Instant time) throws Exception {
        await(
                "a checkpoint",
                () -> latest("completed").path("trigger_timestamp").asLong() > time.toEpochMilli());
    }

    void awaitRestoreAfter(Instant time) throws Exception {
        await(
                "a restore",
                () -> latest("restored").path("restore_timestamp").asLong() > time.toEpochMilli());
    }

    /** The latest checkpoint that was "completed" or "restored". */
    JsonNode latest(String kind) throws IOException, InterruptedException {
        return get("/checkpoints").path("latest").path(kind);
    }

    /** The names of the TaskManagers that run, or ran, its first vertex. */
    Set<String> taskManagers() throws Exception {
        Set<String> names = new HashSet<>();
        await(
                "the placement",
                () -> {
                    String vertex = get("").path("vertices").path(0).path("id").asText("none");
                    names.addAll(get("/vertices/" + vertex).findValuesAsText("taskmanager-id"));
                    return !names.isEmpty();
                });
        return names;
    }

    /** Returns the savepoint's path. */
    String stopWithSavepoint(String format, String folder) throws Exception {
        String request =
                rest.post(
                                "/jobs/" + id + "/stop",
                                Map.of("formatType", format, "targetDirectory", folder))
                        .required("request-id")
                        .asText();
        await("the savepoint", () -> get("/savepoints/" + request).hasNonNull("operation"));
        JsonNode operation = get("/savepoints/" + request).get("operation");
        assertThat(operation.has("location")).as("%s has a location", operation).isTrue();
        awaitState("FINISHED");
        return operation.get("location").asText();
    }

    void cancel() throws Exception {
        rest.patch("/jobs/" + id);
        awaitState("CANCELED");
        await("the last statistics", () -> get("").path("end-time").asLong() > 0);
    }

    JsonNode get(String path) throws IOException, InterruptedException {
        return rest.get("/jobs/" + id + path);
    }

    private String state() throws IOException, InterruptedException {
        return get("/status").path("status").asText();
    }
}
