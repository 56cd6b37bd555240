package org.apache.flink.reuse.system;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

/** Runs commands in one folder, and returns what they print to either stream. */
final class Shell {
    private static final int TIMEOUT_MINUTES = 15;

    private final Path folder;
    private final Map<String, String> environment = new HashMap<>();

    Shell(Path folder) {
        this.folder = folder;
    }

    Shell with(String variable, String value) {
        environment.put(variable, value);
        return this;
    }

    String succeed(Object... command) throws IOException, InterruptedException {
        return run(true, command);
    }

    String fail(Object... command) throws IOException, InterruptedException {
        return run(false, command);
    }

    private String run(boolean succeeds, Object... command)
            throws IOException, InterruptedException {
        List<String> words = Stream.of(command).map(Object::toString).toList();
        // A file, since a daemon that the command starts would keep a pipe open.
        Path outputFile = Files.createTempFile("flink-reuse", ".out");
        ProcessBuilder builder =
                new ProcessBuilder(words)
                        .directory(folder.toFile())
                        .redirectErrorStream(true)
                        .redirectOutput(outputFile.toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        boolean ended = process.waitFor(TIMEOUT_MINUTES, TimeUnit.MINUTES);
        if (!ended) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
        String output = Files.readString(outputFile);
        Files.delete(outputFile);
        assertThat(ended && (process.exitValue() == 0) == succeeds)
                .withFailMessage(
                        "%s should %s, but printed:%n%s",
                        words, succeeds ? "succeed" : "fail", output)
                .isTrue();
        return output;
    }
}
