package org.apache.flink.reuse.connectors.jobs;

import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.api.common.serialization.Encoder;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.src.reader.SimpleStreamFormat;
import org.apache.flink.connector.file.src.reader.StreamFormat;
import org.apache.flink.connector.file.src.util.MutableRecordAndPosition;
import org.apache.flink.connector.file.src.util.RecordAndPosition;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.Path;
import org.apache.flink.formats.avro.AvroWriterFactory;
import org.apache.flink.reuse.connectors.rig.ExternalSystem;
import org.apache.flink.reuse.connectors.rig.Pipeline;
import org.apache.flink.reuse.connectors.rig.Reading;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.sink.filesystem.OutputFileConfig;
import org.apache.flink.streaming.api.functions.sink.filesystem.StreamingFileSink;

import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.commons.io.FileUtils;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.StreamSupport;

/** The file that pipelines read, a folder for the output of each, and their sources and sinks. */
public final class Folders implements ExternalSystem {
    private static final String INPUT = "readings.csv";
    private static final String AVRO = "avro";

    private final File root;

    public Folders(java.nio.file.Path root) throws IOException {
        this.root = root.toFile();
        Files.write(
                root.resolve(INPUT), Reading.samples().stream().map(Reading::toString).toList());
    }

    @Override
    public String address() {
        return root.getPath();
    }

    /** Without a checkpoint, no part file is committed, but each is complete. */
    @Override
    public Map<String, List<String>> contents() throws IOException {
        Map<String, List<String>> contents = new HashMap<>();
        for (File output : root.listFiles(File::isDirectory)) {
            List<String> lines = new ArrayList<>();
            for (File part : FileUtils.listFiles(output, null, true)) {
                lines.addAll(linesOf(part));
            }
            contents.put(output.getName(), lines);
        }
        return contents;
    }

    private static List<String> linesOf(File part) throws IOException {
        if (!part.getName().contains(AVRO)) {
            return Files.readAllLines(part.toPath());
        }
        try (var records = new DataFileReader<>(part, new GenericDatumReader<>())) {
            return StreamSupport.stream(records.spliterator(), false)
                    .map(Object::toString)
                    .toList();
        }
    }

    static <T> DataStream<T> read(Pipeline pipeline, StreamFormat<T> format) {
        return read(pipeline, format, WatermarkStrategy.noWatermarks());
    }

    static <T> DataStream<T> read(
            Pipeline pipeline, StreamFormat<T> format, WatermarkStrategy<T> strategy) {
        FileSource<T> source =
                FileSource.forRecordStreamFormat(format, new Path(pipeline.system(), INPUT))
                        .build();
        return pipeline.env().fromSource(source, strategy, pipeline.id());
    }

    static DataStream<Reading> readRecycled(Pipeline pipeline) {
        return read(pipeline, recycling(pipeline));
    }

    static DataStream<Reading> read(Pipeline pipeline, Source<Reading, ?, ?> source) {
        return pipeline.env()
                .fromSource(
                        source,
                        WatermarkStrategy.noWatermarks(),
                        pipeline.id(),
                        TypeInformation.of(Reading.class));
    }

    static FileSource<Reading> recycling(Pipeline pipeline) {
        return FileSource.forBulkFileFormat(new Recycling(), new Path(pipeline.system(), INPUT))
                .build();
    }

    static <T> StreamingFileSink.DefaultRowFormatBuilder<T> oldRows(
            Pipeline pipeline, Encoder<T> encoder) {
        return StreamingFileSink.forRowFormat(new Path(pipeline.system(), pipeline.id()), encoder);
    }

    static <T> FileSink.DefaultRowFormatBuilder<T> rows(Pipeline pipeline, Encoder<T> encoder) {
        return FileSink.forRowFormat(new Path(pipeline.system(), pipeline.id()), encoder);
    }

    static <T> FileSink<T> bulk(Pipeline pipeline, BulkWriter.Factory<T> factory) {
        return FileSink.forBulkFormat(new Path(pipeline.system(), pipeline.id()), factory).build();
    }

    static <T> FileSink<T> avro(Pipeline pipeline, AvroWriterFactory<T> factory) {
        return FileSink.forBulkFormat(new Path(pipeline.system(), pipeline.id()), factory)
                .withOutputFileConfig(new OutputFileConfig(AVRO, ""))
                .build();
    }

    static void writeLine(Reading reading, OutputStream out) throws IOException {
        out.write(reading.toBytes());
        out.write('\n');
    }

    /** Makes a new record for each line. */
    static class Lines extends SimpleStreamFormat<Reading> {
        Reading parse(String line) {
            return new Reading().fill(line);
        }

        @Override
        public Reader<Reading> createReader(Configuration config, FSDataInputStream stream) {
            BufferedReader lines =
                    new BufferedReader(new InputStreamReader(stream, StandardCharsets.UTF_8));
            return new Reader<>() {
                @Override
                public Reading read() throws IOException {
                    String line = lines.readLine();
                    return line == null ? null : parse(line);
                }

                @Override
                public void close() throws IOException {
                    lines.close();
                }
            };
        }

        @Override
        public TypeInformation<Reading> getProducedType() {
            return TypeInformation.of(Reading.class);
        }
    }

    /** Reads the file as one batch, which fills one record with each line in turn. */
    private static final class Recycling implements BulkFormat<Reading, FileSourceSplit> {
        @Override
        public Reader<Reading> createReader(Configuration config, FileSourceSplit split)
                throws IOException {
            Batch batch = new Batch(Files.readAllLines(new File(split.path().getPath()).toPath()));
            return new Reader<>() {
                private boolean done;

                @Override
                public RecordIterator<Reading> readBatch() {
                    boolean first = !done;
                    done = true;
                    return first ? batch : null;
                }

                @Override
                public void close() {}
            };
        }

        @Override
        public Reader<Reading> restoreReader(Configuration config, FileSourceSplit split) {
            throw new UnsupportedOperationException();
        }

        @Override
        public boolean isSplittable() {
            return false;
        }

        @Override
        public TypeInformation<Reading> getProducedType() {
            return TypeInformation.of(Reading.class);
        }
    }

    private static final class Batch implements BulkFormat.RecordIterator<Reading> {
        private final MutableRecordAndPosition<Reading> entry = new MutableRecordAndPosition<>();
        private final Reading reused = new Reading();
        private final Iterator<String> lines;

        Batch(List<String> lines) {
            this.lines = lines.iterator();
        }

        @Override
        public RecordAndPosition<Reading> next() {
            if (!lines.hasNext()) {
                return null;
            }
            entry.setNext(reused.fill(lines.next()));
            return entry;
        }

        @Override
        public void releaseBatch() {}
    }
}
