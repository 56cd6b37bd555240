package org.apache.flink.reuse.connectors.jobs;

import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.api.common.serialization.SimpleStringEncoder;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.connector.file.src.reader.TextLineInputFormat;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.reuse.connectors.rig.Case;
import org.apache.flink.reuse.connectors.rig.Pipeline;
import org.apache.flink.reuse.connectors.rig.Reading;
import org.apache.flink.streaming.api.datastream.DataStream;

import java.io.IOException;

import static org.apache.flink.reuse.connectors.rig.Case.Kind.ORDINARY;

/** Pipelines from and to files, as people write them. */
public final class FileJobs {
    private FileJobs() {}

    @Case(ORDINARY)
    public static void textLines(Pipeline pipeline) {
        DataStream<Reading> readings =
                Folders.read(pipeline, new TextLineInputFormat())
                        .map(line -> new Reading().fill(line));
        Steps.totalsPerWindow(readings).sinkTo(asText(pipeline));
    }

    /** The sink borrows each record, and the other branch then owns it. */
    @Case(ORDINARY)
    public static void archiveAndChange(Pipeline pipeline) {
        DataStream<Reading> readings = Folders.read(pipeline, new Folders.Lines());
        readings.sinkTo(asText(pipeline));
        Steps.change(pipeline, readings);
    }

    @Case(ORDINARY)
    public static void recycledToBulkWriter(Pipeline pipeline) {
        Folders.readRecycled(pipeline)
                .filter(reading -> reading.value > 1)
                .sinkTo(Folders.bulk(pipeline, WritesAtOnce::new));
    }

    /** What a reducing window emits comes from state, where any code may reach it. */
    @Case(ORDINARY)
    public static void stateToEncoder(Pipeline pipeline) {
        Steps.sumsOfPairs(pipeline).sinkTo(asText(pipeline));
    }

    @Case(ORDINARY)
    public static void lentToOldSink(Pipeline pipeline) {
        Steps.runningTotal(pipeline)
                .addSink(Folders.oldRows(pipeline, new SimpleStringEncoder<Reading>()).build());
    }

    private static FileSink<Reading> asText(Pipeline pipeline) {
        return Folders.rows(pipeline, new SimpleStringEncoder<Reading>()).build();
    }

    private record WritesAtOnce(FSDataOutputStream out) implements BulkWriter<Reading> {
        @Override
        public void addElement(Reading reading) throws IOException {
            Folders.writeLine(reading, out);
        }

        @Override
        public void flush() throws IOException {
            out.flush();
        }

        @Override
        public void finish() {}
    }
}
