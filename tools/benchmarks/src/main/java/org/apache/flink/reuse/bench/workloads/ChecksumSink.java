package org.apache.flink.reuse.bench.workloads;

import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.streaming.api.functions.sink.RichSinkFunction;

/** A sink that adds what it reads from each record to a {@link Checksum}. */
@SuppressWarnings("deprecation")
abstract class ChecksumSink<T> extends RichSinkFunction<T> {
    private static final long serialVersionUID = 1L;

    transient Checksum checksum;

    @Override
    public void open(OpenContext context) {
        checksum = new Checksum();
        getRuntimeContext().getMetricGroup().gauge(Checksum.METRIC, () -> checksum);
    }
}
