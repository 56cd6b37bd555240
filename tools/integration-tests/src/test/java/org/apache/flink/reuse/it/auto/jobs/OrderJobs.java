package org.apache.flink.reuse.it.auto.jobs;

import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.metrics.Counter;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.streaming.api.functions.co.KeyedCoProcessFunction;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A web shop: beans with getters and setters, and a list field that goes through Kryo. */
public final class OrderJobs {
    private static final Logger LOG = LoggerFactory.getLogger(OrderJobs.class);

    private OrderJobs() {}

    public static DataStream<String> orderTotals(StreamExecutionEnvironment env) {
        return orders(env)
                .filter(order -> !order.getItems().isEmpty())
                .map(
                        order -> {
                            order.setTotal(
                                    order.getItems().stream()
                                            .map(LineItem::subtotal)
                                            .reduce(BigDecimal.ZERO, BigDecimal::add));
                            return order;
                        })
                .filter(order -> order.getTotal().compareTo(BigDecimal.TEN) > 0)
                .map(Order::toString);
    }

    public static DataStream<String> unitsPerProduct(StreamExecutionEnvironment env) {
        return orders(env)
                .flatMap(
                        new FlatMapFunction<Order, LineItem>() {
                            @Override
                            public void flatMap(Order order, Collector<LineItem> out) {
                                for (LineItem item : order.getItems()) {
                                    out.collect(item);
                                }
                            }
                        })
                .filter(item -> item.quantity > 0)
                .map(item -> Tuple2.of(item.sku, item.quantity))
                .returns(Types.TUPLE(Types.STRING, Types.INT))
                .keyBy(units -> units.f0)
                .sum(1)
                .map(units -> units.f0 + " sold " + units.f1);
    }

    public static DataStream<String> currencyConversion(StreamExecutionEnvironment env) {
        return orders(env)
                .map(new ToEuros())
                .filter(order -> order.getStatus() != Status.CANCELLED)
                .map(
                        order ->
                                String.format(
                                        "%s;%s;%s",
                                        order.getId(), order.getCurrency(), order.getTotal()));
    }

    public static DataStream<String> validationWithDeadLetters(StreamExecutionEnvironment env) {
        OutputTag<Order> rejected = new OutputTag<Order>("rejected") {};
        SingleOutputStreamOperator<Order> valid =
                orders(env)
                        .process(
                                new ProcessFunction<Order, Order>() {
                                    @Override
                                    public void processElement(
                                            Order order, Context ctx, Collector<Order> out) {
                                        if (order.getItems().isEmpty()) {
                                            LOG.warn("Rejecting empty order {}", order);
                                            ctx.output(rejected, order);
                                        } else {
                                            order.setStatus(Status.ACCEPTED);
                                            out.collect(order);
                                        }
                                    }
                                });
        return valid.map(order -> "ok " + order)
                .union(valid.getSideOutput(rejected).map(order -> "rejected " + order.getId()));
    }

    public static DataStream<String> invoices(StreamExecutionEnvironment env) {
        return orders(env)
                .map(
                        order ->
                                Invoice.builder()
                                        .number("INV-" + order.getId())
                                        .customer(order.getCustomer())
                                        .products(
                                                order.getItems().stream()
                                                        .map(item -> item.sku)
                                                        .sorted()
                                                        .collect(Collectors.toList()))
                                        .build())
                .filter(invoice -> invoice.products.size() > 1)
                .map(
                        invoice ->
                                invoice.number
                                        + " to "
                                        + invoice.customer
                                        + ": "
                                        + String.join("+", invoice.products));
    }

    public static DataStream<String> paidWithinAMinute(StreamExecutionEnvironment env) {
        return timed(orders(env))
                .keyBy(Order::getId)
                .intervalJoin(payments(env).keyBy(Payment::orderId))
                .between(Duration.ZERO, Duration.ofMinutes(1))
                .process(
                        new ProcessJoinFunction<Order, Payment, Tuple3<String, String, Long>>() {
                            @Override
                            public void processElement(
                                    Order order,
                                    Payment payment,
                                    Context ctx,
                                    Collector<Tuple3<String, String, Long>> out) {
                                out.collect(
                                        Tuple3.of(
                                                order.getId(),
                                                payment.method(),
                                                payment.time() - order.getTime()));
                            }
                        })
                .filter(paid -> paid.f2 > 1_000)
                .map(Tuple3::toString);
    }

    public static DataStream<String> matchPayments(StreamExecutionEnvironment env) {
        return orders(env)
                .filter(order -> order.getStatus() == Status.NEW)
                .connect(payments(env))
                .keyBy(Order::getId, Payment::orderId)
                .process(new MatchPayment())
                .map(match -> match.f0.getCustomer() + " paid by " + match.f1.method());
    }

    private static DataStream<Order> orders(StreamExecutionEnvironment env) {
        return env.fromData(
                        "o1|ann|USD|1000|pen:2:1.50,ink:1:12.00",
                        "o2|bob|EUR|2000|pad:3:4.25",
                        "o3|ann|GBP|3000|",
                        "o4|cy|USD|4000|pen:10:1.50,pad:0:4.25,lamp:1:30.00",
                        "o5|bob|EUR|5000|ink:2:12.00,pen:1:1.50")
                .map(new ParseOrder());
    }

    private static DataStream<Order> timed(DataStream<Order> orders) {
        return orders.assignTimestampsAndWatermarks(
                WatermarkStrategy.<Order>forBoundedOutOfOrderness(Duration.ofSeconds(5))
                        .withTimestampAssigner((order, previous) -> order.getTime()));
    }

    private static DataStream<Payment> payments(StreamExecutionEnvironment env) {
        return env.fromSequence(1, 4)
                .map(n -> new Payment("o" + n, n % 2 == 0 ? "card" : "transfer", n * 1_700))
                .assignTimestampsAndWatermarks(
                        WatermarkStrategy.<Payment>forMonotonousTimestamps()
                                .withTimestampAssigner((payment, previous) -> payment.time()));
    }

    static class ParseOrder implements MapFunction<String, Order> {
        @Override
        public Order map(String line) {
            String[] fields = line.split("\\|", -1);
            Order order = new Order();
            order.setId(fields[0]);
            order.setCustomer(fields[1]);
            order.setCurrency(fields[2]);
            order.setTime(Long.parseLong(fields[3]));
            order.setStatus(Status.NEW);
            for (String item : fields[4].split(",")) {
                if (!item.isEmpty()) {
                    String[] parts = item.split(":");
                    order.getItems()
                            .add(
                                    new LineItem(
                                            parts[0],
                                            Integer.parseInt(parts[1]),
                                            new BigDecimal(parts[2])));
                }
            }
            return order;
        }
    }

    static class ToEuros extends RichMapFunction<Order, Order> {
        private transient Map<String, BigDecimal> rates;
        private transient Counter converted;

        @Override
        public void open(OpenContext context) {
            rates = new HashMap<>();
            rates.put("USD", new BigDecimal("0.92"));
            rates.put("GBP", new BigDecimal("1.17"));
            converted = getRuntimeContext().getMetricGroup().counter("converted");
        }

        @Override
        public Order map(Order order) {
            BigDecimal rate = rates.getOrDefault(order.getCurrency(), BigDecimal.ONE);
            BigDecimal total = BigDecimal.ZERO;
            for (LineItem item : order.getItems()) {
                item.price = item.price.multiply(rate).setScale(2, RoundingMode.HALF_UP);
                total = total.add(item.subtotal());
            }
            order.setTotal(total);
            order.setCurrency("EUR");
            converted.inc();
            LOG.debug("Converted {} at {}", order, rate);
            return order;
        }
    }

    static class MatchPayment
            extends KeyedCoProcessFunction<String, Order, Payment, Tuple2<Order, Payment>> {
        private transient ValueState<Order> pendingOrder;
        private transient ValueState<Payment> pendingPayment;

        @Override
        public void open(OpenContext context) {
            pendingOrder =
                    getRuntimeContext().getState(new ValueStateDescriptor<>("order", Order.class));
            pendingPayment =
                    getRuntimeContext()
                            .getState(new ValueStateDescriptor<>("payment", Payment.class));
        }

        @Override
        public void processElement1(Order order, Context ctx, Collector<Tuple2<Order, Payment>> out)
                throws Exception {
            Payment payment = pendingPayment.value();
            if (payment != null) {
                pendingPayment.clear();
                out.collect(new Tuple2<>(order, payment));
            } else {
                pendingOrder.update(order);
            }
        }

        @Override
        public void processElement2(
                Payment payment, Context ctx, Collector<Tuple2<Order, Payment>> out)
                throws Exception {
            Order order = pendingOrder.value();
            if (order != null) {
                pendingOrder.clear();
                out.collect(new Tuple2<>(order, payment));
            } else {
                pendingPayment.update(payment);
            }
        }
    }

    public enum Status {
        NEW,
        ACCEPTED,
        CANCELLED
    }

    public record Payment(String orderId, String method, long time) {}

    public static class LineItem {
        public String sku;
        public int quantity;
        public BigDecimal price;

        public LineItem() {}

        public LineItem(String sku, int quantity, BigDecimal price) {
            this.sku = sku;
            this.quantity = quantity;
            this.price = price;
        }

        public BigDecimal subtotal() {
            return price.multiply(BigDecimal.valueOf(quantity));
        }

        @Override
        public String toString() {
            return quantity + "x" + sku + "@" + price;
        }
    }

    public static class Invoice {
        public String number;
        public String customer;
        public List<String> products;

        public static Builder builder() {
            return new Builder();
        }

        public static class Builder {
            private String number;
            private String customer;
            private final List<String> products = new ArrayList<>();

            public Builder number(String number) {
                this.number = number;
                return this;
            }

            public Builder customer(String customer) {
                this.customer = customer;
                return this;
            }

            public Builder products(List<String> products) {
                this.products.addAll(products);
                return this;
            }

            public Invoice build() {
                Invoice invoice = new Invoice();
                invoice.number = number;
                invoice.customer = customer;
                invoice.products = products;
                return invoice;
            }
        }
    }
}
