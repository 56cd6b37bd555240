package org.apache.flink.reuse.connectors.jobs;

import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.reuse.connectors.rig.Pipeline;
import org.apache.flink.reuse.connectors.rig.Reading;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

import java.time.Duration;

/** What the pipelines of all connectors have between their ends. */
final class Steps {
    static final Duration WINDOW = Duration.ofSeconds(5);

    private Steps() {}

    /** Filter, enrich, watermarks, keyBy and window. */
    static DataStream<Reading> totalsPerWindow(DataStream<Reading> readings) {
        return readings.filter(reading -> reading.value > 1)
                .map(Steps::scale)
                .assignTimestampsAndWatermarks(
                        WatermarkStrategy.<Reading>forMonotonousTimestamps()
                                .withTimestampAssigner((reading, previous) -> reading.time))
                .keyBy(reading -> reading.sensor)
                .window(TumblingEventTimeWindows.of(WINDOW))
                .process(new Total());
    }

    static Reading scale(Reading reading) {
        reading.value *= 10;
        return reading;
    }

    /** One record, emitted again and again. Whatever a sink does to it shows in the later ones. */
    static DataStream<Reading> runningTotal(Pipeline pipeline) {
        return numbers(pipeline).map(new RunningTotal());
    }

    /** The same totals, as the object in a reduce's state. */
    static DataStream<Reading> reducedTotal(Pipeline pipeline) {
        return numbers(pipeline)
                .map(number -> Reading.of("total", number, number))
                .keyBy(reading -> reading.sensor)
                .reduce(
                        (total, next) -> {
                            total.time = next.time;
                            total.value += next.value;
                            return total;
                        });
    }

    static DataStream<Reading> sumsOfPairs(Pipeline pipeline) {
        return numbers(pipeline)
                .map(Reading::number)
                .keyBy(reading -> reading.sensor)
                .countWindow(2)
                .reduce((first, next) -> Reading.of(next.sensor, 0, first.value + next.value));
    }

    static DataStream<Long> numbers(Pipeline pipeline) {
        return pipeline.env().fromSequence(1, Reading.COUNT);
    }

    /** Changes each record, and reports it with the watermark. */
    static void change(Pipeline pipeline, DataStream<Reading> readings) {
        pipeline.report(readings.process(new Change()));
    }

    /** Keeps each record, and reports it when the next one arrives. */
    static <T> void keep(Pipeline pipeline, DataStream<T> records) {
        pipeline.report(records.map(new Previous<>(), Types.STRING));
    }

    /** Takes a watermark from each record, which happens after it was emitted. */
    static WatermarkStrategy<Reading> watermarkPerRecord() {
        return context ->
                new WatermarkGenerator<>() {
                    @Override
                    public void onEvent(Reading reading, long time, WatermarkOutput output) {
                        output.emitWatermark(new Watermark(reading.value));
                    }

                    @Override
                    public void onPeriodicEmit(WatermarkOutput output) {}
                };
    }

    private static final class Total
            extends ProcessWindowFunction<Reading, Reading, String, TimeWindow> {
        @Override
        public void process(
                String sensor, Context context, Iterable<Reading> all, Collector<Reading> out) {
            long total = 0;
            for (Reading reading : all) {
                total += reading.value;
            }
            out.collect(Reading.of(sensor, context.window().getEnd(), total));
        }
    }

    private static final class RunningTotal implements MapFunction<Long, Reading> {
        private transient Reading total;

        @Override
        public Reading map(Long number) {
            if (total == null) {
                total = Reading.of("total", 0, 0);
                total.raw = new byte[] {'a'};
            }
            total.time = number;
            total.value += number;
            total.raw[0]++;
            return total;
        }
    }

    private static final class Change extends ProcessFunction<Reading, String> {
        @Override
        public void processElement(Reading reading, Context context, Collector<String> out) {
            out.collect(scale(reading) + " after " + context.timerService().currentWatermark());
        }
    }

    private static final class Previous<T> implements MapFunction<T, String> {
        private transient T previous;

        @Override
        public String map(T record) {
            String shown = "after " + previous;
            previous = record;
            return shown;
        }
    }
}
