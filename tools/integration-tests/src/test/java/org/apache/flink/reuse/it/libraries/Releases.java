package org.apache.flink.reuse.it.libraries;

import org.apache.flink.util.TemporaryClassLoaderContext;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** The releases of the libraries: those on the class path, or others that the build fetched. */
public enum Releases {
    OLDEST("oldest"),
    USUAL(null),
    NEWEST("newest");

    private final String folder;
    private ClassLoader loader;

    Releases(String folder) {
        this.folder = folder;
    }

    /** Runs the task with these releases. Its result must be of the JDK's classes. */
    @SuppressWarnings("unchecked")
    public <T> T run(Class<? extends Callable<T>> task) throws Exception {
        try (TemporaryClassLoaderContext ignored = TemporaryClassLoaderContext.of(loader())) {
            return ((Callable<T>) loader().loadClass(task.getName()).getConstructor().newInstance())
                    .call();
        }
    }

    private synchronized ClassLoader loader() throws Exception {
        if (folder == null) {
            return Releases.class.getClassLoader();
        }
        if (loader == null) {
            List<URL> classPath = new ArrayList<>();
            try (Stream<Path> jars = Files.list(Path.of("target/libraries", folder))) {
                for (Path jar : jars.toList()) {
                    classPath.add(jar.toUri().toURL());
                }
            }
            for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
                classPath.add(Path.of(entry).toUri().toURL());
            }
            loader =
                    new URLClassLoader(
                            classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
        }
        return loader;
    }
}
