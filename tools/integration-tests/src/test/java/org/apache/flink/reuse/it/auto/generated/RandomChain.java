package org.apache.flink.reuse.it.auto.generated;

import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.reuse.it.libraries.Records;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.graph.StreamConfig;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A tree of a batch's functions, as the configuration of the one task that runs them all. */
final class RandomChain {
    private record Outlet(String name, Kind kind, DataStream<Object> stream) {}

    final StreamConfig config;
    private final StringBuilder description = new StringBuilder();

    RandomChain(Batch batch, Random random) throws Exception {
        config = ChainDriver.chainOf(batch.loader, numbers -> build(numbers, batch, random));
    }

    @SuppressWarnings("unchecked")
    private void build(DataStream<?> numbers, Batch batch, Random random)
            throws ReflectiveOperationException {
        Records.registerChill(numbers.getExecutionConfig().getSerializerConfig());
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
    }

    @Override
    public String toString() {
        return description.toString();
    }
}
