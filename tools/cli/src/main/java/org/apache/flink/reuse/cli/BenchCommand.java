package org.apache.flink.reuse.cli;

import org.apache.flink.reuse.cli.build.Checkout;
import org.apache.flink.reuse.cli.build.MavenModule;
import org.apache.flink.reuse.cli.support.ChildProcess;

import picocli.CommandLine.Command;
import picocli.CommandLine.Unmatched;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

@Command(
        name = "bench",
        description = {
            "Benchmarks whole jobs in every mode, beside stock Flink.",
            "All arguments go to the benchmark program, --help too."
        })
final class BenchCommand implements Callable<Integer> {
    private static final String MAIN_CLASS = "org.apache.flink.reuse.bench.BenchMain";

    private final Checkout checkout;

    @Unmatched private List<String> arguments = new ArrayList<>();

    BenchCommand(Checkout checkout) {
        this.checkout = checkout;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        return ChildProcess.run(
                checkout.program(MavenModule.BENCHMARKS).jvm(List.of(), MAIN_CLASS, arguments));
    }
}
