package org.apache.flink.reuse.embedded.demo;

import org.apache.flink.api.common.accumulators.ListAccumulator;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

import com.fasterxml.jackson.databind.ObjectMapper;

import java.io.IOException;
import java.time.Duration;

/** Revenue per region and minute. An ordinary job: it knows nothing of modes or measurement. */
final class RevenueJob {
    /** The accumulator with one line per window. */
    static final String RESULTS = "results";

    private RevenueJob() {}

    static void addTo(StreamExecutionEnvironment env, long orders) {
        env.fromSource(
                        new DataGeneratorSource<>(new OrderJson(), orders, Types.STRING),
                        WatermarkStrategy.noWatermarks(),
                        "orders")
                .map(new Parse())
                .assignTimestampsAndWatermarks(
                        WatermarkStrategy.<Order>forMonotonousTimestamps()
                                .withTimestampAssigner((order, previous) -> order.time))
                .filter(order -> "paid".equals(order.status))
                .map(RevenueJob::addRegion)
                .map(RevenueJob::addTotal)
                .map(RevenueJob::addDiscount)
                .map(RevenueJob::checkForFraud)
                .map(RevenueJob::toSale)
                .keyBy(sale -> sale.region)
                .window(TumblingEventTimeWindows.of(Duration.ofMinutes(1)))
                .aggregate(new Sum(), new Report())
                .sinkTo(new DiscardingSink<>());
    }

    private static Order addRegion(Order order) {
        order.region =
                switch (order.customer.country) {
                    case "DE", "FR", "GB" -> "Europe";
                    case "US", "CA" -> "North America";
                    default -> "Elsewhere";
                };
        return order;
    }

    private static Order addTotal(Order order) {
        for (Order.Item item : order.items) {
            order.totalCents += item.quantity * item.priceCents;
        }
        return order;
    }

    private static Order addDiscount(Order order) {
        order.discountCents = order.customer.orderCount >= 10 ? order.totalCents / 20 : 0;
        return order;
    }

    private static Order checkForFraud(Order order) {
        order.suspicious = order.customer.orderCount == 0 && order.totalCents > 50_000;
        return order;
    }

    private static Sale toSale(Order order) {
        int euroCentsPerUnit =
                switch (order.currency) {
                    case "GBP" -> 117;
                    case "USD" -> 92;
                    default -> 100;
                };
        Sale sale = new Sale();
        sale.region = order.region;
        sale.euroCents = (order.totalCents - order.discountCents) * euroCentsPerUnit / 100;
        sale.suspicious = order.suspicious;
        return sale;
    }

    private static final class Parse extends RichMapFunction<String, Order> {
        private static final long serialVersionUID = 1L;

        private transient ObjectMapper mapper;

        @Override
        public void open(OpenContext context) {
            mapper = new ObjectMapper();
        }

        @Override
        public Order map(String json) throws IOException {
            return mapper.readValue(json, Order.class);
        }
    }

    public static final class Totals {
        public long sales;
        public long euroCents;
        public long suspicious;
    }

    private static final class Sum implements AggregateFunction<Sale, Totals, Totals> {
        private static final long serialVersionUID = 1L;

        @Override
        public Totals createAccumulator() {
            return new Totals();
        }

        @Override
        public Totals add(Sale sale, Totals totals) {
            totals.sales++;
            totals.euroCents += sale.euroCents;
            totals.suspicious += sale.suspicious ? 1 : 0;
            return totals;
        }

        @Override
        public Totals getResult(Totals totals) {
            return totals;
        }

        @Override
        public Totals merge(Totals totals, Totals other) {
            totals.sales += other.sales;
            totals.euroCents += other.euroCents;
            totals.suspicious += other.suspicious;
            return totals;
        }
    }

    private static final class Report
            extends ProcessWindowFunction<Totals, String, String, TimeWindow> {
        private static final long serialVersionUID = 1L;

        private final ListAccumulator<String> results = new ListAccumulator<>();

        @Override
        public void open(OpenContext context) {
            getRuntimeContext().addAccumulator(RESULTS, results);
        }

        @Override
        public void process(
                String region, Context context, Iterable<Totals> window, Collector<String> out) {
            Totals totals = window.iterator().next();
            String line =
                    context.window().getStart()
                            + ","
                            + region
                            + ","
                            + totals.sales
                            + ","
                            + totals.euroCents
                            + ","
                            + totals.suspicious;
            results.add(line);
            out.collect(line);
        }
    }
}
