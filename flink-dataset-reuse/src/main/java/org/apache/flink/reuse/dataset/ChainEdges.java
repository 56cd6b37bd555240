package org.apache.flink.reuse.dataset;

import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.api.common.functions.Function;
import org.apache.flink.api.java.functions.SampleWithFraction;
import org.apache.flink.api.java.operators.translation.WrappingFunction;
import org.apache.flink.runtime.operators.chaining.ChainedDriver;
import org.apache.flink.util.Collector;

import javax.annotation.Nullable;

/**
 * Chooses the collector of each chained edge when the chain is wired. {@code COPY_PER_OPERATOR}
 * copies on every edge. The other modes copy only behind those of Flink's own functions that emit
 * one object twice, since the consumer is free to change what it gets.
 */
public final class ChainEdges {
    private ChainEdges() {}

    /**
     * Completes a driver that was set up to emit into {@code output}.
     *
     * @return the collector that the driver's producer must emit into
     */
    public static <I, O> Collector<I> link(
            ChainedDriver<I, O> driver,
            @Nullable Collector<?> output,
            ObjectReuseMode mode,
            ClassLoader userCode) {
        if (mustCopy(driver.getStub(), output)) {
            driver.setOutputCollector(behind(driver.getStub(), output, userCode));
        }
        return mode == ObjectReuseMode.COPY_PER_OPERATOR
                ? new CopyingCollector<>(driver, userCode)
                : driver;
    }

    /** Returns the collector for a function to emit into, in place of {@code output}. */
    @Nullable
    public static <T> Collector<T> behind(
            @Nullable Function producer, @Nullable Collector<T> output, ClassLoader userCode) {
        return mustCopy(producer, output)
                ? new CopyingCollector<>((ChainedDriver<T, ?>) output, userCode)
                : output;
    }

    /** Any output other than a bare driver copies or serializes already. */
    private static boolean mustCopy(@Nullable Function producer, @Nullable Collector<?> output) {
        return output instanceof ChainedDriver && emitsObjectTwice(producer);
    }

    /** Whether every mode copies on a chained edge behind this function. */
    public static boolean emitsObjectTwice(@Nullable Function function) {
        if (function instanceof WrappingFunction) {
            return emitsObjectTwice(((WrappingFunction<?>) function).getWrappedFunction());
        }
        return function instanceof SampleWithFraction
                || (function instanceof Projection && ((Projection) function).repeatsField());
    }
}
