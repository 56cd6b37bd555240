package org.apache.flink.reuse.testing;

import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Loads the test class path anew without the patched modules, which gives stock Flink. Leave it
 * open: Flink's shutdown hooks load classes from it when the JVM ends.
 */
public final class StockClassLoader extends URLClassLoader {
    private static final Pattern PATCHED_MODULE =
            Pattern.compile("flink-(core|streaming|dataset)-reuse");

    static {
        registerAsParallelCapable();
    }

    private final String[] shared;

    /** Classes whose names start with one of {@code shared} are the test's own. */
    public StockClassLoader(String... shared) throws MalformedURLException {
        super(new URL[0], getPlatformClassLoader());
        this.shared = shared;
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!entry.isEmpty() && !PATCHED_MODULE.matcher(entry).find()) {
                addURL(Path.of(entry).toUri().toURL());
            }
        }
        assertThat(getResource("org/apache/flink/api/common/ObjectReuseMode.class")).isNull();
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        return Stream.of(shared).anyMatch(name::startsWith)
                ? StockClassLoader.class.getClassLoader().loadClass(name)
                : super.loadClass(name, resolve);
    }
}
