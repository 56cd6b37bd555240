package org.apache.flink.reuse.it.contract;

import org.apache.flink.configuration.Configuration;

import java.util.Map;

/** An execution mode with a state backend. */
enum Setup {
    STREAMING_HEAP(Map.of("state.backend.type", "hashmap")),
    /** Timers on the heap refer to their keys. */
    STREAMING_ROCKSDB(
            Map.of(
                    "state.backend.type", "rocksdb",
                    "state.backend.rocksdb.timer-service.factory", "HEAP")),
    /** Sorts keyed inputs, and holds one key's state on the heap. */
    BATCH_HEAP(Map.of("execution.runtime-mode", "BATCH")),
    /** BATCH uses the configured backend only when its own, and sorting, are turned off. */
    BATCH_ROCKSDB(
            Map.of(
                    "execution.runtime-mode", "BATCH",
                    "state.backend.type", "rocksdb",
                    "execution.sorted-inputs.enabled", "false",
                    "execution.batch-state-backend.enabled", "false"));

    private final Configuration configuration;

    Setup(Map<String, String> settings) {
        this.configuration = Configuration.fromMap(settings);
    }

    Configuration configuration() {
        return configuration.clone();
    }

    boolean isBatch() {
        return this == BATCH_HEAP || this == BATCH_ROCKSDB;
    }
}
