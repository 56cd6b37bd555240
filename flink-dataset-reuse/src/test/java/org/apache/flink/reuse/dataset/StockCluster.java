package org.apache.flink.reuse.dataset;

import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.util.TemporaryClassLoaderContext;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A {@link Cluster} of unpatched Flink, in a class loader of its own. */
final class StockCluster implements AutoCloseable {
    private final ClassLoader loader = newLoader();
    private final AutoCloseable cluster;

    StockCluster(Path temp) throws Exception {
        try (TemporaryClassLoaderContext ignored = TemporaryClassLoaderContext.of(loader)) {
            Class<?> type = loader.loadClass(Cluster.class.getName());
            cluster = (AutoCloseable) type.getConstructor(Path.class).newInstance(temp);
        }
    }

    /** The test class path without this project's modules. */
    private static URLClassLoader newLoader() throws IOException {
        List<String> ours = List.of(origin(ObjectReuseMode.class), origin(TaskMode.class));
        List<URL> stock = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            URL url = new File(entry).toURI().toURL();
            if (!ours.contains(url.toString())) {
                stock.add(url);
            }
        }
        return new URLClassLoader(stock.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }

    private static String origin(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation().toString();
    }

    @SuppressWarnings("unchecked")
    List<String> run(String job, boolean objectReuse) throws Exception {
        try (TemporaryClassLoaderContext ignored = TemporaryClassLoaderContext.of(loader)) {
            return (List<String>)
                    cluster.getClass()
                            .getMethod("run", String.class, String.class)
                            .invoke(cluster, job, String.valueOf(objectReuse));
        }
    }

    @Override
    public void close() throws Exception {
        cluster.close();
    }
}
