package org.apache.flink.reuse.connectors.rig;

import java.util.List;
import java.util.Map;

/** What a connector reads and writes. */
public interface ExternalSystem {
    String address();

    /** What has been written, by {@link Pipeline#id}. */
    Map<String, List<String>> contents() throws Exception;
}
