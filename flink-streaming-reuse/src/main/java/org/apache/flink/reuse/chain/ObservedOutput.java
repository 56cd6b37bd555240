package org.apache.flink.reuse.chain;

import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.io.PushingAsyncDataInput.DataOutput;
import org.apache.flink.streaming.runtime.streamrecord.LatencyMarker;
import org.apache.flink.streaming.runtime.streamrecord.RecordAttributes;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

import java.util.function.Consumer;

/** Shows each value of a task's input to the plan's observer, then passes it on. */
final class ObservedOutput<T> implements DataOutput<T> {
    private final Consumer<Object> observer;
    private final DataOutput<T> output;

    ObservedOutput(Consumer<Object> observer, DataOutput<T> output) {
        this.observer = observer;
        this.output = output;
    }

    @Override
    public void emitRecord(StreamRecord<T> record) throws Exception {
        observer.accept(record.getValue());
        output.emitRecord(record);
    }

    @Override
    public void emitWatermark(Watermark watermark) throws Exception {
        output.emitWatermark(watermark);
    }

    @Override
    public void emitWatermarkStatus(WatermarkStatus status) throws Exception {
        output.emitWatermarkStatus(status);
    }

    @Override
    public void emitLatencyMarker(LatencyMarker marker) throws Exception {
        output.emitLatencyMarker(marker);
    }

    @Override
    public void emitRecordAttributes(RecordAttributes attributes) throws Exception {
        output.emitRecordAttributes(attributes);
    }
}
