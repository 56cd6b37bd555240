package org.apache.flink.reuse.bench.report;

import org.apache.flink.reuse.bench.Variant;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** All forks of one workload. Figures are medians over the slices of a variant's forks. */
record Comparison(List<Measurement> forks) {
    String workload() {
        return forks.get(0).workload();
    }

    boolean shuffles() {
        return forks.get(0).shuffles();
    }

    boolean has(Variant variant) {
        return of(variant).findAny().isPresent();
    }

    boolean isSteady(Variant variant) {
        return of(variant).allMatch(Measurement::steady);
    }

    double median(Variant variant, ToDoubleFunction<Slice> figure) {
        return estimate(variant, figure).median();
    }

    Estimate estimate(Variant variant, ToDoubleFunction<Slice> figure) {
        return Estimate.of(of(variant).flatMap(fork -> fork.slices().stream()).mapToDouble(figure));
    }

    /**
     * How many times as fast a variant is as another. Each slice is set against the baseline's
     * slice of the same round of turns, which cancels most of the machine's changing speed. Forks
     * that did not run together give no ratio.
     */
    Optional<Estimate> speedUp(Variant variant, Variant baseline) {
        double[] ratios =
                of(variant)
                        .flatMapToDouble(
                                fork ->
                                        of(baseline)
                                                .filter(other -> other.group().equals(fork.group()))
                                                .flatMapToDouble(
                                                        other ->
                                                                speedUps(
                                                                        fork.slices(),
                                                                        other.slices())))
                        .toArray();
        return ratios.length == 0
                ? Optional.empty()
                : Optional.of(Estimate.of(DoubleStream.of(ratios)));
    }

    private static DoubleStream speedUps(List<Slice> slices, List<Slice> baseline) {
        return IntStream.range(0, slices.size())
                .mapToDouble(round -> baseline.get(round).nanos() / slices.get(round).nanos());
    }

    Optional<Estimate> speedUpOverStock(Variant mode) {
        return mode.stockCounterpart(forks.get(0).api()).flatMap(stock -> speedUp(mode, stock));
    }

    /** Compares each pair of forks at the last checksum that both reached. */
    List<String> disagreements() {
        List<String> found = new ArrayList<>();
        for (int i = 0; i < forks.size(); i++) {
            Measurement fork = forks.get(i);
            if (fork.checksums().isEmpty()) {
                found.add(workload() + ": " + fork.variant().label() + " gave no results");
            }
            forks.subList(0, i).stream()
                    .filter(earlier -> differ(earlier.checksums(), fork.checksums()))
                    .findFirst()
                    .ifPresent(
                            earlier ->
                                    found.add(
                                            workload()
                                                    + ": the results of "
                                                    + fork.variant().label()
                                                    + " differ from those of "
                                                    + earlier.variant().label()));
        }
        return found;
    }

    private static boolean differ(List<Long> one, List<Long> other) {
        int last = Math.min(one.size(), other.size()) - 1;
        return last >= 0 && !one.get(last).equals(other.get(last));
    }

    private Stream<Measurement> of(Variant variant) {
        return forks.stream().filter(fork -> fork.variant() == variant);
    }
}
