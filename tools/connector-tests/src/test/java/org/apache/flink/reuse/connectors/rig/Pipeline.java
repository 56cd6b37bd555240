package org.apache.flink.reuse.connectors.rig;

import org.apache.flink.api.common.accumulators.ListAccumulator;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.RichSinkFunction;

/**
 * One of the independent parts of a job.
 *
 * @param system where the broker, the folder or the database is
 * @param id what tells this run's output there from all others
 */
public record Pipeline(StreamExecutionEnvironment env, String system, String id) {
    /** Makes these the results of a pipeline that writes to no external system. */
    public void report(DataStream<String> results) {
        // In a task of its own, the sink has no bearing on any verdict.
        results.addSink(new Report(id)).disableChaining();
    }

    private static final class Report extends RichSinkFunction<String> {
        private final ListAccumulator<String> results = new ListAccumulator<>();
        private final String id;

        Report(String id) {
            this.id = id;
        }

        @Override
        public void open(OpenContext context) {
            getRuntimeContext().addAccumulator(id, results);
        }

        @Override
        public void invoke(String result, Context context) {
            results.add(result);
        }
    }
}
