package org.apache.flink.reuse.cli;

import org.apache.flink.reuse.arguments.HelpOption;
import org.apache.flink.reuse.cli.build.Checkout;
import org.apache.flink.reuse.cli.build.MavenModule;
import org.apache.flink.reuse.cli.build.Program;
import org.apache.flink.reuse.cli.support.ChildProcess;
import org.apache.flink.reuse.cli.support.Failure;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;

@Command(
        name = "demo",
        description = "Runs a sample job in each mode, and compares speed, copies and results.")
final class DemoCommand implements Callable<Integer> {
    private static final String PACKAGE = "org.apache.flink.reuse.embedded.demo.";

    /** Lines of a measuring JVM's output that start with this are ours, not the JVM's. */
    private static final String FIGURE = "figure ";

    /** The first is the baseline. */
    private static final List<String> MODES =
            List.of("COPY_PER_OPERATOR", "AUTO", "DEFAULT", "FULL_REUSE");

    /** No object is ever collected or optimised away, so the heap shows all that were made. */
    private static final List<String> KEEP_EVERY_OBJECT =
            List.of(
                    "-XX:+UnlockExperimentalVMOptions",
                    "-XX:+UseEpsilonGC",
                    "-XX:TieredStopAtLevel=1",
                    "-Xmx2g");

    /** G1 is what a TaskManager runs with. */
    private static final List<String> LIKE_A_TASK_MANAGER =
            List.of("-XX:+UseG1GC", "-Xms1g", "-Xmx1g");

    private final Checkout checkout;

    @Mixin HelpOption help;

    @Spec private CommandSpec spec;

    @Option(
            names = "--records",
            paramLabel = "N",
            description = "Records in each timed run; ${DEFAULT-VALUE} if not given.")
    private int records = 500_000;

    DemoCommand(Checkout checkout) {
        this.checkout = checkout;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (records < 1) {
            throw new Failure("--records must be at least 1, not " + records + ".");
        }
        Program embedded = checkout.program(MavenModule.EMBEDDED);

        checkout.reportProgress("Counting copies...");
        Map<String, String> copies = measure(embedded, KEEP_EVERY_OBJECT, "CountCopies", MODES);

        List<DemoReport.Row> rows = new ArrayList<>();
        for (String mode : MODES) {
            checkout.reportProgress(
                    "Timing %s (%d of %d)...".formatted(mode, rows.size() + 1, MODES.size()));
            // A JVM each, so that no mode runs on code compiled for another.
            Map<String, String> timed =
                    measure(
                            embedded,
                            LIKE_A_TASK_MANAGER,
                            "TimeJob",
                            List.of(mode, String.valueOf(records)));
            rows.add(
                    new DemoReport.Row(
                            mode,
                            Double.parseDouble(timed.get("recordsPerSecond")),
                            Double.parseDouble(copies.get(mode)),
                            Double.parseDouble(timed.get("bytesPerRecord")),
                            timed.get("results")));
        }

        DemoReport report = new DemoReport(records, rows);
        report.printTo(spec.commandLine().getOut());
        if (!report.resultsAgree()) {
            throw new Failure("The modes gave different results.");
        }
        return 0;
    }

    private Map<String, String> measure(
            Program embedded, List<String> jvmOptions, String mainClass, List<String> arguments)
            throws IOException, InterruptedException {
        List<String> output = new ArrayList<>();
        int status =
                ChildProcess.run(
                        embedded.jvm(jvmOptions, PACKAGE + mainClass, arguments)
                                .redirectOutput(ProcessBuilder.Redirect.PIPE),
                        output::add);
        if (status != 0) {
            output.forEach(checkout::reportProgress);
            throw new Failure("The demo's job ended with status " + status + ".");
        }
        return output.stream()
                .filter(line -> line.startsWith(FIGURE))
                .map(line -> line.split(" ", 3))
                .collect(Collectors.toMap(words -> words[1], words -> words[2]));
    }
}
