package org.apache.flink.reuse.patcher;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;

import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The whole patch set as one diff against Flink's source tree, in git's format. */
final class TreePatch {
    /** Each depends on those before it. */
    private static final List<String> FLINK_MODULES =
            List.of(
                    "flink-core",
                    "flink-java",
                    "flink-runtime",
                    "flink-optimizer",
                    "flink-streaming-java");

    /** It depends on all of those. Our classes that use it are reached only by name. */
    private static final String TABLE_MODULE = "flink-table/flink-table-runtime";

    private static final Pattern IMPORT = Pattern.compile("import (org\\.apache\\.flink\\.\\S+);");
    private static final int CONTEXT_LINES = 3;
    private static final String PREAMBLE =
            """
            flink-reuse: object reuse modes for Apache Flink 1.20.

            Apply this with "git apply" at the root of Flink's source tree. Then add the
            dependency org.apache.avro:avro, with scope "provided", to flink-core/pom.xml.
            """;

    private final ClassLoader pristineSources;
    private final Map<String, List<String>> diffsByPath = new TreeMap<>();

    TreePatch(ClassLoader pristineSources) {
        this.pristineSources = pristineSources;
    }

    void change(String sourcePath, List<String> pristine, List<String> patched) {
        int module = moduleOf(sourcePath);
        if (module < 0) {
            throw new PatchException(sourcePath + " is in none of " + FLINK_MODULES + ".");
        }
        String path = FLINK_MODULES.get(module) + "/src/main/java/" + sourcePath;
        put(
                path,
                UnifiedDiffUtils.generateUnifiedDiff(
                        "a/" + path,
                        "b/" + path,
                        pristine,
                        DiffUtils.diff(pristine, patched),
                        CONTEXT_LINES));
    }

    /**
     * Adds a file of ours to the first module that has all it imports, so that every hook sees it.
     * Only streaming code calls the streaming module's, so those stay together.
     */
    void add(String ourModule, String pathInModule, List<String> lines) {
        int module = ourModule.contains("streaming") ? FLINK_MODULES.size() - 1 : 0;
        for (String line : lines) {
            Matcher imported = IMPORT.matcher(line);
            if (imported.matches()) {
                module = Math.max(module, moduleOf(imported.group(1).replace('.', '/') + ".java"));
            }
        }
        boolean usesTable =
                lines.stream()
                        .anyMatch(
                                line ->
                                        line.matches(
                                                "import (static )?org\\.apache\\.flink\\.table\\..*"));
        String path = (usesTable ? TABLE_MODULE : FLINK_MODULES.get(module)) + "/" + pathInModule;
        List<String> diff = new ArrayList<>(List.of("new file mode 100644"));
        diff.addAll(
                List.of("--- /dev/null", "+++ b/" + path, "@@ -0,0 +1," + lines.size() + " @@"));
        lines.forEach(line -> diff.add("+" + line));
        put(path, diff);
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>(List.of(PREAMBLE));
        diffsByPath.forEach(
                (path, diff) -> {
                    lines.add("diff --git a/" + path + " b/" + path);
                    lines.addAll(diff);
                });
        return lines;
    }

    private void put(String path, List<String> diff) {
        if (diffsByPath.put(path, diff) != null) {
            throw new PatchException("Two modules would write " + path + ".");
        }
    }

    /** The index of the module whose sources jar has this file; -1 if none has. */
    private int moduleOf(String sourcePath) {
        URL source = pristineSources.getResource(sourcePath);
        String jar = source == null ? "" : source.toString().replaceFirst("!/[^!]*$", "");
        return FLINK_MODULES.indexOf(jar.replaceFirst(".*/(.*)-\\d[\\d.]*-sources\\.jar", "$1"));
    }
}
