package org.apache.flink.reuse.it.contract;

import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.streaming.api.functions.co.BroadcastProcessFunction;
import org.apache.flink.streaming.api.functions.co.CoFlatMapFunction;
import org.apache.flink.streaming.api.functions.co.CoMapFunction;
import org.apache.flink.streaming.api.functions.co.CoProcessFunction;
import org.apache.flink.streaming.api.functions.co.KeyedBroadcastProcessFunction;
import org.apache.flink.streaming.api.functions.co.KeyedCoProcessFunction;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

/**
 * Functions of every kind that change their input, keep it, and emit it during a later call. Two
 * inputs never meet, so the results do not depend on which comes first.
 */
final class Relays {
    static final OutputTag<Item> SIDE = new OutputTag<>("side", Sources.ITEM);

    private Relays() {}

    /** Emits twice, so that a timestamp left in the collector's envelope shows. */
    static final class Relay implements FlatMapFunction<Item, Item> {
        private static final long serialVersionUID = 1L;
        private transient Item previous;

        @Override
        public void flatMap(Item item, Collector<Item> out) {
            if (previous != null) {
                out.collect(previous.copy());
                out.collect(previous);
            }
            previous = Run.keep(item.add(1));
        }
    }

    static final class Process extends ProcessFunction<Item, Item> {
        private static final long serialVersionUID = 1L;
        private final Relay relay = new Relay();

        @Override
        public void processElement(Item item, Context context, Collector<Item> out) {
            if (item.amount % 4 == 0) {
                context.output(SIDE, item);
            } else {
                relay.flatMap(item, out);
            }
        }
    }

    /** Overwrites each item's time with the watermark that came before it. */
    static final class StampWatermark extends ProcessFunction<Item, Item> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(Item item, Context context, Collector<Item> out) {
            item.time = Math.max(0, context.timerService().currentWatermark());
            out.collect(item);
        }
    }

    /** Emits each item with its key's running total, and the key's first item from a timer. */
    static final class Totals<K> extends KeyedProcessFunction<K, Item, Item> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(Item item, Context context, Collector<Item> out)
                throws Exception {
            Item total = state().value();
            context.timerService().registerEventTimeTimer(5000);
            if (total == null && item.amount % 2 == 0) {
                state().update(Run.keep(item));
                return;
            }
            total = total == null ? item.copy() : total.add(item.amount);
            state().update(total);
            out.collect(item.add(total.amount));
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<Item> out)
                throws Exception {
            Item total = state().value();
            state().clear();
            if (total != null) {
                out.collect(total);
            }
        }

        private ValueState<Item> state() {
            return getRuntimeContext().getState(new ValueStateDescriptor<>("total", Sources.ITEM));
        }
    }

    static final class CoMap implements CoMapFunction<Item, Item, Item> {
        private static final long serialVersionUID = 1L;

        @Override
        public Item map1(Item item) {
            return item.add(1);
        }

        @Override
        public Item map2(Item item) {
            return item.add(2);
        }
    }

    static final class CoFlatMap implements CoFlatMapFunction<Item, Item, Item> {
        private static final long serialVersionUID = 1L;
        private final Relay first = new Relay();
        private final Relay second = new Relay();

        @Override
        public void flatMap1(Item item, Collector<Item> out) {
            first.flatMap(item, out);
        }

        @Override
        public void flatMap2(Item item, Collector<Item> out) {
            second.flatMap(item, out);
        }
    }

    static final class CoProcess extends CoProcessFunction<Item, Item, Item> {
        private static final long serialVersionUID = 1L;
        private final CoFlatMap relays = new CoFlatMap();

        @Override
        public void processElement1(Item item, Context context, Collector<Item> out) {
            relays.flatMap1(item, out);
        }

        @Override
        public void processElement2(Item item, Context context, Collector<Item> out) {
            relays.flatMap2(item, out);
        }
    }

    static final class KeyedCoProcess<K> extends KeyedCoProcessFunction<K, Item, Item, Item> {
        private static final long serialVersionUID = 1L;
        private final CoFlatMap relays = new CoFlatMap();

        @Override
        public void processElement1(Item item, Context context, Collector<Item> out) {
            relays.flatMap1(item, out);
        }

        @Override
        public void processElement2(Item item, Context context, Collector<Item> out) {
            relays.flatMap2(item, out);
        }
    }

    static final class Broadcast extends BroadcastProcessFunction<Item, Item, Item> {
        private static final long serialVersionUID = 1L;
        private final CoFlatMap relays = new CoFlatMap();

        @Override
        public void processElement(Item item, ReadOnlyContext context, Collector<Item> out) {
            relays.flatMap1(item, out);
        }

        @Override
        public void processBroadcastElement(Item item, Context context, Collector<Item> out) {
            relays.flatMap2(item, out);
        }
    }

    static final class KeyedBroadcast<K>
            extends KeyedBroadcastProcessFunction<K, Item, Item, Item> {
        private static final long serialVersionUID = 1L;
        private final CoFlatMap relays = new CoFlatMap();

        @Override
        public void processElement(Item item, ReadOnlyContext context, Collector<Item> out) {
            relays.flatMap1(item, out);
        }

        @Override
        public void processBroadcastElement(Item item, Context context, Collector<Item> out) {
            relays.flatMap2(item, out);
        }
    }
}
