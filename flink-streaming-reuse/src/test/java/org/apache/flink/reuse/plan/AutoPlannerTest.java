package org.apache.flink.reuse.plan;

import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.FilterFunction;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.state.CheckpointListener;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.reuse.plan.AutoJobs.Event;
import org.apache.flink.reuse.plan.AutoJobs.Part;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.types.Row;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

import org.apache.commons.collections.collection.AbstractCollectionDecorator;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import static org.apache.flink.reuse.plan.AutoJobs.changed;
import static org.apache.flink.reuse.plan.AutoJobs.events;
import static org.apache.flink.reuse.plan.AutoJobs.numbers;
import static org.apache.flink.reuse.plan.AutoJobs.plan;
import static org.apache.flink.reuse.plan.AutoJobs.reusedEvent;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;
import static org.junit.jupiter.api.Named.named;

class AutoPlannerTest {
    private static final Logger LOG = LoggerFactory.getLogger(AutoPlannerTest.class);
    private static final List<Object> KEPT = new ArrayList<>();
    private static final Event SINGLETON = Event.of(0);
    private static final Comparator<Event> BY_ID = Comparator.comparingLong(event -> event.id);
    private static final OutputTag<Event> SIDE = new OutputTag<>("side", Types.POJO(Event.class));

    private static Named<FilterFunction<Event>> filter(
            String name, FilterFunction<Event> function) {
        return named(name, function);
    }

    private static Named<FlatMapFunction<Event, Event>> flatMap(
            String name, FlatMapFunction<Event, Event> function) {
        return named(name, function);
    }

    static Stream<Named<FilterFunction<Event>>> readers() {
        return Stream.of(
                filter("getter", e -> e.getPart().count > 0),
                filter("concatenation", e -> ("x" + e).isEmpty()),
                filter("format", e -> String.format("%s %d", e.tags, e.id).isEmpty()),
                filter(
                        "builder",
                        e -> new StringBuilder().append(e).append(1).toString().isEmpty()),
                filter("list", e -> e.tags.contains("a") && String.join(",", e.tags).isEmpty()),
                filter("stream", e -> e.tags.stream().map(String::trim).anyMatch(e.name::equals)),
                filter(
                        "collector",
                        e -> Stream.of(e).collect(Collectors.groupingBy(x -> x.name)).isEmpty()),
                filter(
                        "optional",
                        e -> Optional.ofNullable(e.part).map(p -> p.count).orElse(0) > 0),
                filter("static comparator", e -> BY_ID.compare(e, e) == 0),
                filter("local list", e -> new ArrayList<Event>().add(e)),
                filter("recursion", e -> depth(e, 3) > 0),
                filter(
                        "logger",
                        e -> {
                            LOG.info("saw {} {} {}", e, e.id, e.name);
                            return true;
                        }));
    }

    @Test
    void loggedCollectionOfTheUsersIsUnknown() {
        FilterFunction<Event> logs =
                e -> {
                    LOG.info("{}", Counting.of(e));
                    return true;
                };

        assertThat(plan(changed(reusedEvent().filter(logs).name("log"))).get("log").toString())
                .startsWith("copied")
                .contains("Logger.info");
    }

    /** Its text is harmless, and its elements are not. */
    private static final class Counting extends AbstractCollectionDecorator {
        private Event event;

        @Override
        public Iterator<Integer> iterator() {
            return Collections.singleton(event.part.count++).iterator();
        }

        @Override
        public String toString() {
            return "counting";
        }

        static Counting of(Event event) {
            Counting counting = new Counting();
            counting.event = event;
            return counting;
        }
    }

    private static int depth(Event event, int left) {
        return left == 0 ? event.part.count : depth(event, left - 1);
    }

    @ParameterizedTest
    @MethodSource("readers")
    void readerBorrowsAndTheNextWriterGetsTheCopy(FilterFunction<Event> reader) {
        Map<String, EdgePlan> plans = plan(changed(reusedEvent().filter(reader).name("read")));

        assertThat(plans.get("read").toString()).startsWith("not copied: borrowed");
        assertThat(plans.get("change").toString())
                .startsWith("copied")
                .containsPattern("writes its field \"id\" \\(AutoJobs.java:\\d+\\)")
                .containsPattern(
                        "Reusing.open keeps it in field \"reused\" \\(AutoJobs.java:\\d+\\)");
    }

    static Stream<Named<FilterFunction<Event>>> claimants() {
        return Stream.of(
                filter("nested write", e -> e.getPart().count++ > 0),
                filter("list write", e -> e.tags.add("c")),
                filter("write through a view", e -> e.tags.subList(0, 1).removeIf(t -> true)),
                filter(
                        "write in a callback",
                        e -> Optional.of(e).filter(x -> x.id++ > 0).isPresent()),
                filter(
                        "write in a collector",
                        e -> Stream.of(e).collect(Collectors.summingLong(x -> x.id++)) > 0),
                filter("keep", e -> KEPT.add(e)),
                filter("keep of a part", e -> KEPT.add(e.tags.iterator())),
                filter("keep by a lambda", e -> KEPT.add((Runnable) () -> e.getPart())),
                filter("identity", e -> e == SINGLETON),
                filter("inherited equals", e -> e.equals(SINGLETON)),
                filter("unknown call", e -> new WeakReference<>(e).get() != null));
    }

    @ParameterizedTest
    @MethodSource("claimants")
    void claimantGetsACopyOfALoanButNotOfAFreshRecord(FilterFunction<Event> claimant) {
        assertThat(plan(reusedEvent().filter(claimant).name("claim")).get("claim").toString())
                .startsWith("copied")
                .contains("AutoPlannerTest.java:");
        assertThat(plan(events().filter(claimant).name("claim")).get("claim").toString())
                .isEqualTo("not copied: moved: make never sees a record again");
    }

    static Stream<Named<FlatMapFunction<Event, Event>>> givers() {
        return Stream.of(
                flatMap("forward", (e, out) -> out.collect(e)),
                flatMap(
                        "a new one per turn",
                        (e, out) -> {
                            for (String tag : e.tags) {
                                Event made = Event.of(e.id);
                                made.name = tag;
                                out.collect(made);
                            }
                        }),
                flatMap(
                        "a new one per callback",
                        (e, out) -> e.tags.forEach(tag -> out.collect(Event.of(1)))),
                flatMap(
                        "in a try block",
                        (e, out) -> {
                            try {
                                out.collect(e);
                            } catch (IllegalStateException failure) {
                                LOG.warn("failed", failure);
                            }
                        }));
    }

    @ParameterizedTest
    @MethodSource("givers")
    void recordThatIsGivenAwayIsMovedWithoutAGuard(FlatMapFunction<Event, Event> giver) {
        EdgePlan edge =
                plan(changed(events().flatMap(giver, Types.POJO(Event.class)))).get("change");

        assertThat(edge.toString()).startsWith("not copied: moved");
        assertThat(edge.guard()).isNull();
    }

    static Stream<Named<FlatMapFunction<Event, Event>>> holders() {
        return Stream.of(
                flatMap(
                        "read afterwards",
                        (e, out) -> {
                            out.collect(e);
                            LOG.info("{}", e.id);
                        }),
                flatMap(
                        "read by a handler",
                        (e, out) -> {
                            try {
                                out.collect(e);
                            } catch (IllegalStateException failure) {
                                LOG.warn(e.name);
                            }
                        }),
                flatMap("emitted in a loop", (e, out) -> e.tags.forEach(tag -> out.collect(e))),
                flatMap(
                        "part is shared by the records of a loop",
                        (e, out) -> {
                            Part shared = new Part();
                            for (int i = 0; i < 2; i++) {
                                Event made = Event.of(i);
                                made.part = shared;
                                out.collect(made);
                            }
                        }),
                flatMap(
                        "part occurs twice",
                        (e, out) -> {
                            e.other = e.part;
                            out.collect(e);
                        }),
                flatMap("singleton", (e, out) -> out.collect(SINGLETON)),
                flatMap("recursion", (e, out) -> emitOnTheWayBack(e, 5, out)));
    }

    private static void emitOnTheWayBack(Event event, int left, Collector<Event> out) {
        if (left > 0) {
            emitOnTheWayBack(event, left - 1, out);
        }
        out.collect(event);
    }

    @ParameterizedTest
    @MethodSource("holders")
    void recordThatIsStillInUseIsCopiedForAWriter(FlatMapFunction<Event, Event> holder) {
        assertThat(
                        plan(changed(events().flatMap(holder, Types.POJO(Event.class))))
                                .get("change")
                                .toString())
                .startsWith("copied");
    }

    @Test
    void onlyTheLastBranchOfAFanOutMayWrite() {
        DataStream<Event> events = events();
        events.map(e -> e.id++).name("first").print();
        events.filter(e -> e.id > 0).name("second").print().name("print");
        Map<String, EdgePlan> plans = plan(changed(events));

        assertThat(plans.get("first").toString()).startsWith("copied").contains("later branch");
        assertThat(plans.get("second").toString()).startsWith("not copied: borrowed");
        assertThat(plans.get("Sink: print").toString()).startsWith("not copied: borrowed");
        assertThat(plans.get("change").toString()).startsWith("not copied: moved");
    }

    @Test
    void staticRecordIsNotLentToCodeThatWritesStatics() {
        DataStream<Event> shared = numbers().map(id -> SINGLETON);
        shared.filter(e -> e.id > 0).name("read").print();
        Map<String, EdgePlan> plans =
                plan(shared.filter(e -> SINGLETON.id++ == e.id).name("disturb"));

        assertThat(plans.get("read").toString()).startsWith("not copied: borrowed");
        assertThat(plans.get("disturb").handOver()).isEqualTo(HandOver.COPY);
    }

    @Test
    void recordThatACheckpointCallbackChangesIsNotLentToCodeThatMayYield() {
        DataStream<Event> reset = numbers().map(new ResetByCheckpoints());
        FilterFunction<Event> mayYield = e -> Thread.interrupted() || e.id > 0;
        reset.filter(e -> e.id > 0).name("read").print();

        Map<String, EdgePlan> plans = plan(reset.filter(mayYield).name("yield"));
        assertThat(plans.get("read").handOver()).isNotEqualTo(HandOver.COPY);
        assertThat(plans.get("yield").toString())
                .startsWith("copied")
                .contains("notifyCheckpointComplete writes");
        assertThat(plan(reusedEvent().filter(mayYield).name("yield")).get("yield").handOver())
                .isNotEqualTo(HandOver.COPY);
    }

    private static final class ResetByCheckpoints
            implements MapFunction<Long, Event>, CheckpointListener {
        private static final long serialVersionUID = 1L;
        private transient Event event;

        @Override
        public Event map(Long id) {
            event = Event.of(id);
            return event;
        }

        @Override
        public void notifyCheckpointComplete(long checkpoint) {
            event.id = 0;
        }
    }

    @Test
    void watermarkGeneratorHoldsTheRecordOnlyIfItLooksAtIt() {
        WatermarkStrategy<Event> builtIn =
                WatermarkStrategy.<Event>forBoundedOutOfOrderness(Duration.ofSeconds(1))
                        .withTimestampAssigner((e, previous) -> e.id)
                        .withIdleness(Duration.ofSeconds(1));

        assertThat(
                        plan(changed(events().assignTimestampsAndWatermarks(builtIn)))
                                .get("change")
                                .toString())
                .startsWith("not copied: moved");
        assertThat(
                        plan(changed(events().assignTimestampsAndWatermarks(punctuated())))
                                .get("change")
                                .toString())
                .startsWith("copied");
        assertThat(
                        plan(numbers()
                                        .map(id -> SINGLETON)
                                        .assignTimestampsAndWatermarks(builtIn)
                                        .name("time")
                                        .keyBy(e -> e.name))
                                .get("time")
                                .toString())
                .startsWith("not copied");
    }

    private static WatermarkStrategy<Event> punctuated() {
        return context ->
                new WatermarkGenerator<>() {
                    @Override
                    public void onEvent(Event event, long timestamp, WatermarkOutput output) {
                        output.emitWatermark(new Watermark(event.id));
                    }

                    @Override
                    public void onPeriodicEmit(WatermarkOutput output) {}
                };
    }

    @Test
    void sideOutputIsMoved() {
        ProcessFunction<Event, Event> split =
                new ProcessFunction<>() {
                    @Override
                    public void processElement(Event event, Context context, Collector<Event> out) {
                        if (event.id > context.timerService().currentWatermark()) {
                            out.collect(event);
                        } else {
                            context.output(SIDE, event);
                        }
                    }
                };

        assertThat(
                        plan(changed(events().process(split).getSideOutput(SIDE)))
                                .get("change")
                                .toString())
                .startsWith("not copied: moved");
    }

    @Test
    void windowResultIsMovedOnlyIfItIsNew() {
        var window = TumblingEventTimeWindows.of(Duration.ofSeconds(1));
        DataStream<Event> reduced = events().keyBy(e -> e.name).window(window).reduce((a, b) -> a);
        DataStream<Event> made =
                events().keyBy(e -> e.name)
                        .window(window)
                        .apply(
                                (key, w, all, out) -> out.collect(Event.of(w.getEnd())),
                                Types.POJO(Event.class));

        assertThat(plan(changed(reduced)).get("change").toString()).startsWith("copied");
        assertThat(plan(changed(made)).get("change").toString()).startsWith("not copied: moved");
    }

    @Test
    void givenElementsAndNetworkInputsAreMoved() {
        DataStream<Event> given = numbers().getExecutionEnvironment().fromData(Event.of(1));

        assertThat(plan(changed(given)).get("change").toString()).startsWith("not copied: moved");
        assertThat(
                        plan(changed(events().rebalance().filter(e -> e.getPart() != null)))
                                .get("change")
                                .toString())
                .startsWith("not copied: moved");
    }

    @Test
    void rowsAreCheckedOnceInAChain() {
        var type = Types.ROW(Types.LONG, Types.STRING);
        DataStream<Row> rows = numbers().map(id -> Row.of(id, "a"), type);
        Map<String, EdgePlan> plans =
                plan(
                        rows.map(
                                        row -> {
                                            row.setField(0, (long) row.getField(0) + 1);
                                            return row;
                                        },
                                        type)
                                .name("first")
                                .filter(row -> row.toString().isEmpty())
                                .name("second"));

        Row unnamed = Row.of(1L, "a");
        assertThat(plans.get("first").guard()).accepts(unnamed);
        assertThat(unnamed.getField("f1")).isEqualTo("a");
        assertThat(plans.get("second").guard()).isInstanceOf(Tripwire.class);
    }

    @Test
    void rowsMadeInALoopAreNamedUnlessTheyAreKept() {
        var type = Types.OBJECT_ARRAY(Types.ROW(Types.LONG));
        Row[][] last = new Row[1][];
        Map<String, EdgePlan> forgetting =
                plan(numbers().map(id -> rowsOf(id), type).map(rows -> rows.length).name("count"));
        Map<String, EdgePlan> keeping =
                plan(
                        numbers()
                                .map(id -> last[0] = rowsOf(id), type)
                                .map(rows -> rows.length)
                                .name("count"));

        assertThat(forgetting.get("count").guard().test(rowsOf(1))).isTrue();
        assertThat(keeping.get("count").guard().test(rowsOf(1))).isFalse();
    }

    private static Row[] rowsOf(long id) {
        Row[] rows = new Row[3];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = Row.of(id);
        }
        return rows;
    }

    static final class Sneaky extends Event {}

    @Test
    void strangerMakesTheRestOfTheChainCopyForGood() {
        Map<String, EdgePlan> plans =
                plan(
                        changed(
                                numbers()
                                        .map(id -> id < 5 ? Event.of(id) : new Sneaky())
                                        .filter(e -> true)
                                        .name("pass")));

        assertThat(plans.get("pass").guard()).accepts(Event.of(1), null);
        assertThat(plans.get("change").guard()).accepts(Event.of(1));
        assertThat(plans.get("pass").guard()).rejects(new Sneaky(), Event.of(1));
        assertThat(plans.get("change").guard()).rejects(Event.of(1));
    }

    @Test
    void subtasksShareOneAnalysisButNotOneTripwire() {
        Chain chain =
                AutoJobs.chains(changed(numbers().map(id -> id < 5 ? Event.of(id) : new Sneaky())))
                        .get(0);
        ChainEdge edge = chain.edges().get(1);
        assertThat(ChainPlanner.plan(chain, ObjectReuseMode.AUTO).edge(edge).guard())
                .rejects(new Sneaky());

        assertThat(VerdictCache.get(chain, "", () -> fail("analysed again")).edges)
                .hasSameSizeAs(chain.edges());
        assertThat(ChainPlanner.plan(chain, ObjectReuseMode.AUTO).edge(edge).guard())
                .accepts(Event.of(1));
    }

    @Test
    void heldRecordIsLentOnlyIfAllWhoGetItOnlyRead() {
        DataStream<Event> read = events().filter(e -> e.id > 0);
        Chain readers = AutoJobs.chains(read.map(e -> e.name)).get(0);
        Chain writerBelow = AutoJobs.chains(changed(events().filter(e -> e.id > 0))).get(0);

        assertThat(new Borrowers(readers).guardIfBorrowed(readers.edges().get(1)))
                .accepts(Event.of(1))
                .rejects(new Sneaky());
        assertThat(new Borrowers(writerBelow).guardIfBorrowed(writerBelow.edges().get(1))).isNull();
    }

    @Test
    void heldRecordIsNotLentIfAnAliasLeadsAWriterToIt() {
        TypeInformation<Event> event = Types.POJO(Event.class);
        DataStream<Tuple3<Event, Event, Part>> boxed =
                events().map(
                                e -> {
                                    Event box = Event.of(0);
                                    return Tuple3.of(box, box, e.part);
                                },
                                Types.TUPLE(event, event, Types.POJO(Part.class)));
        DataStream<Integer> counts =
                boxed.map(
                        boxes -> {
                            boxes.f0.other = boxes.f2;
                            return boxes.f1.other.count++;
                        });
        Chain chain = AutoJobs.chains(counts).get(0);

        assertThat(new Borrowers(chain).guardIfBorrowed(chain.edges().get(1))).isNull();
    }

    @Test
    void heldRecordIsNotLentIfAViewLeadsAWriterToIt() {
        DataStream<String> removed =
                events().map(e -> e.tags.subList(0, 1), Types.LIST(Types.STRING))
                        .map(view -> view.remove(0));
        Chain chain = AutoJobs.chains(removed).get(0);

        assertThat(new Borrowers(chain).guardIfBorrowed(chain.edges().get(1))).isNull();
    }

    @Test
    void longChainIsPlannedToItsEnd() {
        DataStream<Event> events = events();
        for (int i = 0; i < 200; i++) {
            events = changed(events).map(e -> e).name("pass " + i);
        }

        assertThat(plan(events).values())
                .hasSizeGreaterThan(200)
                .noneMatch(edge -> edge.handOver() == HandOver.COPY);
    }
}
