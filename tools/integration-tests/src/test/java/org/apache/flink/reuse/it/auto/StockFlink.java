package org.apache.flink.reuse.it.auto;

import org.apache.flink.reuse.testing.StockClassLoader;
import org.apache.flink.util.TemporaryClassLoaderContext;

import java.util.List;
import java.util.Map;

/**
 * Runs pipelines on unpatched Flink. There {@code true} makes no chain copy at all, which no mode
 * of ours offers.
 */
public final class StockFlink {
    private StockFlink() {}

    /** Like {@link Cluster#run}. */
    @SuppressWarnings("unchecked")
    public static Map<String, Map<String, List<String>>> run(
            List<Pipeline> pipelines, String... settings) throws Exception {
        ClassLoader stock = new StockClassLoader();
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
