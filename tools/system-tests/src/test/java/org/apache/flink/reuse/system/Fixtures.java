package org.apache.flink.reuse.system;

import example.CopyProbe;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

final class Fixtures {
    /** The system property that names an unpacked official distribution. */
    static final String FLINK_HOME = "flink.home";

    static final Path CHECKOUT = Path.of("../..").toAbsolutePath().normalize();

    private Fixtures() {}

    static Path officialFlink() {
        return CHECKOUT.resolve(System.getProperty(FLINK_HOME));
    }

    /** The checkout's own script. Tests run side by side, but only one may build its launcher. */
    static synchronized Path tool() throws IOException, InterruptedException {
        Path script = CHECKOUT.resolve("tools/flink-reuse");
        new Shell(CHECKOUT).succeed(script, "--help");
        return script;
    }

    /** Copies the sources as they stand, without anything built. */
    static Path copyCheckout(Path target) throws IOException, InterruptedException {
        Files.createDirectories(target);
        new Shell(CHECKOUT)
                .succeed(
                        "bash",
                        "-c",
                        "tar c --exclude=target --exclude=.git . | tar x -C \"$0\"",
                        target);
        return target;
    }

    /**
     * Packs the jobs, which were compiled against stock Flink. {@link CopyProbe} is the main one.
     */
    static Path probeJar(Path jar) throws URISyntaxException {
        runTool("jar", "cfe", jar, CopyProbe.class.getName(), "-C", originOf(CopyProbe.class), ".");
        return jar;
    }

    /** The jar or folder that a class was loaded from. */
    static Path originOf(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    static Path resource(String name) {
        return CHECKOUT.resolve("tools/system-tests/src/test/resources").resolve(name);
    }

    /** Runs one of the JDK's tools. */
    static void runTool(String tool, Object... arguments) {
        String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, words))
                .isZero();
    }
}
