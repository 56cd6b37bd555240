package org.apache.flink.reuse.embedded.demo;

import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.util.StringUtils;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Measures the job in one mode: {@code MODE RECORDS}. Reports the median run after a warm-up. */
public final class TimeJob {
    private static final int WARM_UP_RUNS = 2;
    private static final int TIMED_RUNS = 3;

    private record Run(long millis, long allocatedBytes) {}

    private TimeJob() {}

    public static void main(String[] args) throws Exception {
        String mode = args[0];
        long records = Long.parseLong(args[1]);
        List<Run> runs = new ArrayList<>();
        Set<String> digests = new TreeSet<>();
        try (DemoCluster cluster = new DemoCluster();
                AllocationMeter meter = new AllocationMeter()) {
            for (int run = 0; run < WARM_UP_RUNS + TIMED_RUNS; run++) {
                long before = meter.allocatedBytes();
                JobExecutionResult result = cluster.run(mode, records);
                if (run >= WARM_UP_RUNS) {
                    runs.add(new Run(result.getNetRuntime(), meter.allocatedBytes() - before));
                }
                digests.add(digest(result.getAccumulatorResult(RevenueJob.RESULTS)));
            }
        }
        runs.sort(Comparator.comparingLong(Run::millis));
        Run median = runs.get(TIMED_RUNS / 2);
        DemoCluster.report("recordsPerSecond", 1000.0 * records / median.millis());
        DemoCluster.report("bytesPerRecord", (double) median.allocatedBytes() / records);
        DemoCluster.report("results", String.join("/", digests));
    }

    /** Windows of different keys fire in no set order. */
    private static String digest(List<String> windows) throws NoSuchAlgorithmException {
        String lines = String.join("\n", windows.stream().sorted().toList());
        byte[] hash =
                MessageDigest.getInstance("SHA-256").digest(lines.getBytes(StandardCharsets.UTF_8));
        return StringUtils.byteToHexString(hash, 0, 6);
    }
}
