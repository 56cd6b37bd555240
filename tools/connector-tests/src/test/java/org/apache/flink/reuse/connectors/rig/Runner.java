package org.apache.flink.reuse.connectors.rig;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;

/** A {@link Cluster} in types that patched and unpatched Flink can share. */
public interface Runner extends AutoCloseable {
    /**
     * What a job did.
     *
     * @param results by the name of the pipeline
     * @param copies the number of copies on each edge that made one
     */
    record Run(Map<String, List<String>> results, Map<String, Long> copies) {}

    /**
     * Runs one job, and returns what its pipelines reported.
     *
     * @param release the name of a jar in {@code target/releases}
     * @param prefix makes a {@link Pipeline#id} of a pipeline's name
     */
    Run run(String release, Mode mode, List<Method> pipelines, String prefix) throws Exception;
}
