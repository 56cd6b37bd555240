package org.apache.flink.reuse.system;

import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.streaming.api.datastream.DataStream;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/** The jobs of {@code src/main}, packed in several ways. */
final class JobJars {
    private final Path folder;
    private final Path plain;
    private final Path evolved;

    JobJars(Path folder) throws Exception {
        this.folder = folder;
        plain = Fixtures.probeJar(folder.resolve("plain.jar"));
        evolved = Files.copy(plain, folder.resolve("evolved.jar"));
        Path classes = folder.resolve("evolved");
        Fixtures.runTool(
                "javac",
                "--release",
                "8",
                "-proc:none",
                "-nowarn",
                "-cp",
                System.getProperty("java.class.path"),
                "-d",
                classes,
                Fixtures.resource("evolved/Account.java"));
        Fixtures.runTool("jar", "uf", evolved, "-C", classes, ".");
    }

    Path plain() {
        return plain;
    }

    /** Has the other version of the POJO that is in state. */
    Path evolved() {
        return evolved;
    }

    /** Also has stock flink-core, flink-streaming-java and flink-runtime, unpacked. */
    Path withStockFlink() throws Exception {
        Path fat = Files.copy(Fixtures.originOf(JobGraph.class), folder.resolve("fat.jar"));
        try (FileSystem target = FileSystems.newFileSystem(fat)) {
            for (Path jar :
                    List.of(
                            Fixtures.originOf(ExecutionConfig.class),
                            Fixtures.originOf(DataStream.class),
                            plain)) {
                unpack(jar, target);
            }
        }
        return fat;
    }

    private static void unpack(Path jar, FileSystem target) throws IOException {
        try (FileSystem source = FileSystems.newFileSystem(jar);
                Stream<Path> entries = Files.walk(source.getPath("/"))) {
            for (Path entry : entries.filter(Files::isRegularFile).toList()) {
                Path copy = target.getPath(entry.toString());
                Files.createDirectories(copy.getParent());
                Files.copy(entry, copy, StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }
}
