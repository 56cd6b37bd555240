package org.apache.flink.reuse.bench.workloads;

import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.api.dag.Pipeline;
import org.apache.flink.api.java.DataSet;
import org.apache.flink.api.java.ExecutionEnvironment;
import org.apache.flink.api.java.io.DiscardingOutputFormat;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.reuse.bench.records.Order;
import org.apache.flink.reuse.bench.workloads.OrderFunctions.AboveMinimum;
import org.apache.flink.reuse.bench.workloads.OrderFunctions.Accept;
import org.apache.flink.reuse.bench.workloads.OrderFunctions.Discount;
import org.apache.flink.reuse.bench.workloads.OrderFunctions.InStock;
import org.apache.flink.reuse.bench.workloads.OrderFunctions.NotEmpty;
import org.apache.flink.reuse.bench.workloads.OrderFunctions.Price;
import org.apache.flink.reuse.bench.workloads.OrderFunctions.Score;
import org.apache.flink.reuse.bench.workloads.OrderFunctions.Tax;
import org.apache.flink.util.Collector;

/**
 * The small POJO's chain and shuffle in the DataSet API. Both are pipelined, so they need no end.
 */
@SuppressWarnings("deprecation")
final class DataSetJobs {
    private DataSetJobs() {}

    static Pipeline chainOfEight(Configuration configuration, long records) {
        return plan(
                firstTwo(orders(configuration, records))
                        .map(new Discount<>())
                        .flatMap(new InStock<>())
                        .map(new Tax<>())
                        .filter(new AboveMinimum<>())
                        .map(new Score<>())
                        .map(new Accept<>()));
    }

    static Pipeline shuffle(Configuration configuration, long records) {
        return plan(firstTwo(orders(configuration, records).partitionByHash("account")));
    }

    private static DataSet<Order> orders(Configuration configuration, long records) {
        return new ExecutionEnvironment(configuration)
                .generateSequence(0, records - 1)
                .map(Order::new)
                .returns(Order.class)
                .name(Workload.MAKE_RECORDS);
    }

    private static DataSet<Order> firstTwo(DataSet<Order> orders) {
        return orders.map(new Price<>()).filter(new NotEmpty<>());
    }

    private static Pipeline plan(DataSet<Order> results) {
        results.flatMap(new Sink()).output(new DiscardingOutputFormat<>());
        return results.getExecutionEnvironment().createProgramPlan("benchmark");
    }

    /** A real DataSet sink is never chained, and would add a network edge to every job. */
    private static final class Sink extends RichFlatMapFunction<Order, Long> {
        private static final long serialVersionUID = 1L;

        private transient Checksum checksum;

        @Override
        public void open(OpenContext context) {
            checksum = new Checksum();
            getRuntimeContext().getMetricGroup().gauge(Checksum.METRIC, () -> checksum);
        }

        @Override
        public void flatMap(Order order, Collector<Long> out) {
            checksum.add(OrderFunctions.digest(order));
        }
    }
}
