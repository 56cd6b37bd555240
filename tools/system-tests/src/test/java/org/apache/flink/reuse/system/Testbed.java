package org.apache.flink.reuse.system;

import org.apache.flink.util.FileUtils;

import org.junit.jupiter.api.extension.ExtensionContext;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** What the cluster tests share, since it is slow to make: distributions, jars and two clusters. */
final class Testbed implements ExtensionContext.Store.CloseableResource {
    /** The system property that asks for every combination, more kills and the soak. */
    static final String FULL = "full";

    private final Path folder = Files.createTempDirectory("flink-reuse-clusters");
    private final Path patched = folder.resolve("flink-patched");
    private final JobJars jars = new JobJars(newFolder("jars"));
    private final Map<Path, LoopbackCluster> shared = new HashMap<>();
    private boolean keepsFiles;

    Testbed() throws Exception {
        new Shell(folder).succeed(Fixtures.tool(), "dist", stock(), patched);
    }

    static boolean isFull() {
        return Boolean.getBoolean(FULL);
    }

    Path stock() {
        return Fixtures.officialFlink();
    }

    Path patched() {
        return patched;
    }

    JobJars jars() {
        return jars;
    }

    Path newFolder(String name) throws IOException {
        return Files.createTempDirectory(folder, name + "-");
    }

    /** The caller starts and closes it. */
    LoopbackCluster newCluster(String name) throws IOException {
        return new LoopbackCluster(newFolder(name));
    }

    /** A running cluster of this home, with nothing set. Tests kill none of its processes. */
    synchronized LoopbackCluster sharedCluster(Path home) throws Exception {
        if (!shared.containsKey(home)) {
            shared.put(home, newCluster("shared-" + home.getFileName()).start(home));
        }
        return shared.get(home);
    }

    void keepFiles() {
        keepsFiles = true;
    }

    @Override
    public void close() throws IOException {
        shared.values().forEach(LoopbackCluster::close);
        if (keepsFiles) {
            System.err.println("The clusters' logs and outputs are in " + folder);
        } else {
            FileUtils.deleteDirectory(folder.toFile());
        }
    }
}
