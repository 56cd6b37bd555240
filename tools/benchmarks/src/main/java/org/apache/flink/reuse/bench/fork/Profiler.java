package org.apache.flink.reuse.bench.fork;

import one.profiler.AsyncProfiler;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Flink's bundled async-profiler, running for the measured time only. */
final class Profiler {
    private final AsyncProfiler profiler = AsyncProfiler.getInstance();

    Profiler(String event) throws IOException {
        profiler.execute("start,event=" + event + (event.equals("alloc") ? "" : ",interval=1ms"));
    }

    /** Writes a flame graph, the hottest methods and collapsed stacks. */
    void stop(Path folder, String name) throws IOException {
        profiler.stop();
        Files.createDirectories(folder);
        Files.writeString(folder.resolve(name + ".html"), profiler.execute("flamegraph"));
        Files.writeString(folder.resolve(name + ".txt"), profiler.execute("flat=60"));
        Files.writeString(folder.resolve(name + ".collapsed"), profiler.execute("collapsed"));
    }
}
