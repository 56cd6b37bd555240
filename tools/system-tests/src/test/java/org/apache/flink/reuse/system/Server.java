package org.apache.flink.reuse.system;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A process of a cluster. It cannot outlive the JVM that started it. */
record Server(String name, Process process, Path logFile) {
    /** The end of this JVM closes the pipe. Flink's scripts exec, so the id is the server's. */
    private static final String WATCHDOG =
            "(read -r; kill -KILL $$ 2>&-) <&0 & exec \"$@\" </dev/null";

    static Server start(String name, Path folder, Map<String, String> environment, List<?> command)
            throws IOException {
        Path logFile = folder.resolve(name + ".log");
        ProcessBuilder builder =
                new ProcessBuilder(
                                Stream.concat(
                                                Stream.of("bash", "-c", WATCHDOG, name),
                                                command.stream().map(Object::toString))
                                        .toList())
                        .directory(folder.toFile())
                        .redirectErrorStream(true)
                        .redirectOutput(logFile.toFile());
        builder.environment().putAll(environment);
        return new Server(name, builder.start(), logFile);
    }

    String log() throws IOException {
        return Files.readString(logFile);
    }

    /** Sends SIGKILL, so that nothing is flushed, closed or deregistered. */
    void kill() {
        process.destroyForcibly().onExit().join();
    }
}
