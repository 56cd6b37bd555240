package org.apache.flink.reuse.system;

import example.CopyProbe;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;

import static org.assertj.core.api.Assertions.assertThat;

final class Fixtures {
    /** The system property that names an unpacked official distribution. */
    static final String FLINK_HOME = "flink.home";

    static final Path CHECKOUT = Path.of("../..").toAbsolutePath().normalize();

    private Fixtures() {}

    static Path officialFlink() {
        return CHECKOUT.resolve(System.getProperty(FLINK_HOME));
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

    /** Packs {@link CopyProbe}, which was compiled against stock Flink. */
    static Path probeJar(Path jar) throws URISyntaxException {
        Path classes =
                Path.of(
                        CopyProbe.class
                                .getProtectionDomain()
                                .getCodeSource()
                                .getLocation()
                                .toURI());
        String[] arguments = {
            "cfe", jar.toString(), CopyProbe.class.getName(), "-C", classes.toString(), "."
        };
        assertThat(
                        ToolProvider.findFirst("jar")
                                .orElseThrow()
                                .run(System.out, System.err, arguments))
                .isZero();
        return jar;
    }
}
