package org.apache.flink.reuse.it.contract;

import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.util.CloseableIterator;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Many independent pipelines in one job, since starting a job costs more than running these. */
final class Job {
    final StreamExecutionEnvironment env;
    final Setup setup;

    private final Predicate<String> selected;
    private final List<String> outputs = new ArrayList<>();
    private final Map<String, CloseableIterator<?>> collected = new HashMap<>();
    private String pipeline = "";
    private int outputsOfPipeline;
    private int lastReport;

    /** A job of those pipelines, among the ones added later, whose names are selected. */
    Job(Setup setup, Predicate<String> selected) {
        this.env = StreamExecutionEnvironment.getExecutionEnvironment(setup.configuration());
        this.setup = setup;
        this.selected = selected;
        env.setParallelism(1);
        // The SQL planner reads the flag, to decide whether a lookup join copies its key.
        env.getConfig().setObjectReuseMode(ObjectReuseMode.DEFAULT);
    }

    void add(String name, Runnable definition) {
        if (selected.test(name)) {
            pipeline = name;
            outputsOfPipeline = 0;
            definition.run();
        }
    }

    void addIfStreaming(String name, Runnable definition) {
        if (!setup.isBatch()) {
            add(name, definition);
        }
    }

    /** Names the next output of the pipeline that is being added. */
    String newOutput() {
        String name = ++outputsOfPipeline == 1 ? pipeline : pipeline + " #" + outputsOfPipeline;
        outputs.add(name);
        return name;
    }

    List<String> outputs() {
        return outputs;
    }

    /** Ends a pipeline in operators that change the timestamp and the value, and keep the value. */
    <T> void probe(DataStream<T> stream) {
        end(stream, true);
    }

    /** Like {@link #probe}, but leaves the value unchanged, as a branch of a fan-out must. */
    <T> void watch(DataStream<T> stream) {
        end(stream, false);
    }

    private <T> void end(DataStream<T> stream, boolean changes) {
        String output = newOutput();
        var serializer = stream.getType().createSerializer(env.getConfig().getSerializerConfig());
        stream.assignTimestampsAndWatermarks(
                        WatermarkStrategy.<T>noWatermarks()
                                .withTimestampAssigner((value, previous) -> previous + 100))
                .addSink(new Probe<>(output, serializer, changes))
                .name("probe of " + output);
    }

    /** Ends a pipeline in the collecting sink. Such a job can run only once. */
    void collect(DataStream<?> stream) {
        collected.put(newOutput(), stream.collectAsync());
    }

    /** For a job that never ends by itself. */
    void cancelAfterReports(int count) {
        lastReport = count;
    }

    Job with(Consumer<Job> pipelines) {
        pipelines.accept(this);
        return this;
    }

    StreamGraph graph(ObjectReuseMode mode) {
        env.getConfig().setObjectReuseMode(mode);
        return env.getStreamGraph(false);
    }

    Map<String, Map<String, Integer>> run(ObjectReuseMode mode) throws Exception {
        Run run = Run.start(mode);
        JobClient client = env.executeAsync(graph(mode));
        if (lastReport > 0) {
            run.awaitReports(lastReport);
            client.cancel().get();
            client.getJobExecutionResult().exceptionally(cancellation -> null).get();
        } else {
            client.getJobExecutionResult().get();
        }
        collected.forEach(
                (output, values) ->
                        values.forEachRemaining(value -> Run.report(output, value.toString(), 1)));
        return run.results();
    }
}
