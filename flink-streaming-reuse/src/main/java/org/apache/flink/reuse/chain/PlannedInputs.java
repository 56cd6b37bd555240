package org.apache.flink.reuse.chain;

import org.apache.flink.reuse.plan.ChainPlan;
import org.apache.flink.reuse.plan.InputPlan;
import org.apache.flink.streaming.api.operators.BoundedMultiInput;
import org.apache.flink.streaming.runtime.io.PushingAsyncDataInput.DataOutput;
import org.apache.flink.streaming.runtime.io.StreamTaskInput;
import org.apache.flink.streaming.runtime.io.StreamTaskNetworkInput;
import org.apache.flink.streaming.runtime.tasks.OperatorChain;

import java.util.Optional;

/** Applies a chain's plan to the inputs of its task. */
public final class PlannedInputs {
    private PlannedInputs() {}

    /** Returns the output to which the input must emit. */
    public static <T> DataOutput<T> observe(
            StreamTaskInput<T> input, DataOutput<T> output, BoundedMultiInput chain) {
        return planOf(input, chain)
                .map(InputPlan::observer)
                .<DataOutput<T>>map(observer -> new ObservedOutput<>(observer, output))
                .orElse(output);
    }

    /**
     * Only an input that feeds the operator directly reuses. A sorter keeps what it reads, and
     * rescaled recovery replaces its input with a direct one when it is done.
     */
    public static void startReusing(StreamTaskInput<?> input, BoundedMultiInput chain) {
        if (input instanceof StreamTaskNetworkInput
                && planOf(input, chain).filter(InputPlan::reuses).isPresent()) {
            ((StreamTaskNetworkInput<?>) input).reuseObjects();
        }
    }

    private static Optional<InputPlan> planOf(StreamTaskInput<?> input, BoundedMultiInput chain) {
        ChainPlan plan =
                chain instanceof OperatorChain
                        ? ((OperatorChain<?, ?>) chain).getReusePlan()
                        : null;
        return Optional.ofNullable(plan).map(p -> p.inputs().get(input.getInputIndex()));
    }
}
