package org.apache.flink.reuse.patcher;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes the file by which the run-time installation check knows a module's classes. */
final class ModuleDescriptor {
    private static final String OUR_PACKAGE = "org/apache/flink/reuse/";

    private ModuleDescriptor() {}

    static void write(
            String module, String version, String flinkVersion, Path patchedSources, Path classes)
            throws IOException {
        List<String> replaced = new ArrayList<>();
        List<String> hooked = new ArrayList<>();
        for (String source : Checkout.filesBelow(patchedSources)) {
            String classFile = source.replaceFirst("\\.java$", ".class");
            replaced.add(classFile);
            if (Files.readString(classes.resolve(classFile), StandardCharsets.ISO_8859_1)
                    .contains(OUR_PACKAGE)) {
                hooked.add(classFile);
            }
        }
        Checkout.write(
                classes.resolve(OUR_PACKAGE + module + ".properties"),
                List.of(
                        "version=" + version,
                        "flink.version=" + flinkVersion,
                        "replaced=" + String.join(" ", replaced),
                        "hooked=" + String.join(" ", hooked)));
    }
}
