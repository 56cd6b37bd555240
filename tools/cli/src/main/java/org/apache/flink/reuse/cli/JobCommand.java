package org.apache.flink.reuse.cli;

import org.apache.flink.reuse.arguments.HelpOption;
import org.apache.flink.reuse.arguments.JobArguments;
import org.apache.flink.reuse.cli.build.Checkout;
import org.apache.flink.reuse.cli.build.MavenModule;
import org.apache.flink.reuse.cli.support.ChildProcess;
import org.apache.flink.reuse.cli.support.Failure;

import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;

/** Checks the arguments before anything is built, and hands them as typed to a JVM with Flink. */
abstract class JobCommand implements Callable<Integer> {
    private final Checkout checkout;
    private final String mainClass;
    private final List<String> jvmOptions;

    @Mixin HelpOption help;

    @Mixin JobArguments job;

    @Spec private CommandSpec spec;

    JobCommand(Checkout checkout, String mainClass, List<String> jvmOptions) {
        this.checkout = checkout;
        this.mainClass = mainClass;
        this.jvmOptions = jvmOptions;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (job.problem() != null) {
            throw new Failure(job.problem());
        }
        List<String> typed = spec.root().commandLine().getParseResult().originalArgs();
        return ChildProcess.run(
                checkout.program(MavenModule.EMBEDDED)
                        .jvm(jvmOptions, mainClass, typed.subList(1, typed.size())));
    }
}
