package org.apache.flink.reuse.it.auto.jobs;

import org.apache.flink.api.common.eventtime.SerializableTimestampAssigner;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.AsyncDataStream;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.async.ResultFuture;
import org.apache.flink.streaming.api.functions.async.RichAsyncFunction;
import org.apache.flink.streaming.api.functions.source.SourceFunction;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;

import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Telemetry: a legacy source, arrays, look-ups and asynchronous enrichment. */
@SuppressWarnings("deprecation")
public final class SensorJobs {
    private SensorJobs() {}

    public static DataStream<String> averageTemperature(StreamExecutionEnvironment env) {
        return readings(env)
                .map(r -> new Reading(r.sensor, r.time, (r.value - 32) * 5 / 9, r.vibration))
                .keyBy(r -> r.sensor)
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(10)))
                .aggregate(new Average())
                .filter(stats -> stats.count > 0)
                .map(
                        stats ->
                                String.format(
                                        Locale.ROOT,
                                        "%s %.2f",
                                        stats.sensor,
                                        stats.sum / stats.count));
    }

    public static DataStream<String> runningMaximum(StreamExecutionEnvironment env) {
        return readings(env)
                .filter(r -> !Double.isNaN(r.value))
                .keyBy(r -> r.sensor)
                .maxBy("value")
                .filter(r -> r.value > 70)
                .map(Reading::toString);
    }

    public static DataStream<String> smoothing(StreamExecutionEnvironment env) {
        return readings(env).keyBy(r -> r.sensor).map(new Smooth()).map(Reading::toString);
    }

    public static DataStream<String> vibrationFeatures(StreamExecutionEnvironment env) {
        return readings(env)
                .map(
                        new MapFunction<Reading, double[]>() {
                            @Override
                            public double[] map(Reading reading) {
                                double[] sorted =
                                        Arrays.copyOf(reading.vibration, reading.vibration.length);
                                Arrays.sort(sorted);
                                double mean = Arrays.stream(sorted).average().orElse(0);
                                return new double[] {sorted[0], mean, sorted[sorted.length - 1]};
                            }
                        })
                .filter(features -> features[2] - features[0] > 2)
                .map(features -> Arrays.toString(features));
    }

    public static DataStream<String> siteLookup(StreamExecutionEnvironment env) {
        return readings(env)
                .map(new AddSite())
                .filter(located -> located.site != null)
                .map(located -> located.site.name + "/" + located.reading);
    }

    public static DataStream<String> asyncCalibration(StreamExecutionEnvironment env) {
        return AsyncDataStream.orderedWait(
                        readings(env).filter(r -> r.time % 2_000 == 0),
                        new Calibrate(),
                        10,
                        TimeUnit.MINUTES)
                .filter(r -> r.value > 60)
                .map(Reading::toString);
    }

    private static DataStream<Reading> readings(StreamExecutionEnvironment env) {
        return env.addSource(new SensorSource())
                .assignTimestampsAndWatermarks(
                        WatermarkStrategy.<Reading>forMonotonousTimestamps()
                                .withTimestampAssigner(
                                        new SerializableTimestampAssigner<Reading>() {
                                            @Override
                                            public long extractTimestamp(Reading r, long previous) {
                                                return r.time;
                                            }
                                        }));
    }

    static class SensorSource implements SourceFunction<Reading> {
        private volatile boolean running = true;

        @Override
        public void run(SourceContext<Reading> ctx) {
            Random random = new Random(7);
            for (int i = 0; running && i < 30; i++) {
                double[] vibration = {random.nextInt(9), random.nextInt(9), random.nextInt(9)};
                synchronized (ctx.getCheckpointLock()) {
                    ctx.collect(
                            new Reading(
                                    "s" + i % 3, i * 1_000L, 55 + random.nextInt(30), vibration));
                }
            }
        }

        @Override
        public void cancel() {
            running = false;
        }
    }

    static class Average implements AggregateFunction<Reading, Stats, Stats> {
        @Override
        public Stats createAccumulator() {
            return new Stats();
        }

        @Override
        public Stats add(Reading reading, Stats stats) {
            stats.sensor = reading.sensor;
            stats.sum += reading.value;
            stats.count++;
            return stats;
        }

        @Override
        public Stats getResult(Stats stats) {
            return stats;
        }

        @Override
        public Stats merge(Stats a, Stats b) {
            a.sum += b.sum;
            a.count += b.count;
            return a;
        }
    }

    static class Smooth extends RichMapFunction<Reading, Reading> {
        private transient ValueState<Double> level;

        @Override
        public void open(OpenContext context) {
            level = getRuntimeContext().getState(new ValueStateDescriptor<>("level", Types.DOUBLE));
        }

        @Override
        public Reading map(Reading reading) throws Exception {
            Double previous = level.value();
            if (previous != null) {
                reading.value = 0.75 * previous + 0.25 * reading.value;
            }
            level.update(reading.value);
            return reading;
        }
    }

    static class AddSite extends RichMapFunction<Reading, Located> {
        private final Map<String, Site> sites = new HashMap<>();

        @Override
        public void open(OpenContext context) {
            for (String line : new String[] {"s0,boiler", "s1,roof"}) {
                Site site = new Site();
                site.name = line.split(",")[1];
                sites.put(line.split(",")[0], site);
            }
        }

        @Override
        public Located map(Reading reading) {
            Located located = new Located();
            located.reading = reading;
            located.site = sites.get(reading.sensor);
            return located;
        }
    }

    static class Calibrate extends RichAsyncFunction<Reading, Reading> {
        @Override
        public void asyncInvoke(Reading reading, ResultFuture<Reading> result) {
            CompletableFuture.supplyAsync(() -> reading.sensor.endsWith("0") ? 1.5 : -0.5)
                    .thenAccept(
                            offset ->
                                    result.complete(
                                            Collections.singleton(
                                                    new Reading(
                                                            reading.sensor,
                                                            reading.time,
                                                            reading.value + offset,
                                                            reading.vibration))));
        }
    }

    public static class Reading {
        public String sensor;
        public long time;
        public double value;
        public double[] vibration;

        public Reading() {}

        public Reading(String sensor, long time, double value, double[] vibration) {
            this.sensor = sensor;
            this.time = time;
            this.value = value;
            this.vibration = vibration;
        }

        @Override
        public String toString() {
            return "(" + sensor + ", " + time + ", " + value + ")";
        }
    }

    public static class Stats {
        public String sensor;
        public double sum;
        public long count;
    }

    public static class Site {
        public String name;
    }

    public static class Located {
        public Reading reading;
        public Site site;
    }
}
