package org.apache.flink.reuse.connectors;

import org.apache.flink.reuse.connectors.jobs.FileFormatJobs;
import org.apache.flink.reuse.connectors.jobs.FileHazards;
import org.apache.flink.reuse.connectors.jobs.FileJobs;
import org.apache.flink.reuse.connectors.jobs.Folders;
import org.apache.flink.reuse.connectors.rig.Cluster;
import org.apache.flink.reuse.connectors.rig.ExternalSystem;
import org.apache.flink.reuse.connectors.rig.Mode;
import org.apache.flink.reuse.connectors.rig.Runner.Run;

import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.appender.WriterAppender;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.Writer;
import java.nio.file.Path;
import java.util.List;

import static org.assertj.core.api.Assertions.assertThat;

/** FileSource and FileSink on the local file system. */
class FilesTest extends ConnectorTestBase {
    private static final String BUCKET =
            "org.apache.flink.connector.file.sink.writer.FileWriterBucket";

    @Override
    List<String> releases() {
        return List.of("flink-connector-files-1.20.1");
    }

    @Override
    List<Class<?>> pipelineClasses() {
        return List.of(FileJobs.class, FileHazards.class, FileFormatJobs.class);
    }

    @Override
    ExternalSystem startSystem(Path folder) throws Exception {
        logRecordsToNowhere(getClass().getClassLoader());
        logRecordsToNowhere(Cluster.stockFlink());
        return new Folders(folder);
    }

    /** One hazard needs the sink to log a record. */
    private static void logRecordsToNowhere(ClassLoader flink) {
        Appender nowhere =
                WriterAppender.newBuilder().setName(BUCKET).setTarget(Writer.nullWriter()).build();
        nowhere.start();
        LoggerConfig logger = new LoggerConfig(BUCKET, Level.DEBUG, false);
        logger.addAppender(nowhere, null, null);
        LoggerContext context = (LoggerContext) LogManager.getContext(flink, false);
        context.getConfiguration().addLogger(BUCKET, logger);
        context.updateLoggers();
    }

    /** Their code is the same. */
    @ParameterizedTest
    @ValueSource(strings = {"1.20.0", "1.20.3", "1.20.5"})
    void otherReleasesAreKnown(String version) throws Exception {
        Run run =
                runLikeStock(
                        "flink-connector-files-" + version,
                        Mode.NOTHING_SET,
                        named("archiveAndChange"));

        assertThat(run.copies()).isEmpty();
    }

    @Test
    void windowsOfAWholeJobHaveTheirTotals() throws Exception {
        assertThat(stockResults().get("textLines"))
                .containsExactly(
                        "s0,10000,140",
                        "s0,15000,220",
                        "s0,5000,60",
                        "s1,10000,210",
                        "s1,15000,110",
                        "s1,5000,30");
    }
}
