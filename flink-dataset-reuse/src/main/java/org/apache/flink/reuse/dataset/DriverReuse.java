package org.apache.flink.reuse.dataset;

import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.functions.CrossFunction;
import org.apache.flink.api.common.functions.Function;
import org.apache.flink.api.common.functions.ReduceFunction;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.TypeSerializerSingleton;
import org.apache.flink.api.java.functions.SampleInCoordinator;
import org.apache.flink.api.java.functions.SampleInPartition;
import org.apache.flink.api.java.typeutils.runtime.TupleSerializerBase;
import org.apache.flink.reuse.config.ShippedConfig;
import org.apache.flink.runtime.operators.TaskContext;
import org.apache.flink.runtime.operators.udf.RangeBoundaryBuilder;
import org.apache.flink.runtime.operators.util.LocalStrategy;
import org.apache.flink.runtime.operators.util.TaskConfig;
import org.apache.flink.types.CopyableValue;
import org.apache.flink.types.ResettableValue;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import javax.annotation.Nullable;

import java.util.Arrays;
import java.util.stream.Stream;

/**
 * Takes a driver off its reusing path under {@code FULL_REUSE} where Flink's own code would keep an
 * object that a later read overwrites.
 */
public final class DriverReuse {
    private static final Logger LOG = LoggerFactory.getLogger(DriverReuse.class);

    /** The function behind sum, min and max, which is private. */
    private static final String AGGREGATION =
            "org.apache.flink.api.java.operators.AggregateOperator$AggregatingUdf";

    private DriverReuse() {}

    /** Returns the config whose flag the driver of {@code function} must follow. */
    public static ExecutionConfig configFor(
            @Nullable Function function,
            ExecutionConfig job,
            TaskConfig driver,
            ClassLoader userCode) {
        String obstacle = job.isObjectReuseEnabled() ? obstacle(function, driver, userCode) : null;
        if (obstacle == null) {
            return job;
        }
        LOG.info("{} reads fresh objects, because {}.", function.getClass().getName(), obstacle);
        return ShippedConfig.withFlagOff(job);
    }

    /** Whether the sorter that combines with {@code function} while it spills may reuse. */
    public static boolean allowsCombiner(Function function, TaskContext<?, ?> task) {
        return task.getExecutionConfig().isObjectReuseEnabled()
                && obstacle(function, task.getTaskConfig(), task.getUserCodeClassLoader()) == null;
    }

    /** Why the driver of this function cannot reuse; null if it can. */
    @Nullable
    public static String obstacle(
            @Nullable Function function, TaskConfig driver, ClassLoader userCode) {
        if (function instanceof SampleInPartition
                || function instanceof SampleInCoordinator
                || function instanceof RangeBoundaryBuilder) {
            return "it keeps a sample of its input";
        }
        if (function instanceof ReduceFunction && hasMutableParts(input(driver, userCode))) {
            // The drivers notice a result that is an input, but not one that shares a field.
            return "its result may hold on to a mutable field of its input";
        }
        if (function != null
                && function.getClass().getName().equals(AGGREGATION)
                && !fields(input(driver, userCode)).allMatch(DriverReuse::isAggregatedByValue)) {
            return "min and max hold on to a mutable field of their input";
        }
        if (function instanceof CrossFunction && (isSorted(driver, 0) || isSorted(driver, 1))) {
            return "the merge of a sorted input keeps the one object that a cross reads into";
        }
        return null;
    }

    private static TypeSerializer<?> input(TaskConfig driver, ClassLoader userCode) {
        return driver.getInputSerializer(0, userCode).getSerializer();
    }

    private static Stream<TypeSerializer<Object>> fields(TypeSerializer<?> tuple) {
        return Arrays.stream(((TupleSerializerBase<?>) tuple).getFieldSerializers());
    }

    /** Min and max copy the values that they can, and take any other type to be immutable. */
    private static boolean isAggregatedByValue(TypeSerializer<?> field) {
        if (field.isImmutableType()) {
            return true;
        }
        Object sample = field.createInstance();
        return sample instanceof ResettableValue && sample instanceof CopyableValue;
    }

    /** A POJO always counts, since a subclass can add any field. */
    private static boolean hasMutableParts(TypeSerializer<?> serializer) {
        if (serializer instanceof TupleSerializerBase) {
            return !fields(serializer).allMatch(TypeSerializer::isImmutableType);
        }
        boolean isScalar =
                serializer instanceof TypeSerializerSingleton && serializer.getLength() > 0;
        return !isScalar && !serializer.isImmutableType();
    }

    private static boolean isSorted(TaskConfig driver, int input) {
        return driver.getInputLocalStrategy(input) != LocalStrategy.NONE;
    }
}
