package org.apache.flink.reuse.bench.report;

import org.apache.flink.reuse.bench.Variant;
import org.apache.flink.reuse.bench.workloads.Workload;

import java.util.List;

/**
 * What one fork found.
 *
 * @param group the same for forks that took turns with each other
 * @param steady false if the warm-up ran out of time
 * @param checksums element n is the checksum of the first 2^n results
 */
public record Measurement(
        String workload,
        Workload.Api api,
        Variant variant,
        String group,
        String platform,
        boolean shuffles,
        double warmUpSeconds,
        boolean steady,
        List<Slice> slices,
        List<Long> checksums) {}
