package org.apache.flink.reuse.chain;

import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.reuse.plan.ChainNode;
import org.apache.flink.reuse.plan.ChainPlan;
import org.apache.flink.reuse.plan.EdgePlan;
import org.apache.flink.reuse.plan.InputPlan;
import org.apache.flink.runtime.metrics.groups.TaskMetricGroup;
import org.apache.flink.streaming.api.graph.StreamConfig;

import java.util.List;

/** The {@code objectReuse} metrics of each operator input. */
public final class InputMetrics {
    private static final String HAND_OVER = "handOver";

    private InputMetrics() {}

    /** Returns the meter that the edge must run its copies through. */
    static CopyMeter register(MetricGroup group, EdgePlan plan) {
        CopyMeter meter = new CopyMeter();
        group.gauge(HAND_OVER, constant(plan.handOver().name()));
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
                groupOf(operator, head, index)
                        .gauge(HAND_OVER, constant(reuses ? "READ_REUSING" : "READ_FRESH"));
            }
        }
    }

    /** The group of one input of an operator. Only an operator with several numbers them. */
    static MetricGroup groupOf(MetricGroup operator, ChainNode node, int inputIndex) {
        MetricGroup group = operator.addGroup("objectReuse");
        boolean several = node.config().isChainStart() && node.inputConfigs().size() > 1;
        return several ? group.addGroup("input" + (inputIndex + 1)) : group;
    }

    private static Gauge<String> constant(String value) {
        return () -> value;
    }
}
