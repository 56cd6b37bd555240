package org.apache.flink.reuse.chain;

import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.Input;
import org.apache.flink.streaming.api.operators.ProcessOperator;
import org.apache.flink.streaming.api.operators.StreamFilter;
import org.apache.flink.streaming.api.operators.StreamFlatMap;
import org.apache.flink.streaming.api.operators.StreamMap;
import org.apache.flink.streaming.runtime.operators.TimestampsAndWatermarksOperator;

import javax.annotation.Nullable;

/** The operators whose per-record step an edge takes itself, so that the JIT can inline it. */
public enum Fusion {
    MAP(StreamMap.class),
    FILTER(StreamFilter.class),
    FLAT_MAP(StreamFlatMap.class),
    PROCESS(ProcessOperator.class),
    TIMESTAMPS(TimestampsAndWatermarksOperator.class),
    /** The edge calls the operator. */
    NONE(null);

    @Nullable private final Class<?> operatorClass;

    Fusion(@Nullable Class<?> operatorClass) {
        this.operatorClass = operatorClass;
    }

    /** A subclass may take another step, and a keyed operator must set its key first. */
    static Fusion of(Input<?> consumer) {
        for (Fusion fusion : values()) {
            if (consumer.getClass() == fusion.operatorClass) {
                return ((AbstractStreamOperator<?>) consumer).hasKeyContext1() ? NONE : fusion;
            }
        }
        return NONE;
    }
}
