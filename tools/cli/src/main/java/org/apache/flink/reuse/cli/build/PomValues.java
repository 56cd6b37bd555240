package org.apache.flink.reuse.cli.build;

import org.apache.commons.io.IOUtils;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** Properties of the root pom, which Maven writes into resources. */
public final class PomValues {
    public static final String PROJECT_VERSION = read("project-version.txt");
    public static final String FLINK_VERSION = read("flink-version.txt");
    static final String FLINK_JVM_OPTIONS = read("flink-jvm-options.txt");

    private PomValues() {}

    private static String read(String name) {
        try {
            return IOUtils.toString(PomValues.class.getResource(name), StandardCharsets.UTF_8)
                    .strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
