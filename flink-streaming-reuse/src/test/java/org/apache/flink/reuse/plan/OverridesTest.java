package org.apache.flink.reuse.plan;

import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.reuse.config.OverridesOption;
import org.apache.flink.reuse.config.ReuseOption;
import org.apache.flink.reuse.plan.AutoJobs.Event;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

import static org.apache.flink.reuse.plan.AutoJobs.changed;
import static org.apache.flink.reuse.plan.AutoJobs.events;
import static org.apache.flink.reuse.plan.AutoJobs.reusedEvent;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

class OverridesTest {
    private static final List<Object> ANYWHERE = new ArrayList<>();

    private static <T> T handToUnknownCode(T value) {
        ANYWHERE.add(value);
        return value;
    }

    /** An operator for which nothing can be proven. */
    private static SingleOutputStreamOperator<Event> opaque(DataStream<Event> events, String name) {
        return events.map((MapFunction<Event, Event>) OverridesTest::handToUnknownCode)
                .returns(events.getType())
                .name(name);
    }

    private static DataStream<?> under(String mode, String overrides, DataStream<?> job) {
        job.getExecutionEnvironment()
                .configure(
                        Configuration.fromMap(
                                Map.of(ReuseOption.KEY, mode, OverridesOption.KEY, overrides)));
        return job;
    }

    /** The operators whose mutable input is copied. */
    private static List<String> copying(String mode, String overrides, DataStream<?> job) {
        List<String> names = new ArrayList<>();
        AutoJobs.plan(under(mode, overrides, job))
                .forEach(
                        (name, plan) -> {
                            if (plan.handOver() == HandOver.COPY
                                    && !name.equals("make")
                                    && !name.startsWith("Sink")) {
                                names.add(name);
                            }
                        });
        return names;
    }

    private static InputPlan input(String mode, String overrides, DataStream<?> job) {
        Chain chain = AutoJobs.chains(under(mode, overrides, job)).get(1);
        return ChainPlanner.plan(chain, chain.executionConfig().getObjectReuseMode())
                .inputs()
                .getOrDefault(0, InputPlan.fresh("no plan"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"AUTO", "false"})
    void vouchingDropsOneCopy(String mode) {
        assertThat(copying(mode, "", opaque(reusedEvent(), "hot"))).containsExactly("hot");
        assertThat(copying(mode, "hot:DEFAULT", opaque(reusedEvent(), "hot"))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"AUTO", "DEFAULT", "FULL_REUSE"})
    void protectingAddsOneCopy(String mode) {
        assertThat(copying(mode, "", changed(opaque(events(), "x").filter(e -> true).name("f"))))
                .doesNotContain("f");
        assertThat(
                        copying(
                                mode,
                                "f:COPY_PER_OPERATOR",
                                changed(events().filter(e -> true).name("f"))))
                .containsExactly("f");
    }

    @Test
    void autoProvesOneEdgeOfACopyingJob() {
        DataStream<Event> job = changed(events().filter(event -> event.id > 0).name("filter"));

        assertThat(copying("false", "change:AUTO", job)).containsExactly("filter");
    }

    @Test
    void aUidBeatsAName() {
        DataStream<Event> job = opaque(opaque(reusedEvent(), "hot").uid("first"), "hot");
        List<Chain> chains = AutoJobs.chains(under("false", "hot:DEFAULT,first:AUTO", job));
        ChainModes modes =
                new ChainModes(chains.get(0), chains.get(0).executionConfig().getObjectReuseMode());

        assertThat(chains.get(0).nodes().subList(2, 4))
                .extracting(node -> modes.of(node).name())
                .containsExactly("AUTO", "DEFAULT");
    }

    @Test
    void whatAVouchedOperatorPassesOnIsNotTakenForItsOwn() {
        assertThat(copying("AUTO", "hot:DEFAULT", changed(opaque(reusedEvent(), "hot"))))
                .containsExactly("change");
        assertThat(
                        copying(
                                "AUTO",
                                "hot:DEFAULT,change:DEFAULT",
                                changed(opaque(reusedEvent(), "hot"))))
                .isEmpty();
    }

    @Test
    void whatAVouchedOperatorMakesIsStillMoved() {
        DataStream<Event> rebuilt =
                reusedEvent().map(event -> Event.of(handToUnknownCode(event).id)).name("hot");

        assertThat(copying("AUTO", "hot:DEFAULT", changed(rebuilt))).isEmpty();
    }

    @Test
    void anOverrideCannotGiveAwayWhatAProofHasLent() {
        DataStream<Event> job = changed(reusedEvent().filter(event -> event.id > 0).name("filter"));

        assertThat(AutoJobs.plan(under("AUTO", "change:DEFAULT", job)).get("change").toString())
                .startsWith("copied: the override does not cover what filter only borrows");
    }

    @Test
    void anOverrideOfAProvenEdgeChangesNothing() {
        DataStream<Event> job = changed(events().filter(event -> event.id > 0).name("filter"));

        assertThat(copying("AUTO", "filter:DEFAULT", job)).isEmpty();
    }

    @Test
    void aBranchCannotChangeWhatAVouchedOneMayKeep() {
        DataStream<Event> events = events();
        opaque(events, "hot").sinkTo(new DiscardingSink<>());

        assertThat(copying("AUTO", "hot:DEFAULT", changed(events))).containsExactly("change");
    }

    @Test
    void flinksOwnStateStaysProtected() {
        DataStream<Event> sums = events().keyBy(event -> event.name).sum("id");

        assertThat(copying("AUTO", "change:DEFAULT", changed(sums))).containsExactly("change");
    }

    @Test
    void anInputReusesOnlyIfAllWhoSeeItsObjectsAllowIt() {
        assertThat(input("FULL_REUSE", "", behindAShuffle()).reuses()).isTrue();
        assertThat(input("FULL_REUSE", "head:DEFAULT", behindAShuffle()).reuses()).isFalse();
        assertThat(input("FULL_REUSE", "change:DEFAULT", behindAShuffle()).toString())
                .startsWith("reads fresh objects: change may keep its input");
        assertThat(input("FULL_REUSE", "change:false", behindAShuffle()).reuses()).isTrue();

        assertThat(input("DEFAULT", "head:FULL_REUSE", behindAShuffle()).reuses()).isFalse();
        assertThat(input("AUTO", "head:FULL_REUSE", behindAShuffle()).reuses()).isFalse();
        assertThat(input("false", "head:FULL_REUSE", behindAShuffle()).reuses()).isTrue();
        String all = "head:FULL_REUSE,change:FULL_REUSE,Map:FULL_REUSE";
        assertThat(input("AUTO", all, behindAShuffle()).reuses()).isTrue();
    }

    private static DataStream<Long> behindAShuffle() {
        return changed(events().rebalance().filter(event -> event.id > 0).name("head"))
                .map(event -> event.id, Types.LONG);
    }

    @Test
    void aSinkGoesByTheNameThatItWasGiven() {
        DataStream<Event> events = events();
        events.sinkTo(new DiscardingSink<>()).name("out");

        assertThat(copying("DEFAULT", "out:false", events)).containsExactly("out: Writer");
    }

    @Test
    void aKeyThatMatchesNothingFailsAndListsTheNames() {
        DataStream<?> job = under("AUTO", "hto:DEFAULT", opaque(events(), "hot").uid("u-1"));

        assertThatThrownBy(() -> AutoJobs.chains(job))
                .hasMessageContainingAll(
                        OverridesOption.KEY, "'hto'", "'hot' (uid 'u-1')", "'make'");
    }
}
