package org.apache.flink.reuse.system;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * A standalone cluster on free loopback ports. Each process is started by the script of the Flink
 * home that it is given, so stock and patched ones can be mixed.
 */
final class LoopbackCluster implements AutoCloseable {
    static final String LEGACY_FILE = "flink-conf.yaml";

    /** The processes live too briefly for the optimising compiler to pay. */
    private static final String QUICK_START = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

    private static final String JVM_OPTIONS = "JAVA_TOOL_OPTIONS";
    private static final String JOB_MANAGER = "jobmanager";
    private static final String TASK_MANAGER = "taskmanager";

    private final Path folder;
    private final Rest rest = new Rest(freePort());
    private final List<String> settings = new ArrayList<>();
    private final Map<String, String> environment = new HashMap<>();
    private final List<Server> servers = new CopyOnWriteArrayList<>();

    LoopbackCluster(Path folder) throws IOException {
        this.folder = folder;
        Path temp = Files.createDirectories(folder.resolve("tmp"));
        settings.add(Files.readString(Fixtures.resource("loopback-cluster.yaml")));
        set("env.java.opts.all: " + officialJvmOptions() + " -Djava.io.tmpdir=" + temp);
        set("env.pid.dir: " + temp, "env.log.dir: " + temp, "web.upload.dir: " + temp);
        set("user.artifacts.base-dir: " + temp);
        set("jobmanager.rpc.port: " + freePort(), "rest.port: " + rest.port());
        environment.put(JVM_OPTIONS, QUICK_START);
        onJava(Path.of(System.getProperty("java.home")));
    }

    /** Adds lines to the configuration of the processes that start from now on. */
    LoopbackCluster set(String... lines) {
        settings.addAll(List.of(lines));
        return this;
    }

    LoopbackCluster onJava(Path javaHome) {
        environment.put("JAVA_HOME", javaHome.toString());
        return this;
    }

    /** Replaces the options for a quick start, in the processes that start from now on. */
    LoopbackCluster withJvmOptions(String options) {
        environment.put(JVM_OPTIONS, options);
        return this;
    }

    Rest rest() {
        return rest;
    }

    /** Starts a JobManager and two TaskManagers. */
    LoopbackCluster start(Path home) throws Exception {
        startJobManager(home);
        startTaskManager(home);
        startTaskManager(home);
        awaitTaskManagers();
        return this;
    }

    /** The lines go into this process's configuration file alone. */
    void startJobManager(Path home, String... lines) throws IOException {
        startScript(nextName(JOB_MANAGER), home.resolve("bin/jobmanager.sh"), List.of(), lines);
    }

    void startApplication(Path home, List<String> arguments, String... lines) throws IOException {
        startScript(nextName(JOB_MANAGER), home.resolve("bin/standalone-job.sh"), arguments, lines);
    }

    Server startTaskManager(Path home) throws IOException {
        String name = nextName(TASK_MANAGER);
        return startScript(
                name,
                home.resolve("bin/taskmanager.sh"),
                List.of("-Dtaskmanager.resource-id=" + name));
    }

    /** Starts the ZooKeeper that Flink ships, and has later processes use it for HA. */
    void startZooKeeper(Path home) throws IOException {
        int port = freePort();
        Path config =
                Files.write(
                        folder.resolve("zoo.cfg"),
                        List.of(
                                "tickTime=1000",
                                "clientPortAddress=127.0.0.1",
                                "clientPort=" + port,
                                "admin.enableServer=false",
                                "dataDir=" + folder.resolve("zookeeper")));
        List<Object> command =
                List.of(
                        home.resolve("bin/flink-console.sh"),
                        "zookeeper",
                        "--zkConfigFile",
                        config,
                        "--peerId",
                        1);
        launch(nextName("zookeeper"), command);
        set(
                "high-availability.type: zookeeper",
                "high-availability.storageDir: " + folder.resolve("ha").toUri(),
                "high-availability.zookeeper.quorum: 127.0.0.1:" + port,
                // A killed JobManager leads until its session ends.
                "high-availability.zookeeper.client.session-timeout: 10000",
                "high-availability.zookeeper.client.tolerate-suspended-connections: true",
                "high-availability.zookeeper.client.max-retry-attempts: 20");
    }

    /** Waits until every TaskManager that was not killed is registered. */
    void awaitTaskManagers() throws Exception {
        List<String> names = taskManagers().stream().map(Server::name).toList();
        Patience.await(
                names + " in " + folder,
                () -> {
                    assertThat(servers)
                            .as("The servers in %s", folder)
                            .allMatch(server -> server.process().isAlive());
                    return rest.get("/taskmanagers").findValuesAsText("id").containsAll(names);
                });
    }

    Server jobManager() {
        return named(JOB_MANAGER).findFirst().orElseThrow();
    }

    List<Server> taskManagers() {
        return named(TASK_MANAGER).toList();
    }

    /** The JobManager and the TaskManagers. */
    List<Server> flinkServers() {
        return Stream.concat(named(JOB_MANAGER), named(TASK_MANAGER)).toList();
    }

    /** A shell for clients of this cluster, whose only configuration file ends in these lines. */
    Shell client(Path workingFolder, String fileName, String... lines) throws IOException {
        Shell shell = new Shell(workingFolder);
        environmentWith(fileName, lines).forEach(shell::with);
        return shell;
    }

    void kill(Server server) {
        servers.remove(server);
        server.kill();
    }

    @Override
    public void close() {
        servers.forEach(this::kill);
    }

    private Stream<Server> named(String kind) {
        return servers.stream().filter(server -> server.name().startsWith(kind));
    }

    private String nextName(String kind) {
        int number = 1;
        while (Files.exists(folder.resolve(kind + number + ".log"))) {
            number++;
        }
        return kind + number;
    }

    private Server startScript(String name, Path script, List<String> arguments, String... lines)
            throws IOException {
        return launch(
                name,
                Stream.concat(Stream.of(script, "start-foreground"), arguments.stream()).toList(),
                lines);
    }

    private Server launch(String name, List<?> command, String... lines) throws IOException {
        Server server = Server.start(name, folder, environmentWith(LEGACY_FILE, lines), command);
        servers.add(server);
        return server;
    }

    private Map<String, String> environmentWith(String fileName, String... lines)
            throws IOException {
        Path conf = Files.createTempDirectory(folder, "conf");
        Files.write(
                conf.resolve(fileName),
                Stream.concat(settings.stream(), Stream.of(lines)).toList());
        for (String logging : List.of("log4j-console.properties", "log4j-cli.properties")) {
            Files.copy(
                    Fixtures.officialFlink().resolve("conf").resolve(logging),
                    conf.resolve(logging));
        }
        Map<String, String> variables = new HashMap<>(environment);
        variables.put("FLINK_CONF_DIR", conf.toString());
        return variables;
    }

    private static String officialJvmOptions() throws IOException {
        return Files.readAllLines(Fixtures.officialFlink().resolve("conf/config.yaml")).stream()
                .map(String::strip)
                .filter(line -> line.startsWith("all: --add-"))
                .findFirst()
                .orElseThrow()
                .substring("all: ".length());
    }

    /** Below the ports that the system hands out, so that no connection takes it meanwhile. */
    private static int freePort() throws IOException {
        int port = ThreadLocalRandom.current().nextInt(10_000, 32_000);
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (BindException taken) {
            return freePort();
        }
    }
}
