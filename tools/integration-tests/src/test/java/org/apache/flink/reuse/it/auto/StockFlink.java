package org.apache.flink.reuse.it.auto;

import org.apache.flink.util.TemporaryClassLoaderContext;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Runs pipelines on unpatched Flink: the test class path without the patched modules, in a class
 * loader of its own. There {@code true} makes no chain copy at all, which no mode of ours offers.
 */
public final class StockFlink {
    private static final Pattern PATCHED_MODULE =
            Pattern.compile("flink-(core|streaming|dataset)-reuse");

    private StockFlink() {}

    /** Like {@link Cluster#run}. */
    @SuppressWarnings("unchecked")
    public static Map<String, Map<String, List<String>>> run(
            List<Pipeline> pipelines, String... settings) throws Exception {
        List<URL> classPath = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            if (!PATCHED_MODULE.matcher(entry).find()) {
                classPath.add(Path.of(entry).toUri().toURL());
            }
        }
        // Left open: Flink's shutdown hooks load classes from it when the JVM ends.
        URLClassLoader stock =
                new URLClassLoader(
                        classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
        assertThat(stock.getResource("org/apache/flink/api/common/ObjectReuseMode.class")).isNull();
        try (TemporaryClassLoaderContext ignored = TemporaryClassLoaderContext.of(stock)) {
            return (Map<String, Map<String, List<String>>>)
                    stock.loadClass(Cluster.class.getName())
                            .getMethod("runByIds", List.class, List.class)
                            .invoke(
                                    null,
                                    pipelines.stream().map(Pipeline::id).toList(),
                                    List.of(settings));
        }
    }
}
