package org.apache.flink.reuse.bench.report;

import org.apache.flink.reuse.bench.Variant;
import org.apache.flink.reuse.bench.workloads.Workload;
import org.apache.flink.reuse.bench.workloads.Workloads;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The measurements of one or more runs. This is the form of results.json. */
public record Results(List<Measurement> measurements) {
    public static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES);

    public static Results read(Path file) throws IOException {
        return JSON.readValue(file.toFile(), Results.class);
    }

    public Results plus(List<Measurement> more) {
        return new Results(Stream.concat(measurements.stream(), more.stream()).distinct().toList());
    }

    /** Drops all forks of each workload that was measured again. */
    public Results replacedBy(Results later) {
        List<String> repeated = later.measurements.stream().map(Measurement::workload).toList();
        return new Results(
                        measurements.stream()
                                .filter(old -> !repeated.contains(old.workload()))
                                .toList())
                .plus(later.measurements);
    }

    public List<Measurement> of(String workload, Variant variant) {
        return measurements.stream()
                .filter(fork -> fork.workload().equals(workload) && fork.variant() == variant)
                .toList();
    }

    /** One entry per workload, in the order of {@link Workloads#all}. */
    List<Comparison> comparisons() {
        List<String> order = Workloads.all().stream().map(Workload::name).toList();
        return measurements.stream()
                .collect(Collectors.groupingBy(Measurement::workload))
                .values()
                .stream()
                .map(Comparison::new)
                .sorted(
                        Comparator.comparing((Comparison row) -> order.indexOf(row.workload()))
                                .thenComparing(Comparison::workload))
                .toList();
    }

    /** A message for each fork whose job gave other results than the rest of its workload. */
    public List<String> disagreements() {
        return comparisons().stream()
                .flatMap(comparison -> comparison.disagreements().stream())
                .toList();
    }
}
