package org.apache.flink.reuse.system;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static org.assertj.core.api.Assertions.assertThat;

/** What a JVM uses right after a full collection, sizes in MiB. */
record LiveMemory(double heap, double metaspace, long classes, long jobClassLoaders) {
    static LiveMemory of(Server server) throws Exception {
        Path tools = Path.of(System.getProperty("java.home"), "bin");
        Shell shell = new Shell(tools);
        long pid = server.process().pid();
        shell.succeed(tools.resolve("jcmd"), pid, "GC.run");
        List<List<String>> table =
                shell.succeed(tools.resolve("jstat"), "-J-Duser.language=en", "-gc", pid)
                        .lines()
                        .map(line -> List.of(line.strip().split(" +")))
                        .toList();
        String loaders = shell.succeed(tools.resolve("jcmd"), pid, "VM.classloader_stats");
        Matcher total = Pattern.compile("Total = \\d+ +(\\d+)").matcher(loaders);
        assertThat(total.find()).as(loaders).isTrue();
        // A full collection leaves all that lives in the old generation.
        return new LiveMemory(
                mebibytes(table, "OU"),
                mebibytes(table, "MU"),
                Long.parseLong(total.group(1)),
                loaders.lines().filter(line -> line.endsWith(".ChildFirstClassLoader")).count());
    }

    private static double mebibytes(List<List<String>> table, String column) {
        return Double.parseDouble(table.get(1).get(table.get(0).indexOf(column))) / 1024;
    }
}
