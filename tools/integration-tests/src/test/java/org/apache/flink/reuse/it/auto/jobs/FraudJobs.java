package org.apache.flink.reuse.it.auto.jobs;

import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.FilterFunction;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFilterFunction;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.connector.datagen.source.GeneratorFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.streaming.api.functions.co.KeyedBroadcastProcessFunction;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.util.Collector;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Card payments: keyed state, timers, broadcast rules and rule objects. */
public final class FraudJobs {
    private static final Logger LOG = LoggerFactory.getLogger(FraudJobs.class);

    private static final MapStateDescriptor<String, Limit> LIMITS =
            new MapStateDescriptor<>("limits", Types.STRING, Types.POJO(Limit.class));

    private FraudJobs() {}

    public static DataStream<String> smallThenLarge(StreamExecutionEnvironment env) {
        return transactions(env)
                .filter(tx -> tx.amount > 0)
                .keyBy(tx -> tx.account)
                .process(new SmallThenLarge())
                .map(Alert::toString);
    }

    public static DataStream<String> impossibleTravel(StreamExecutionEnvironment env) {
        return transactions(env)
                .keyBy(tx -> tx.account)
                .flatMap(new CountryChange())
                .filter(alert -> alert.score >= 50)
                .map(alert -> alert.account + " " + alert.rule.toUpperCase(Locale.ROOT));
    }

    public static DataStream<String> ruleEngine(StreamExecutionEnvironment env) {
        List<Rule> rules = new ArrayList<>();
        rules.add(new AmountAbove(500));
        rules.add(new CountryIn(Set.of("XX", "YY")));
        return transactions(env)
                .flatMap(
                        (Transaction tx, Collector<Alert> out) -> {
                            for (Rule rule : rules) {
                                if (rule.matches(tx)) {
                                    out.collect(new Alert(tx.account, rule.name(), 70));
                                }
                            }
                        })
                .returns(Alert.class)
                .map(
                        alert -> {
                            LOG.info("Raising {}", alert);
                            return alert;
                        })
                .map(Alert::toString);
    }

    public static DataStream<String> broadcastLimits(StreamExecutionEnvironment env) {
        return transactions(env)
                .keyBy(tx -> tx.account)
                .connect(
                        env.fromData(new Limit("retail", 300), new Limit("hard", 800))
                                .broadcast(LIMITS))
                .process(new CheckLimits())
                .filter(alert -> alert.score > 0)
                .map(Alert::toString);
    }

    public static DataStream<String> deduplicateAndMask(StreamExecutionEnvironment env) {
        return transactions(env)
                .keyBy(tx -> tx.card)
                .filter(new FirstSeen())
                .map(FraudJobs::mask)
                .map(tx -> tx.card + "," + tx.place.country + "," + tx.amount);
    }

    public static DataStream<String> routeByAmount(StreamExecutionEnvironment env) {
        DataStream<Transaction> all = transactions(env).filter(new HasCard());
        all.sinkTo(new DiscardingSink<>());
        DataStream<String> large = all.filter(tx -> tx.amount >= 500).map(tx -> "review " + tx.id);
        DataStream<String> small = all.filter(tx -> tx.amount < 500).map(tx -> "settle " + tx.id);
        return large.union(small);
    }

    private static Transaction mask(Transaction tx) {
        tx.card = "****" + tx.card.substring(tx.card.length() - 2);
        return tx;
    }

    private static DataStream<Transaction> transactions(StreamExecutionEnvironment env) {
        return env.fromSource(
                new DataGeneratorSource<>(new Generator(), 40, Types.POJO(Transaction.class)),
                WatermarkStrategy.<Transaction>forMonotonousTimestamps()
                        .withTimestampAssigner((tx, previous) -> tx.time),
                "transactions");
    }

    static class Generator implements GeneratorFunction<Long, Transaction> {
        private static final String[] COUNTRIES = {"DE", "DE", "FR", "XX", "DE"};
        private static final double[] AMOUNTS = {0.5, 20, 640, 900, 0.9, 310, 75};

        @Override
        public Transaction map(Long index) {
            Transaction tx = new Transaction();
            tx.id = index;
            tx.account = "acc-" + index % 3;
            tx.card = "4000-00" + (10 + index % 6);
            tx.amount = AMOUNTS[(int) (index % AMOUNTS.length)];
            tx.time = index * 10_000;
            tx.place = new Place();
            tx.place.country = COUNTRIES[(int) (index % COUNTRIES.length)];
            return tx;
        }
    }

    static class HasCard implements FilterFunction<Transaction> {
        @Override
        public boolean filter(Transaction tx) {
            return tx != null && tx.card != null && !tx.card.trim().isEmpty();
        }
    }

    static class SmallThenLarge extends KeyedProcessFunction<String, Transaction, Alert> {
        private transient ValueState<Long> smallUntil;

        @Override
        public void open(OpenContext context) {
            smallUntil =
                    getRuntimeContext().getState(new ValueStateDescriptor<>("until", Types.LONG));
        }

        @Override
        public void processElement(Transaction tx, Context ctx, Collector<Alert> out)
                throws Exception {
            Long until = smallUntil.value();
            if (until != null) {
                if (tx.amount > 500) {
                    out.collect(new Alert(ctx.getCurrentKey(), "probe", 90));
                }
                ctx.timerService().deleteEventTimeTimer(until);
                smallUntil.clear();
            }
            if (tx.amount < 1) {
                smallUntil.update(tx.time + 60_000);
                ctx.timerService().registerEventTimeTimer(tx.time + 60_000);
            }
        }

        @Override
        public void onTimer(long time, OnTimerContext ctx, Collector<Alert> out) {
            smallUntil.clear();
        }
    }

    static class CountryChange extends RichFlatMapFunction<Transaction, Alert> {
        private transient ValueState<Transaction> last;

        @Override
        public void open(OpenContext context) {
            last =
                    getRuntimeContext()
                            .getState(new ValueStateDescriptor<>("last", Transaction.class));
        }

        @Override
        public void flatMap(Transaction tx, Collector<Alert> out) throws Exception {
            Transaction previous = last.value();
            if (previous != null && !previous.place.country.equals(tx.place.country)) {
                int score = (int) Math.min(100, tx.amount);
                out.collect(new Alert(tx.account, "travel", score));
            }
            last.update(tx);
        }
    }

    static class FirstSeen extends RichFilterFunction<Transaction> {
        private transient ValueState<Boolean> seen;

        @Override
        public void open(OpenContext context) {
            seen = getRuntimeContext().getState(new ValueStateDescriptor<>("seen", Types.BOOLEAN));
        }

        @Override
        public boolean filter(Transaction tx) throws Exception {
            if (seen.value() != null) {
                return false;
            }
            seen.update(true);
            return true;
        }
    }

    /** Holds transactions until event time has passed them, when all limits have arrived. */
    static class CheckLimits
            extends KeyedBroadcastProcessFunction<String, Transaction, Limit, Alert> {
        private transient ListState<Transaction> waiting;

        @Override
        public void open(OpenContext context) {
            waiting =
                    getRuntimeContext()
                            .getListState(new ListStateDescriptor<>("waiting", Transaction.class));
        }

        @Override
        public void processElement(Transaction tx, ReadOnlyContext ctx, Collector<Alert> out)
                throws Exception {
            waiting.add(tx);
            ctx.timerService().registerEventTimeTimer(tx.time);
        }

        @Override
        public void processBroadcastElement(Limit limit, Context ctx, Collector<Alert> out)
                throws Exception {
            ctx.getBroadcastState(LIMITS).put(limit.name, limit);
        }

        @Override
        public void onTimer(long time, OnTimerContext ctx, Collector<Alert> out) throws Exception {
            for (Transaction tx : waiting.get()) {
                for (Map.Entry<String, Limit> limit :
                        ctx.getBroadcastState(LIMITS).immutableEntries()) {
                    int excess = (int) (tx.amount - limit.getValue().amount);
                    out.collect(new Alert(tx.account, limit.getKey(), excess));
                }
            }
            waiting.clear();
        }
    }

    interface Rule extends Serializable {
        boolean matches(Transaction tx);

        default String name() {
            return getClass().getSimpleName();
        }
    }

    record AmountAbove(double limit) implements Rule {
        @Override
        public boolean matches(Transaction tx) {
            return tx.amount > limit;
        }
    }

    record CountryIn(Set<String> countries) implements Rule {
        @Override
        public boolean matches(Transaction tx) {
            return countries.contains(tx.place.country);
        }
    }

    public static class Transaction {
        public long id;
        public String account;
        public String card;
        public double amount;
        public long time;
        public Place place;
    }

    public static class Place {
        public String country;
        public String city;
    }

    public static class Limit {
        public String name;
        public double amount;

        public Limit() {}

        public Limit(String name, double amount) {
            this.name = name;
            this.amount = amount;
        }
    }

    public static class Alert {
        public String account;
        public String rule;
        public int score;

        public Alert() {}

        public Alert(String account, String rule, int score) {
            this.account = account;
            this.rule = rule;
            this.score = score;
        }

        @Override
        public String toString() {
            return new StringBuilder("Alert[")
                    .append(account)
                    .append(", ")
                    .append(rule)
                    .append(", ")
                    .append(score)
                    .append(']')
                    .toString();
        }
    }
}
