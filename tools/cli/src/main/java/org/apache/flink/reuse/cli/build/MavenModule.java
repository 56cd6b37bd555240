package org.apache.flink.reuse.cli.build;

import java.util.List;
import java.util.stream.Stream;

/** The modules that the launcher builds, each with those that its output depends on. */
public enum MavenModule {
    PATCHER("patcher"),
    CORE("flink-core-reuse", PATCHER),
    STREAMING("flink-streaming-reuse", CORE),
    DATASET("flink-dataset-reuse", CORE),
    ARGUMENTS("tools/arguments"),
    EXPLAIN("tools/explain", ARGUMENTS, STREAMING, DATASET),
    EMBEDDED("tools/embedded", EXPLAIN),
    BENCHMARKS("tools/benchmarks", STREAMING, DATASET);

    private final String folder;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<MavenModule> dependencies;

    MavenModule(String folder, MavenModule... dependencies) {
        this.folder = folder;
        this.dependencies = List.of(dependencies);
    }

    /** The modules that replace classes of Flink. */
    public static List<MavenModule> patched() {
        return List.of(CORE, STREAMING, DATASET);
    }

    public String folder() {
        return folder;
    }

    Stream<MavenModule> withDependencies() {
        return Stream.concat(
                        dependencies.stream().flatMap(MavenModule::withDependencies),
                        Stream.of(this))
                .distinct();
    }
}
