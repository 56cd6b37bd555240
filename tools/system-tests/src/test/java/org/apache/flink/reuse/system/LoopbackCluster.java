package org.apache.flink.reuse.system;

import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

/** A standalone cluster on free loopback ports, started by the distribution's own script. */
final class LoopbackCluster implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(5);
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Path home;
    private final Path pidFolder;
    private final String jvmOptions;
    private final int restPort = freePort();
    private final int rpcPort = freePort();
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    LoopbackCluster(Path home) throws IOException {
        this.home = home;
        this.pidFolder = Files.createDirectory(home.resolve("pids"));
        this.jvmOptions =
                Files.readAllLines(home.resolve("conf/config.yaml")).stream()
                        .filter(line -> line.strip().startsWith("all: --add-"))
                        .findFirst()
                        .orElseThrow()
                        .strip()
                        .substring("all: ".length());
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    /** Makes {@code fileName} the only configuration file, with these lines at its end. */
    void configure(String fileName, String lines) throws IOException {
        Files.deleteIfExists(home.resolve("conf/config.yaml"));
        Files.deleteIfExists(home.resolve("conf/flink-conf.yaml"));
        Files.writeString(
                home.resolve("conf").resolve(fileName),
                """
                env.java.opts.all: %s
                env.pid.dir: %s
                io.tmp.dirs: %s
                web.tmpdir: %3$s
                jobmanager.bind-host: 127.0.0.1
                jobmanager.rpc.address: 127.0.0.1
                jobmanager.rpc.port: %d
                jobmanager.memory.process.size: 1g
                taskmanager.bind-host: 127.0.0.1
                taskmanager.host: 127.0.0.1
                taskmanager.memory.process.size: 1500m
                rest.address: 127.0.0.1
                rest.bind-address: 127.0.0.1
                rest.port: %d
                %s
                """
                        .formatted(
                                jvmOptions,
                                pidFolder,
                                Files.createDirectories(home.resolve("tmp")),
                                rpcPort,
                                restPort,
                                lines));
    }

    void start() throws Exception {
        new Shell(home).succeed(home.resolve("bin/start-cluster.sh"));
        await("a TaskManager", () -> get("/overview").path("taskmanagers").asInt() == 1);
    }

    JsonNode get(String path) throws IOException, InterruptedException {
        return send(request(path));
    }

    JsonNode post(String path, Object json) throws IOException, InterruptedException {
        return send(request(path).POST(BodyPublishers.ofString(JSON.writeValueAsString(json))));
    }

    /** Returns the jar's id. */
    String upload(Path jar) throws IOException, InterruptedException {
        String boundary = "boundary-that-no-jar-holds";
        String head =
                "--%s\r\nContent-Disposition: form-data; name=\"jarfile\"; filename=\"job.jar\"\r\n\r\n";
        JsonNode answer =
                send(
                        request("/jars/upload")
                                .header("Content-Type", "multipart/form-data; boundary=" + boundary)
                                .POST(
                                        BodyPublishers.concat(
                                                BodyPublishers.ofString(head.formatted(boundary)),
                                                BodyPublishers.ofFile(jar),
                                                BodyPublishers.ofString(
                                                        "\r\n--" + boundary + "--\r\n"))));
        return Path.of(answer.required("filename").asText()).getFileName().toString();
    }

    void await(String what, Callable<Boolean> condition) throws Exception {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!holds(condition)) {
            assertThat(Instant.now())
                    .as("Waiting for %s; see %s/log", what, home)
                    .isBefore(deadline);
            Thread.sleep(200);
        }
    }

    private static boolean holds(Callable<Boolean> condition) throws Exception {
        try {
            return condition.call();
        } catch (IOException notListeningYet) {
            return false;
        }
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + restPort + path))
                .timeout(PATIENCE);
    }

    private JsonNode send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return JSON.readTree(http.send(request.build(), BodyHandlers.ofString()).body());
    }

    /** Ends the processes whose ids the start script wrote down. */
    @Override
    public synchronized void close() {
        if (!Files.exists(pidFolder)) {
            return;
        }
        try (Stream<Path> pidFiles = Files.list(pidFolder)) {
            for (Path pidFile : pidFiles.toList()) {
                List<String> pids = Files.readAllLines(pidFile);
                Files.delete(pidFile);
                for (String pid : pids) {
                    ProcessHandle.of(Long.parseLong(pid)).ifPresent(ProcessHandle::destroyForcibly);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
