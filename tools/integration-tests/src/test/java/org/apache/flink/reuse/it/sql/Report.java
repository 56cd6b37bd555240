package org.apache.flink.reuse.it.sql;

import org.apache.flink.api.common.accumulators.ListAccumulator;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.streaming.api.functions.sink.RichSinkFunction;
import org.apache.flink.util.function.SerializableFunction;

import java.util.ArrayList;
import java.util.List;

/** A sink that reports a line per record, in an accumulator. */
@SuppressWarnings("deprecation")
final class Report<T> extends RichSinkFunction<T> {
    private static final long serialVersionUID = 1L;

    private final String output;
    private final SerializableFunction<T, Object> line;
    private final boolean buffers;
    private final ListAccumulator<String> lines = new ListAccumulator<>();
    private final List<T> buffer = new ArrayList<>();

    /** One that buffers looks at its records only at the end, as a batching sink would. */
    Report(String output, SerializableFunction<T, Object> line, boolean buffers) {
        this.output = output;
        this.line = line;
        this.buffers = buffers;
    }

    @Override
    public void open(OpenContext context) {
        getRuntimeContext().addAccumulator(output, lines);
    }

    @Override
    public void invoke(T record, Context context) {
        if (buffers) {
            buffer.add(record);
        } else {
            lines.add(line.apply(record) + " @" + context.timestamp());
        }
    }

    @Override
    public void finish() {
        buffer.forEach(record -> lines.add(String.valueOf(line.apply(record))));
    }
}
