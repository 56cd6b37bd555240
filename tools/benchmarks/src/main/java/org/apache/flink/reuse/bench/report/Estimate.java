package org.apache.flink.reuse.bench.report;

import org.apache.commons.math3.stat.descriptive.rank.Percentile;

import java.util.stream.DoubleStream;

/**
 * The median of some samples.
 *
 * @param spread half their interquartile range, as a share of the median
 */
record Estimate(double median, double spread, int samples) {
    static Estimate of(DoubleStream samples) {
        double[] values = samples.toArray();
        Percentile percentile = new Percentile().withEstimationType(Percentile.EstimationType.R_7);
        percentile.setData(values);
        double median = percentile.evaluate(50);
        return new Estimate(
                median,
                (percentile.evaluate(75) - percentile.evaluate(25)) / 2 / median,
                values.length);
    }

    /** Half the median's 95% confidence interval, as a share of it: the notch of a box plot. */
    double uncertainty() {
        return 1.58 * 2 * spread / Math.sqrt(samples);
    }
}
