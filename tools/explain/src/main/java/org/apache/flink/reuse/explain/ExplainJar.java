package org.apache.flink.reuse.explain;

import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.GlobalConfiguration;
import org.apache.flink.core.plugin.PluginUtils;
import org.apache.flink.reuse.Installation;
import org.apache.flink.reuse.arguments.HelpOption;
import org.apache.flink.reuse.arguments.JobArguments;
import org.apache.flink.reuse.arguments.Misuse;
import org.apache.flink.reuse.arguments.ReportArguments;
import org.apache.flink.reuse.job.FailureSummary;
import org.apache.flink.reuse.job.JobJar;
import org.apache.flink.runtime.jobgraph.JobGraph;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

import javax.annotation.Nullable;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;

/** The explain command, behind both {@code tools/flink-reuse} and a distribution's script. */
@Command(
        name = "flink-reuse explain",
        sortOptions = false,
        description = ReportArguments.DESCRIPTION)
public final class ExplainJar implements Callable<Integer> {
    /** Set by a distribution's script. Without it, no configuration file is read. */
    private static final String CONF_DIR_PROPERTY = "flink-reuse.conf.dir";

    private static final int FAILED = 1;
    private static final int BREACHED = 3;

    private final PrintStream out;
    private final PrintStream err;
    private volatile boolean mainIsRunning;

    @Mixin HelpOption help;

    @Mixin JobArguments job;

    @Mixin ReportArguments report;

    private ExplainJar(PrintStream out, PrintStream err) {
        this.out = out;
        this.err = err;
    }

    public static void main(String[] args) {
        ExplainJar command = new ExplainJar(System.out, System.err);
        CommandLine parser =
                JobArguments.parser(command).setParameterExceptionHandler(new Misuse());
        System.exit(parser.execute(args));
    }

    @Override
    public Integer call() {
        if (job.problem() != null) {
            return fail(job.problem());
        }
        // A misplaced --check would let every build pass.
        if (job.mainArguments().contains("--check") && !report.failsOnBreach()) {
            err.println(
                    "flink-reuse: --check follows the jar, so it goes to the job's main. Put explain's options first.");
        }
        job.setLogLevel();
        // What main prints must not get into the report.
        System.setOut(err);
        ExecutionBlocker.activate();
        Runtime.getRuntime().addShutdownHook(new Thread(this::failIfMainIsRunning));
        try {
            return explain();
        } catch (ExecutionException e) {
            return fail("main failed before it executed a job", e.getCause());
        } catch (Exception | LinkageError e) {
            return fail("The job cannot be explained", e);
        }
    }

    private int explain() throws Exception {
        String confDir = System.getProperty(CONF_DIR_PROPERTY);
        Configuration cluster =
                confDir == null
                        ? new Configuration()
                        : GlobalConfiguration.loadConfiguration(confDir);
        Installation.verify();
        try (JobJar jar =
                new JobJar(
                        job,
                        cluster,
                        confDir == null
                                ? null
                                : PluginUtils.createPluginManagerFromRootFolder(cluster))) {
            JobGraph graph = capture(jar);
            if (graph == null) {
                return fail("main returned without executing a job.");
            }
            Explanation explanation = Explainer.explain(graph, cluster, jar.classLoader());
            print(explanation);
            return report.failsOnBreach() && explanation.summary.breaches > 0 ? BREACHED : 0;
        }
    }

    @Nullable
    private JobGraph capture(JobJar jar) throws ExecutionException, InterruptedException {
        mainIsRunning = true;
        try {
            return new JobCapture(jar).capture();
        } finally {
            mainIsRunning = false;
        }
    }

    private void print(Explanation explanation) throws IOException {
        if (report.format() == ReportArguments.Format.TEXT) {
            out.print(TextReport.of(explanation));
        } else {
            String page =
                    report.format() == ReportArguments.Format.JSON
                            ? JsonReport.of(explanation)
                            : HtmlReport.of(explanation);
            out.write(page.getBytes(StandardCharsets.UTF_8));
        }
        if (out.checkError()) {
            throw new IOException("the report could not be written");
        }
    }

    /** Main's own exit status, which may be 0, must not pass for that of the check. */
    private void failIfMainIsRunning() {
        if (mainIsRunning) {
            Runtime.getRuntime().halt(fail("main exited or was stopped before it executed a job."));
        }
    }

    private int fail(String subject, Throwable cause) {
        if (job.isVerbose()) {
            cause.printStackTrace(err);
        }
        return fail(new FailureSummary(cause).inOneLine(subject));
    }

    private int fail(String message) {
        err.println("flink-reuse: " + TextReport.printable(message));
        return FAILED;
    }
}
