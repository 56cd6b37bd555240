package org.apache.flink.reuse.bench.workloads;

import org.apache.flink.api.common.functions.FilterFunction;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.reuse.bench.records.Order;
import org.apache.flink.util.Collector;

/** The eight operators over {@link Order}s, in chain order, for DataStream and DataSet. */
final class OrderFunctions {
    private OrderFunctions() {}

    /** What a sink reads of an order. */
    static long digest(Order order) {
        long amounts = order.cents + order.taxCents + order.quantity + (long) order.score;
        long text = (long) order.product.length() + order.country.charAt(0) + order.status.length();
        return order.id * 31 + amounts + text + order.customer.id + (order.priority ? 1 : 0);
    }

    static final class Price<T extends Order> implements MapFunction<T, T> {
        private static final long serialVersionUID = 1L;

        @Override
        public T map(T order) {
            order.cents *= order.quantity;
            return order;
        }
    }

    static final class NotEmpty<T extends Order> implements FilterFunction<T> {
        private static final long serialVersionUID = 1L;

        @Override
        public boolean filter(T order) {
            return order.quantity > 0;
        }
    }

    static final class Discount<T extends Order> implements MapFunction<T, T> {
        private static final long serialVersionUID = 1L;

        @Override
        public T map(T order) {
            order.cents -= order.cents * order.customer.tier / 20;
            return order;
        }
    }

    static final class InStock<T extends Order> implements FlatMapFunction<T, T> {
        private static final long serialVersionUID = 1L;

        @Override
        public void flatMap(T order, Collector<T> out) {
            if (order.quantity < 60) {
                out.collect(order);
            }
        }
    }

    static final class Tax<T extends Order> implements MapFunction<T, T> {
        private static final long serialVersionUID = 1L;

        @Override
        public T map(T order) {
            order.taxCents = order.cents * 19 / 100;
            return order;
        }
    }

    static final class AboveMinimum<T extends Order> implements FilterFunction<T> {
        private static final long serialVersionUID = 1L;

        @Override
        public boolean filter(T order) {
            return order.cents > 200;
        }
    }

    static final class Score<T extends Order> implements MapFunction<T, T> {
        private static final long serialVersionUID = 1L;

        @Override
        public T map(T order) {
            order.score = order.cents * 0.001 + order.customer.tier;
            order.priority = order.score > 400;
            return order;
        }
    }

    static final class Accept<T extends Order> implements MapFunction<T, T> {
        private static final long serialVersionUID = 1L;

        @Override
        public T map(T order) {
            order.status = order.priority ? "review" : "accepted";
            return order;
        }
    }
}
