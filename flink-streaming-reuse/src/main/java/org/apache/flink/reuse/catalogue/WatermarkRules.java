package org.apache.flink.reuse.catalogue;

import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.runtime.operators.util.AssignerWithPeriodicWatermarksAdapter;

import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.stream.Stream;

/**
 * A watermark generator is handed each event after it was emitted. Flink's own generators ignore
 * it; they are recognised from the strategy, since creating a generator would run user code.
 */
final class WatermarkRules {
    private static final String EVENT_TIME = "org.apache.flink.api.common.eventtime.";
    private static final String READS_AGAIN =
            "shows each event to a watermark generator after emitting it";

    private WatermarkRules() {}

    static void ofSource(OperatorSite site, OperatorEffects effects)
            throws ReflectiveOperationException {
        if (!ignoresEvents(PrivateFields.read(site.factory, "watermarkStrategy"))) {
            effects.add(Effect.HOLDS_OUTPUT, READS_AGAIN);
        }
    }

    /** The old Kafka consumer runs a generator per partition, and holds its strategy as bytes. */
    static void ofSourceFunction(OperatorSite site, OperatorEffects effects)
            throws ReflectiveOperationException {
        Object function = site.function();
        if (Connector.extendsClass(function, Connector.OLD_KAFKA + "FlinkKafkaConsumerBase")
                && PrivateFields.read(function, "watermarkStrategy") != null) {
            effects.add(Effect.HOLDS_OUTPUT, READS_AGAIN);
        }
    }

    static void ofOperator(OperatorSite site, OperatorEffects effects)
            throws ReflectiveOperationException {
        if (!ignoresEvents(PrivateFields.read(site.operator(), "watermarkStrategy"))) {
            effects.add(Effect.HOLDS_OUTPUT, READS_AGAIN);
            effects.add(Effect.PASSES_TO_FUNCTION, "hands its input to a watermark generator");
        }
    }

    private static boolean ignoresEvents(Object strategy) throws ReflectiveOperationException {
        Class<?> type = strategy.getClass();
        switch (type.getName()) {
            case EVENT_TIME + "WatermarkStrategyWithTimestampAssigner":
            case EVENT_TIME + "WatermarkStrategyWithIdleness":
                return ignoresEvents(PrivateFields.read(strategy, "baseStrategy"));
            case EVENT_TIME + "WatermarksWithWatermarkAlignment":
                return ignoresEvents(PrivateFields.read(strategy, "strategy"));
            default:
                return type == AssignerWithPeriodicWatermarksAdapter.Strategy.class
                        || isBuiltInLambda(strategy);
        }
    }

    private static boolean isBuiltInLambda(Object strategy) throws ReflectiveOperationException {
        Class<?> type = strategy.getClass();
        if (!type.getName().startsWith(WatermarkStrategy.class.getName() + "$$Lambda")) {
            return false;
        }
        Method writeReplace = type.getDeclaredMethod("writeReplace");
        writeReplace.setAccessible(true);
        String body = ((SerializedLambda) writeReplace.invoke(strategy)).getImplMethodName();
        return Stream.of("forMonotonousTimestamps", "forBoundedOutOfOrderness", "noWatermarks")
                .anyMatch(factory -> body.startsWith("lambda$" + factory + "$"));
    }
}
