package org.apache.flink.reuse.chain;

import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.reuse.plan.ChainNode;
import org.apache.flink.reuse.plan.ChainPlan;
import org.apache.flink.reuse.plan.EdgePlan;
import org.apache.flink.reuse.plan.InputPlan;
import org.apache.flink.runtime.metrics.groups.TaskMetricGroup;
import org.apache.flink.streaming.api.graph.StreamConfig;

import java.util.Arrays;
import java.util.List;

/** The {@code objectReuse} metrics of each operator input. */
public final class InputMetrics {
    /** By code. */
    private static final List<String> HAND_OVERS =
            Arrays.asList("COPY", "NEW_ENVELOPE", "SAME_RECORD", "READ_FRESH", "READ_REUSING");

    private InputMetrics() {}

    /** Returns the meter that the edge must run its copies through. */
    static CopyMeter register(MetricGroup group, EdgePlan plan) {
        CopyMeter meter = new CopyMeter();
        registerHandOver(group, plan.handOver().name());
        group.gauge("numRecordsCopied", meter::copies);
        group.gauge("copyTimeMs", meter::estimatedMillis);
        return meter;
    }

    public static void registerNetworkInputs(TaskMetricGroup task, ChainNode head, ChainPlan plan) {
        List<StreamConfig.InputConfig> inputs = head.inputConfigs();
        for (int index = 0; head.factory() != null && index < inputs.size(); index++) {
            if (inputs.get(index) instanceof StreamConfig.NetworkInputConfig) {
                InputPlan input = plan.inputs().get(index);
                boolean reuses = input != null && input.reuses();
                MetricGroup operator =
                        task.getOrAddOperator(
                                head.config().getOperatorID(), head.config().getOperatorName());
                registerHandOver(
                        groupOf(operator, head, index), reuses ? "READ_REUSING" : "READ_FRESH");
            }
        }
    }

    /** The group of one input of an operator. Only an operator with several numbers them. */
    static MetricGroup groupOf(MetricGroup operator, ChainNode node, int inputIndex) {
        MetricGroup group = operator.addGroup("objectReuse");
        boolean several = node.config().isChainStart() && node.inputConfigs().size() > 1;
        return several ? group.addGroup("input" + (inputIndex + 1)) : group;
    }

    /** The web UI and most reporters show only numbers. */
    private static void registerHandOver(MetricGroup group, String name) {
        group.gauge("handOver", constant(name));
        group.gauge("handOverCode", constant(HAND_OVERS.indexOf(name)));
    }

    private static <T> Gauge<T> constant(T value) {
        return () -> value;
    }
}
