package org.apache.flink.reuse.cli.support;

import java.io.IOException;
import java.util.function.Consumer;

/** Runs processes that do not outlive the launcher. */
public final class ChildProcess {
    private ChildProcess() {}

    /** Returns the exit status of a process whose output is redirected. */
    public static int run(ProcessBuilder builder) throws IOException, InterruptedException {
        return run(builder, line -> {});
    }

    /** Returns the exit status, after handing the standard output to {@code lines}. */
    public static int run(ProcessBuilder builder, Consumer<String> lines)
            throws IOException, InterruptedException {
        Process process = builder.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(process)));
        process.getOutputStream().close();
        process.inputReader().lines().forEach(lines);
        return process.waitFor();
    }

    private static void stop(Process process) {
        if (process.isAlive()) {
            process.descendants().forEach(ProcessHandle::destroy);
            process.toHandle().destroy();
        }
    }
}
