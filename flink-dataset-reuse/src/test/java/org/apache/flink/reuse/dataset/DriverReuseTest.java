package org.apache.flink.reuse.dataset;

import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.api.common.functions.CrossFunction;
import org.apache.flink.api.common.functions.Function;
import org.apache.flink.api.common.functions.ReduceFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.typeutils.runtime.RuntimeSerializerFactory;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.operators.util.LocalStrategy;
import org.apache.flink.runtime.operators.util.TaskConfig;
import org.apache.flink.types.LongValue;

import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

class DriverReuseTest {
    private final ExecutionConfig job =
            new ExecutionConfig().setObjectReuseMode(ObjectReuseMode.FULL_REUSE);
    private final TaskConfig driver = new TaskConfig(new Configuration());

    @Test
    void aReduceReusesOnlyRecordsWithoutMutableParts() {
        assertThat(reduceReuses(Types.STRING)).isTrue();
        assertThat(reduceReuses(Types.VALUE(LongValue.class))).isTrue();
        assertThat(reduceReuses(Types.TUPLE(Types.STRING, Types.LONG))).isTrue();

        assertThat(reduceReuses(Types.TUPLE(Types.VALUE(LongValue.class)))).isFalse();
        assertThat(reduceReuses(Types.TUPLE(Types.TUPLE(Types.LONG)))).isFalse();
        assertThat(reduceReuses(Jobs.ITEM)).isFalse();
        assertThat(job.getObjectReuseMode()).isEqualTo(ObjectReuseMode.FULL_REUSE);
    }

    @Test
    void aCrossReusesOnlyUnsortedInputs() {
        CrossFunction<Item, Item, Item> cross = Functions::mix;
        assertThat(reuses(cross)).isTrue();

        driver.setInputLocalStrategy(1, LocalStrategy.SORT);
        assertThat(reuses(cross)).isFalse();
    }

    private <T> boolean reduceReuses(TypeInformation<T> type) {
        driver.setInputSerializer(
                new RuntimeSerializerFactory<>(
                        type.createSerializer(job.getSerializerConfig()), type.getTypeClass()),
                0);
        ReduceFunction<T> first = (a, b) -> a;
        return reuses(first);
    }

    private boolean reuses(Function function) {
        return DriverReuse.configFor(function, job, driver, getClass().getClassLoader())
                .isObjectReuseEnabled();
    }
}
