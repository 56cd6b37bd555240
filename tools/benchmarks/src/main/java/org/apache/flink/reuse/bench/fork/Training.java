package org.apache.flink.reuse.bench.fork;

import org.apache.flink.reuse.bench.Variant;
import org.apache.flink.reuse.bench.report.Results;
import org.apache.flink.reuse.bench.workloads.Workloads;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Runs workloads briefly, so that the JVM can archive the classes they load when it exits. */
public final class Training {
    private Training() {}

    /** Takes a variant, then the names of workloads. */
    public static void main(String[] args) {
        ForkMain.exitAfter(
                () -> train(Variant.valueOf(args[0]), List.of(args).subList(1, args.length)),
                System::exit);
    }

    private static void train(Variant variant, List<String> workloads) throws Exception {
        Cluster cluster = new Cluster(1);
        // The other sizes and chain lengths of a type load the same classes.
        Set<String> seen = new HashSet<>();
        for (String name : workloads) {
            if (seen.add(name.replaceAll("\\d|-small|-large", ""))) {
                cluster.submit(Cluster.jobGraph(Workloads.named(name), variant, 10)).awaitEnd();
            }
        }
        WarmUp.isJitBusy();
        Results.JSON.readValue(Results.JSON.writeValueAsString(new Timing(0, 0, 0)), Timing.class);
    }
}
