package org.apache.flink.reuse.it.auto.generated;

import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamConfig;

import org.apache.commons.lang3.reflect.FieldUtils;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;

/** A tree of a batch's functions, as the configuration of the one task that runs them all. */
final class RandomChain {
    private record Outlet(String name, Kind kind, DataStream<Object> stream) {}

    final StreamConfig config;
    private final StringBuilder description = new StringBuilder();

    RandomChain(Batch batch, Random random) throws ReflectiveOperationException {
        // Edges with the same operator ids share their classes, which spares defining them anew.
        AtomicInteger ids =
                (AtomicInteger)
                        FieldUtils.readStaticField(Transformation.class, "ID_COUNTER", true);
        int nextId = ids.getAndSet(0);
        try {
            config = build(batch, random);
        } finally {
            ids.set(nextId);
        }
    }

    @SuppressWarnings({"unchecked", "deprecation"})
    private StreamConfig build(Batch batch, Random random) throws ReflectiveOperationException {
        StreamExecutionEnvironment env =
                new StreamExecutionEnvironment(new Configuration(), batch.loader);
        env.setParallelism(1).getConfig().disableClosureCleaner();
        DataStream<?> numbers = env.addSource(new Idle(), Types.LONG).disableChaining();
        List<Outlet> outlets = new ArrayList<>();
        Outlet from = new Outlet("input", null, (DataStream<Object>) numbers);
        for (int i = 0, size = 2 + random.nextInt(5); i < size; i++) {
            RandomFunction function = batch.pick(from.kind(), random);
            String name = i + ":" + function.name;
            description.append("// %s reads %s\n%s".formatted(name, from.name(), function.source));
            SingleOutputStreamOperator<Object> result =
                    function.operator
                            .apply(
                                    from.stream(),
                                    batch.instantiate(function),
                                    (TypeInformation<Object>) function.output.recordType)
                            .name(name);
            if (function.source.contains("SIDE")) {
                DataStream<?> side = result.getSideOutput(Batch.sideOutput(function.output));
                outlets.add(new Outlet(name + " side", function.output, (DataStream<Object>) side));
            }
            outlets.add(new Outlet(name, function.output, result));
            int last = outlets.size() - 1;
            from = outlets.get(random.nextInt(100) < 60 ? last : random.nextInt(last + 1));
        }
        return new StreamConfig(
                env.getStreamGraph()
                        .getJobGraph(batch.loader, null)
                        .getVerticesSortedTopologicallyFromSources()
                        .get(1)
                        .getConfiguration());
    }

    @Override
    public String toString() {
        return description.toString();
    }

    /** Never run: the test hands the head its numbers. */
    @SuppressWarnings("deprecation")
    private static final class Idle
            implements org.apache.flink.streaming.api.functions.source.SourceFunction<Long> {
        @Override
        public void run(SourceContext<Long> context) {}

        @Override
        public void cancel() {}
    }
}
