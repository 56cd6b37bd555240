package org.apache.flink.reuse.catalogue;

import org.apache.flink.api.java.operators.translation.WrappingFunction;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.triggers.EventTimeTrigger;
import org.apache.flink.streaming.api.windowing.triggers.ProcessingTimeTrigger;
import org.apache.flink.streaming.api.windowing.triggers.PurgingTrigger;
import org.apache.flink.streaming.api.windowing.triggers.Trigger;
import org.apache.flink.streaming.runtime.operators.windowing.WindowOperator;

import java.util.Set;

import static org.apache.flink.reuse.catalogue.Effect.HOLDS_OUTPUT;
import static org.apache.flink.reuse.catalogue.FunctionRules.setOf;

/** Whether a window without an evictor still needs its contents after it has emitted them. */
final class WindowRule {
    private static final String ASSIGNERS = DataStreamEntries.API + "windowing.assigners.";
    private static final String TRIGGERS = DataStreamEntries.API + "windowing.triggers.";
    private static final String END_OF_STREAM = ASSIGNERS + "GlobalWindows$EndOfStreamTrigger";

    private static final Set<String> ONE_WINDOW_PER_ELEMENT =
            setOf(
                    ASSIGNERS + "TumblingEventTimeWindows",
                    ASSIGNERS + "TumblingProcessingTimeWindows",
                    ASSIGNERS + "EventTimeSessionWindows",
                    ASSIGNERS + "ProcessingTimeSessionWindows",
                    ASSIGNERS + "DynamicEventTimeSessionWindows",
                    ASSIGNERS + "DynamicProcessingTimeSessionWindows",
                    ASSIGNERS + "GlobalWindows");

    /** DeltaTrigger is missing because it keeps an element in its own state. */
    private static final Set<String> TRIGGERS_THAT_IGNORE_ELEMENTS =
            setOf(
                    TRIGGERS + "CountTrigger",
                    TRIGGERS + "EventTimeTrigger",
                    TRIGGERS + "ProcessingTimeTrigger",
                    TRIGGERS + "ContinuousEventTimeTrigger",
                    TRIGGERS + "ContinuousProcessingTimeTrigger");

    private static final Set<String> JOINS =
            setOf(
                    DataStreamEntries.API + "datastream.JoinedStreams$JoinCoGroupFunction",
                    DataStreamEntries.API + "datastream.JoinedStreams$FlatJoinCoGroupFunction");

    private WindowRule() {}

    static void apply(OperatorSite site, OperatorEffects effects)
            throws ReflectiveOperationException {
        WindowOperator<?, ?, ?, ?, ?> window = (WindowOperator<?, ?, ?, ?, ?>) site.operator();
        if (isJoin(window.getUserFunction())) {
            effects.add(HOLDS_OUTPUT, "hands an element to its function once for every pair");
        }
        if (!site.stateIsOnHeap()) {
            return;
        }
        if (!ONE_WINDOW_PER_ELEMENT.contains(window.getWindowAssigner().getClass().getName())) {
            effects.add(HOLDS_OUTPUT, "may emit an element that other windows on the heap share");
        } else if (!emitsContentsOnce(window)) {
            effects.add(HOLDS_OUTPUT, "emits from heap state, and can fire again");
        }
    }

    private static boolean isJoin(Object function) {
        return JOINS.contains(function.getClass().getName())
                || (function instanceof WrappingFunction
                        && isJoin(((WrappingFunction<?>) function).getWrappedFunction()));
    }

    private static boolean emitsContentsOnce(WindowOperator<?, ?, ?, ?, ?> window)
            throws ReflectiveOperationException {
        Trigger<?, ?> trigger = window.getTrigger();
        WindowAssigner<?, ?> assigner = window.getWindowAssigner();
        if (trigger.getClass() == PurgingTrigger.class) {
            Trigger<?, ?> nested = ((PurgingTrigger<?, ?>) trigger).getNestedTrigger();
            return TRIGGERS_THAT_IGNORE_ELEMENTS.contains(nested.getClass().getName());
        }
        if (trigger.getClass() == EventTimeTrigger.class) {
            return assigner.isEventTime()
                    && (Long) PrivateFields.read(window, "allowedLateness") == 0;
        }
        if (trigger.getClass() == ProcessingTimeTrigger.class) {
            return !assigner.isEventTime();
        }
        return trigger.getClass().getName().equals(END_OF_STREAM);
    }
}
