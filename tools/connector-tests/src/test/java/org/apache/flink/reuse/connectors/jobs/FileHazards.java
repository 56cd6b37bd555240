package org.apache.flink.reuse.connectors.jobs;

import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.connector.base.source.hybrid.HybridSource;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.reuse.connectors.rig.Case;
import org.apache.flink.reuse.connectors.rig.Pipeline;
import org.apache.flink.reuse.connectors.rig.Reading;
import org.apache.flink.streaming.api.functions.sink.filesystem.PartFileInfo;
import org.apache.flink.streaming.api.functions.sink.filesystem.bucketassigners.BasePathBucketAssigner;
import org.apache.flink.streaming.api.functions.sink.filesystem.rollingpolicies.CheckpointRollingPolicy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

import static org.apache.flink.reuse.connectors.rig.Case.Kind.HAZARD;
import static org.apache.flink.reuse.connectors.rig.Case.Kind.HAZARD_IN_ANY_MODE;

/** File sources that still use what they emit, and sinks that change or keep what is not theirs. */
public final class FileHazards {
    private FileHazards() {}

    /** One batch holds each sensor's first record several times. */
    @Case(HAZARD)
    public static void readerReturnsARecordAgain(Pipeline pipeline) {
        Folders.Lines format =
                new Folders.Lines() {
                    private final Map<String, Reading> first = new HashMap<>();

                    @Override
                    Reading parse(String line) {
                        return first.computeIfAbsent(
                                line.split(",")[0], sensor -> super.parse(line));
                    }
                };
        Steps.change(pipeline, Folders.read(pipeline, format));
    }

    @Case(HAZARD)
    public static void recordsOfAReaderShareAnArray(Pipeline pipeline) {
        Folders.Lines format =
                new Folders.Lines() {
                    private final byte[] header = new byte[1];

                    @Override
                    Reading parse(String line) {
                        Reading reading = super.parse(line);
                        reading.raw = header;
                        return reading;
                    }
                };
        pipeline.report(Folders.read(pipeline, format).map(reading -> "" + reading.raw[0]++));
    }

    @Case(HAZARD_IN_ANY_MODE)
    public static void batchRecyclesItsRecord(Pipeline pipeline) {
        Steps.keep(pipeline, Folders.readRecycled(pipeline));
    }

    @Case(HAZARD_IN_ANY_MODE)
    public static void hybridSourceHasSuchBatches(Pipeline pipeline) {
        Steps.keep(
                pipeline,
                Folders.read(pipeline, HybridSource.builder(Folders.recycling(pipeline)).build()));
    }

    @Case(HAZARD)
    public static void encoderOfTheOldSinkWrites(Pipeline pipeline) {
        Steps.runningTotal(pipeline)
                .addSink(
                        Folders.<Reading>oldRows(
                                        pipeline,
                                        (total, out) -> Folders.writeLine(Steps.scale(total), out))
                                .build());
    }

    @Case(HAZARD_IN_ANY_MODE)
    public static void generatorReadsAfterEmitting(Pipeline pipeline) {
        Steps.change(
                pipeline, Folders.read(pipeline, new Folders.Lines(), Steps.watermarkPerRecord()));
    }

    @Case(HAZARD)
    public static void encoderWrites(Pipeline pipeline) {
        Steps.runningTotal(pipeline)
                .sinkTo(
                        Folders.<Reading>rows(
                                        pipeline,
                                        (total, out) -> Folders.writeLine(Steps.scale(total), out))
                                .build());
    }

    @Case(HAZARD)
    public static void bucketAssignerWrites(Pipeline pipeline) {
        BasePathBucketAssigner<Reading> assigner =
                new BasePathBucketAssigner<>() {
                    @Override
                    public String getBucketId(Reading reading, Context context) {
                        return Steps.scale(reading).sensor;
                    }
                };
        Steps.runningTotal(pipeline)
                .sinkTo(
                        Folders.rows(pipeline, Folders::writeLine)
                                .withBucketAssigner(assigner)
                                .build());
    }

    @Case(HAZARD)
    public static void rollingPolicyWrites(Pipeline pipeline) {
        CheckpointRollingPolicy<Reading, String> policy =
                new CheckpointRollingPolicy<>() {
                    @Override
                    public boolean shouldRollOnEvent(PartFileInfo<String> part, Reading reading) {
                        return reading.value++ < 0;
                    }

                    @Override
                    public boolean shouldRollOnProcessingTime(PartFileInfo<String> part, long now) {
                        return false;
                    }
                };
        Steps.runningTotal(pipeline)
                .sinkTo(
                        Folders.rows(pipeline, Folders::writeLine)
                                .withBucketAssigner(new BasePathBucketAssigner<>())
                                .withRollingPolicy(policy)
                                .build());
    }

    @Case(HAZARD)
    public static void bulkWriterKeeps(Pipeline pipeline) {
        Steps.runningTotal(pipeline).sinkTo(Folders.bulk(pipeline, WritesAtTheEnd::new));
    }

    /** Here it is Flink that emits one object again and again. */
    @Case(HAZARD_IN_ANY_MODE)
    public static void bulkWriterKeepsState(Pipeline pipeline) {
        Steps.reducedTotal(pipeline).sinkTo(Folders.bulk(pipeline, WritesAtTheEnd::new));
    }

    @Case(HAZARD)
    public static void loggingARecordChangesIt(Pipeline pipeline) {
        Steps.numbers(pipeline)
                .map(new Constant())
                .sinkTo(
                        Folders.<CountsViews>rows(
                                        pipeline, (record, out) -> out.write('0' + record.views))
                                .withBucketAssigner(new BasePathBucketAssigner<>())
                                .build());
    }

    /** A record whose toString has an effect. */
    public static final class CountsViews extends Reading {
        public int views;

        @Override
        public String toString() {
            return "view " + ++views;
        }
    }

    private static final class Constant implements MapFunction<Long, CountsViews> {
        private transient CountsViews record;

        @Override
        public CountsViews map(Long number) {
            record = record == null ? new CountsViews() : record;
            return record;
        }
    }

    private static final class WritesAtTheEnd implements BulkWriter<Reading> {
        private final List<Reading> all = new ArrayList<>();
        private final FSDataOutputStream out;

        WritesAtTheEnd(FSDataOutputStream out) {
            this.out = out;
        }

        @Override
        public void addElement(Reading reading) {
            all.add(reading);
        }

        @Override
        public void flush() {}

        @Override
        public void finish() throws IOException {
            for (Reading reading : all) {
                Folders.writeLine(reading, out);
            }
        }
    }
}
