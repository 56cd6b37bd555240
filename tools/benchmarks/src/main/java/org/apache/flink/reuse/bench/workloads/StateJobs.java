package org.apache.flink.reuse.bench.workloads;

import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.reuse.bench.records.Order;
import org.apache.flink.reuse.bench.records.Sample;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.util.Collector;

import java.io.IOException;
import java.time.Duration;

/** Jobs that keep a POJO per key. */
final class StateJobs {
    /** A record's time is its number, so each window gets 64 records of each account. */
    private static final Duration WINDOW = Duration.ofMillis(64L * Sample.ACCOUNTS);

    private static final OrderSteps<Order> ORDERS = new OrderSteps<>(Order.class, Order::new);

    private StateJobs() {}

    static void window(DataStream<Long> ids) {
        // Short, so that windows fire many times within each sample.
        ids.getExecutionConfig().setAutoWatermarkInterval(10);
        DataStream<Order> orders =
                ORDERS.makeRecords(ids)
                        .name(Workload.MAKE_RECORDS)
                        .assignTimestampsAndWatermarks(
                                WatermarkStrategy.<Order>forMonotonousTimestamps()
                                        .withTimestampAssigner((order, previous) -> order.time));
        ORDERS.keyBy(orders)
                .window(TumblingEventTimeWindows.of(WINDOW))
                .reduce(
                        (total, order) -> {
                            total.quantity += order.quantity;
                            total.cents += order.cents;
                            return total;
                        })
                .addSink(ORDERS.sink());
    }

    static void valueState(DataStream<Long> ids) {
        ORDERS.keyBy(ORDERS.makeRecords(ids).name(Workload.MAKE_RECORDS))
                .process(new RunningTotal())
                .addSink(ORDERS.sink());
    }

    private static final class RunningTotal extends KeyedProcessFunction<Integer, Order, Order> {
        private static final long serialVersionUID = 1L;

        private transient ValueState<Order> state;

        @Override
        public void open(OpenContext context) {
            state = getRuntimeContext().getState(new ValueStateDescriptor<>("total", Order.class));
        }

        @Override
        public void processElement(Order order, Context context, Collector<Order> out)
                throws IOException {
            Order total = state.value();
            if (total == null) {
                total = new Order(order.id);
            } else {
                total.cents += order.cents;
                total.product = order.product;
            }
            state.update(total);
            order.cents = total.cents;
            out.collect(order);
        }
    }
}
