package org.apache.flink.reuse.bench;

import org.apache.flink.reuse.bench.fork.Turns;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A JVM that runs only during its {@link Turns}, and is suspended in between. */
final class Fork {
    private final String name;
    private final Path logFile;
    private final Process process;
    private final BufferedReader output;

    Fork(String name, List<String> command, Path logFile, Duration limit) throws IOException {
        this.name = name;
        this.logFile = Files.writeString(logFile, "");
        process = new ProcessBuilder(command).redirectErrorStream(true).start();
        output = process.inputReader(StandardCharsets.UTF_8);
        CompletableFuture.delayedExecutor(limit.toSeconds(), TimeUnit.SECONDS)
                .execute(process::destroyForcibly);
    }

    /** Waits for the end of the current turn, and suspends the JVM. */
    void awaitTurn() throws IOException, InterruptedException {
        if (!logOutputOfTurn()) {
            throw failure();
        }
        signal("STOP");
    }

    void takeTurn() throws IOException, InterruptedException {
        beginTurn();
        awaitTurn();
    }

    void takeLastTurn() throws IOException, InterruptedException {
        beginTurn();
        awaitExit();
    }

    void awaitExit() throws IOException, InterruptedException {
        if (logOutputOfTurn() || process.waitFor() != 0) {
            throw failure();
        }
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }

    private void beginTurn() throws IOException, InterruptedException {
        signal("CONT");
        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
    }

    /** Returns false if the output ended before the turn did. */
    private boolean logOutputOfTurn() throws IOException {
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            if (line.endsWith(Turns.END_OF_TURN)) {
                return true;
            }
            Files.writeString(logFile, line + "\n", StandardOpenOption.APPEND);
        }
        return false;
    }

    /** Through the shell, since not every system has a kill program. */
    private void signal(String signal) throws IOException, InterruptedException {
        if (new ProcessBuilder("sh", "-c", "kill -s " + signal + " " + process.pid())
                        .start()
                        .waitFor()
                != 0) {
            throw failure();
        }
    }

    private IOException failure() {
        kill();
        return new IOException(name + " failed or ran out of time. See " + logFile);
    }
}
