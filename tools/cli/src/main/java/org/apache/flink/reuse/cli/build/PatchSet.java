package org.apache.flink.reuse.cli.build;

import java.nio.file.Path;
import java.util.List;

/**
 * The patch set, built for one Flink version.
 *
 * @param moduleJars our jars
 * @param officialJars the published jars that they were compiled against
 * @param explainJars what the explain command needs beyond a patched Flink
 */
public record PatchSet(List<Path> moduleJars, List<Path> officialJars, List<Path> explainJars) {}
