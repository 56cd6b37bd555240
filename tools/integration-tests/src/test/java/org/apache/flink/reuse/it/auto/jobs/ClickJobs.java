package org.apache.flink.reuse.it.auto.jobs;

import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.JoinFunction;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** A click stream: Java records, sessions, windows and a window join. */
public final class ClickJobs {
    private static final String[] PAGES = {"/Home", "/search?q=pen", "/cart", "/home", "/Pay"};

    private ClickJobs() {}

    public static DataStream<String> sessionWindows(StreamExecutionEnvironment env) {
        return clicks(env)
                .keyBy(Click::user)
                .window(EventTimeSessionWindows.withGap(Duration.ofSeconds(20)))
                .process(new Summarize())
                .filter(session -> session.pages.size() > 1)
                .map(Session::describe);
    }

    public static DataStream<String> sessionsByTimer(StreamExecutionEnvironment env) {
        return clicks(env)
                .keyBy(Click::user)
                .process(new CloseIdleSessions())
                .map(
                        session -> {
                            session.converted = session.pages.contains("/pay");
                            return session;
                        })
                .map(Session::describe);
    }

    public static DataStream<String> uniqueVisitors(StreamExecutionEnvironment env) {
        return clicks(env)
                .keyBy(Click::page)
                .window(TumblingEventTimeWindows.of(Duration.ofMinutes(1)))
                .aggregate(new DistinctUsers(), new WithWindow())
                .filter(count -> count.count() > 1)
                .map(PageCount::toString);
    }

    public static DataStream<String> topPages(StreamExecutionEnvironment env) {
        return clicks(env)
                .keyBy(Click::page)
                .window(SlidingEventTimeWindows.of(Duration.ofMinutes(2), Duration.ofMinutes(1)))
                .aggregate(new DistinctUsers(), new WithWindow())
                .keyBy(PageCount::windowEnd)
                .process(new TopTwo())
                .map(ranked -> "#" + ranked.f0 + " " + ranked.f1);
    }

    public static DataStream<String> attribution(StreamExecutionEnvironment env) {
        DataStream<Click> clicks = clicks(env);
        return clicks.filter(click -> click.referrer() != null)
                .join(clicks.filter(click -> "/pay".equals(click.page())))
                .where(Click::user)
                .equalTo(Click::user)
                .window(TumblingEventTimeWindows.of(Duration.ofMinutes(2)))
                .apply(
                        new JoinFunction<Click, Click, Tuple2<String, Long>>() {
                            @Override
                            public Tuple2<String, Long> join(Click arrival, Click purchase) {
                                return Tuple2.of(
                                        arrival.referrer(), purchase.time() - arrival.time());
                            }
                        })
                .filter(delay -> delay.f1 > 0)
                .map(delay -> delay.f0 + " after " + delay.f1 + " ms");
    }

    public static DataStream<String> channelCounts(StreamExecutionEnvironment env) {
        return clicks(env)
                .map(
                        click ->
                                Tuple2.of(
                                        Optional.ofNullable(click.referrer())
                                                .map(String::trim)
                                                .orElse("direct"),
                                        1L),
                        Types.<Tuple2<String, Long>>TUPLE(Types.STRING, Types.LONG))
                .keyBy(count -> count.f0)
                .window(TumblingEventTimeWindows.of(Duration.ofMinutes(1)))
                .reduce((a, b) -> Tuple2.of(a.f0, a.f1 + b.f1))
                .map(count -> count.f0 + "=" + count.f1);
    }

    private static DataStream<Click> clicks(StreamExecutionEnvironment env) {
        return env.fromSequence(0, 49)
                .map(
                        n ->
                                new Click(
                                        "user" + n % 4,
                                        PAGES[(int) (n % PAGES.length)],
                                        n % 3 == 0 ? "ads" : null,
                                        n * 3_000 + n / 10 * 30_000))
                .filter(click -> !click.user().equals("user3"))
                .map(Click::normalized)
                .assignTimestampsAndWatermarks(
                        WatermarkStrategy.<Click>forBoundedOutOfOrderness(Duration.ofSeconds(2))
                                .withTimestampAssigner((click, previous) -> click.time())
                                .withIdleness(Duration.ofMinutes(10)));
    }

    static class Summarize extends ProcessWindowFunction<Click, Session, String, TimeWindow> {
        @Override
        public void process(
                String user, Context ctx, Iterable<Click> clicks, Collector<Session> out) {
            Session session = new Session();
            session.user = user;
            session.end = ctx.window().getEnd();
            clicks.forEach(click -> session.pages.add(click.page()));
            session.pages.sort(Comparator.naturalOrder());
            out.collect(session);
        }
    }

    static class CloseIdleSessions extends KeyedProcessFunction<String, Click, Session> {
        private transient ValueState<Session> open;

        @Override
        public void open(OpenContext context) {
            open = getRuntimeContext().getState(new ValueStateDescriptor<>("open", Session.class));
        }

        @Override
        public void processElement(Click click, Context ctx, Collector<Session> out)
                throws Exception {
            Session session = open.value();
            if (session == null) {
                session = new Session();
                session.user = click.user();
            } else {
                ctx.timerService().deleteEventTimeTimer(session.end);
            }
            session.pages.add(click.page());
            session.end = click.time() + 1_800_000;
            ctx.timerService().registerEventTimeTimer(session.end);
            open.update(session);
        }

        @Override
        public void onTimer(long time, OnTimerContext ctx, Collector<Session> out)
                throws Exception {
            out.collect(open.value());
            open.clear();
        }
    }

    static class DistinctUsers implements AggregateFunction<Click, Set<String>, Integer> {
        @Override
        public Set<String> createAccumulator() {
            return new HashSet<>();
        }

        @Override
        public Set<String> add(Click click, Set<String> users) {
            users.add(click.user());
            return users;
        }

        @Override
        public Integer getResult(Set<String> users) {
            return users.size();
        }

        @Override
        public Set<String> merge(Set<String> a, Set<String> b) {
            a.addAll(b);
            return a;
        }
    }

    static class WithWindow extends ProcessWindowFunction<Integer, PageCount, String, TimeWindow> {
        @Override
        public void process(
                String page, Context ctx, Iterable<Integer> counts, Collector<PageCount> out) {
            out.collect(new PageCount(page, ctx.window().getEnd(), counts.iterator().next()));
        }
    }

    static class TopTwo extends KeyedProcessFunction<Long, PageCount, Tuple2<Integer, PageCount>> {
        private transient ListState<PageCount> counts;

        @Override
        public void open(OpenContext context) {
            counts =
                    getRuntimeContext()
                            .getListState(new ListStateDescriptor<>("counts", PageCount.class));
        }

        @Override
        public void processElement(
                PageCount count, Context ctx, Collector<Tuple2<Integer, PageCount>> out)
                throws Exception {
            counts.add(count);
            ctx.timerService().registerEventTimeTimer(count.windowEnd() + 1);
        }

        @Override
        public void onTimer(
                long time, OnTimerContext ctx, Collector<Tuple2<Integer, PageCount>> out)
                throws Exception {
            List<PageCount> all = new ArrayList<>();
            for (PageCount count : counts.get()) {
                all.add(count);
            }
            counts.clear();
            all.sort(
                    Comparator.comparingInt(PageCount::count)
                            .reversed()
                            .thenComparing(PageCount::page));
            for (int i = 0; i < Math.min(2, all.size()); i++) {
                out.collect(Tuple2.of(i + 1, all.get(i)));
            }
        }
    }

    public record Click(String user, String page, String referrer, long time) {
        Click normalized() {
            int query = page.indexOf('?');
            String path = query < 0 ? page : page.substring(0, query);
            return new Click(user, path.toLowerCase(Locale.ROOT), referrer, time);
        }
    }

    public record PageCount(String page, long windowEnd, int count) {}

    public static class Session {
        public String user;
        public long end;
        public boolean converted;
        public List<String> pages = new ArrayList<>();

        String describe() {
            return user + " until " + end + (converted ? " bought " : " saw ") + pages;
        }
    }
}
