package org.apache.flink.reuse.catalogue;

import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.api.common.serialization.Encoder;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.core.fs.Path;
import org.apache.flink.reuse.analysis.MethodRef;
import org.apache.flink.reuse.analysis.Script;
import org.apache.flink.reuse.analysis.Unprovable;
import org.apache.flink.streaming.api.functions.sink.filesystem.BucketAssigner;
import org.apache.flink.streaming.api.functions.sink.filesystem.DefaultBucketFactoryImpl;
import org.apache.flink.streaming.api.functions.sink.filesystem.OutputFileConfig;
import org.apache.flink.streaming.api.functions.sink.filesystem.RollingPolicy;

import java.io.Closeable;

import static org.apache.flink.reuse.catalogue.EndpointScripts.mayLog;
import static org.apache.flink.reuse.catalogue.OperatorScripts.emitWithWatermarks;
import static org.apache.flink.reuse.catalogue.OperatorScripts.erased;
import static org.apache.flink.reuse.catalogue.OperatorScripts.unknown;

/** The scripts of FileSource, FileSink and StreamingFileSink. */
final class FileScripts {
    static final String OLD_SINK = "streaming.api.functions.sink.filesystem.StreamingFileSink";

    private static final String SOURCE = Connector.FILE + "src.";

    private FileScripts() {}

    static Script source(Object source, WatermarkStrategy<Object> strategy)
            throws ReflectiveOperationException {
        Object format = PrivateFields.read(source, "readerFormat");
        return adaptsStreamFormat(format)
                ? readStream(source, PrivateFields.read(format, "streamFormat"), strategy)
                : readBulk(source, format, strategy);
    }

    static boolean adaptsStreamFormat(Object bulkFormat) {
        return Connector.hasClass(bulkFormat, SOURCE + "impl.StreamFormatAdapter");
    }

    /**
     * The fetcher thread collects what the reader returns in a list, whose elements are emitted
     * once each. So a record is free unless the reader, which runs ahead, can still reach it.
     */
    private static Script readStream(
            Object source, Object format, WatermarkStrategy<Object> strategy)
            throws ClassNotFoundException {
        Class<?> formatType = Connector.classOf(source, SOURCE + "reader.StreamFormat");
        Class<?> readerType = Connector.classOf(source, SOURCE + "reader.StreamFormat$Reader");
        MethodRef create = MethodRef.to(formatType, "createReader", 4);
        MethodRef restore = MethodRef.to(formatType, "restoreReader", 5);
        MethodRef position = MethodRef.to(readerType, "getCheckpointedPosition", 0);
        MethodRef read = MethodRef.to(readerType, "read", 0);
        return (a, b) -> {
            Object reader =
                    a == null
                            ? create.call(format, unknown(), unknown(), null, null)
                            : restore.call(format, unknown(), unknown(), null, null, null);
            Script.keep(reader);
            Script.escape(position.call(reader));
            ((Closeable) reader).close();
            emitWithWatermarks(read.call(reader), strategy);
        };
    }

    /** The batch outlives the call, and it refers to the record, so that is only ever lent. */
    private static Script readBulk(Object source, Object format, WatermarkStrategy<Object> strategy)
            throws ClassNotFoundException {
        String bulkFormat = SOURCE + "reader.BulkFormat";
        Class<?> formatType = Connector.classOf(source, bulkFormat);
        Class<?> batchType = Connector.classOf(source, bulkFormat + "$RecordIterator");
        Class<?> entryType = Connector.classOf(source, SOURCE + "util.RecordAndPosition");
        MethodRef create = MethodRef.to(formatType, "createReader", 2);
        MethodRef restore = MethodRef.to(formatType, "restoreReader", 2);
        MethodRef readBatch =
                MethodRef.to(Connector.classOf(source, bulkFormat + "$Reader"), "readBatch", 0);
        MethodRef next = MethodRef.to(batchType, "next", 0);
        MethodRef release = MethodRef.to(batchType, "releaseBatch", 0);
        MethodRef record = MethodRef.to(entryType, "getRecord", 0);
        MethodRef offset = MethodRef.to(entryType, "getOffset", 0);
        MethodRef skipCount = MethodRef.to(entryType, "getRecordSkipCount", 0);
        return (a, b) -> {
            Object reader =
                    a == null
                            ? create.call(format, unknown(), unknown())
                            : restore.call(format, unknown(), unknown());
            Script.keep(reader);
            Object batch = readBatch.call(reader);
            Script.keep(batch);
            Object entry = next.call(batch);
            emitWithWatermarks(record.call(entry), strategy);
            offset.call(entry);
            skipCount.call(entry);
            release.call(batch);
            ((Closeable) reader).close();
        };
    }

    static Script sink(Object sink) throws ReflectiveOperationException {
        Object builder = PrivateFields.read(sink, "bucketsBuilder");
        Script write = writing(sink, builder);
        if (PrivateFields.read(builder, "outputFileConfig").getClass() != OutputFileConfig.class
                || PrivateFields.read(builder, "basePath").getClass() != Path.class) {
            throw new Unprovable("it has a subclass of OutputFileConfig or Path");
        }
        BucketAssigner<Object, ?> assigner = erased(PrivateFields.read(builder, "bucketAssigner"));
        RollingPolicy<Object, ?> policy = erased(PrivateFields.read(builder, "rollingPolicy"));
        return (in, none) -> {
            lookUp(assigner.getBucketId(in, unknown()));
            policy.shouldRollOnEvent(unknown(), in);
            mayLog(in);
            write.run(in, new PartFile());
            // For what is handed to the stream after a cast, which the stand-in would not pass.
            Script.betweenRecords((a, b) -> write.run(in, Script.unknown()));
            Script.betweenRecords(
                    (a, b) -> {
                        Script.escape(assigner.getSerializer());
                        policy.shouldRollOnCheckpoint(unknown());
                        policy.shouldRollOnProcessingTime(unknown(), 0);
                        Script.emit(Script.unknown());
                    });
        };
    }

    /** The old sink's bucket ids are of any type. They are keys of a map, and go into state. */
    @SuppressWarnings("ReturnValueIgnored") // Only what the methods do matters.
    private static void lookUp(Object bucketId) {
        Script.escape(bucketId);
        bucketId.hashCode();
        bucketId.equals(Script.unknown());
        bucketId.toString();
    }

    /** Takes a record and a stream. */
    private static Script writing(Object sink, Object builder) throws ReflectiveOperationException {
        String nested = sink.getClass().getName() + "$";
        String name = builder.getClass().getName();
        String kind = name.startsWith(nested) ? name.substring(nested.length()) : "";
        Object buckets = PrivateFields.read(builder, "bucketFactory");
        if (!Connector.hasClass(
                        buckets, Connector.FILE + "sink.writer.DefaultFileWriterBucketFactory")
                && buckets.getClass() != DefaultBucketFactoryImpl.class) {
            throw Unprovable.noScriptFor(buckets);
        }
        if (kind.equals("DefaultRowFormatBuilder") || kind.equals("RowFormatBuilder")) {
            Encoder<Object> encoder = erased(PrivateFields.read(builder, "encoder"));
            return (record, stream) -> encoder.encode(record, erased(stream));
        }
        if (kind.equals("DefaultBulkFormatBuilder") || kind.equals("BulkFormatBuilder")) {
            BulkWriter.Factory<Object> factory =
                    erased(PrivateFields.read(builder, "writerFactory"));
            // A record can end one file and begin the next.
            return (record, stream) -> {
                BulkWriter<Object> writer = factory.create(erased(stream));
                Script.keep(writer);
                writer.addElement(record);
                writer.flush();
                writer.finish();
            };
        }
        throw Unprovable.noScriptFor(builder);
    }

    /** In a script: the stream of a file system, which may hold on to an array. */
    private static final class PartFile extends FSDataOutputStream {
        @Override
        public void write(int value) {}

        @Override
        public void write(byte[] bytes) {
            Script.escape(bytes);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            Script.escape(bytes);
        }

        @Override
        public long getPos() {
            return 0;
        }

        @Override
        public void flush() {}

        @Override
        public void sync() {}

        @Override
        public void close() {}
    }
}
