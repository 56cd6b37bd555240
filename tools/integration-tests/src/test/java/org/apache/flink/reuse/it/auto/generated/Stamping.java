package org.apache.flink.reuse.it.auto.generated;

import org.apache.flink.api.common.eventtime.TimestampAssigner;
import org.apache.flink.api.common.eventtime.TimestampAssignerSupplier;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkGeneratorSupplier;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.OpenContext;

/** A watermark strategy that shows each record to generated code, in one of its two callbacks. */
public abstract class Stamping<T> implements WatermarkStrategy<T> {
    private long time;

    public abstract void open(OpenContext context) throws Exception;

    public abstract void see(T record) throws Exception;

    /** Called by the assigner. */
    public void before(T record) {}

    /** Called by the generator. */
    public void after(T record) {}

    protected final void seeUnchecked(T record) {
        try {
            see(record);
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public TimestampAssigner<T> createTimestampAssigner(TimestampAssignerSupplier.Context context) {
        try {
            open(null);
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
        return (record, previous) -> {
            before(record);
            return ++time;
        };
    }

    @Override
    public WatermarkGenerator<T> createWatermarkGenerator(
            WatermarkGeneratorSupplier.Context context) {
        return new WatermarkGenerator<>() {
            @Override
            public void onEvent(T record, long timestamp, WatermarkOutput output) {
                after(record);
            }

            @Override
            public void onPeriodicEmit(WatermarkOutput output) {}
        };
    }
}
