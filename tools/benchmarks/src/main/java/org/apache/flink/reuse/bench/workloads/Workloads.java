package org.apache.flink.reuse.bench.workloads;

import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.reuse.bench.records.LargeOrder;
import org.apache.flink.reuse.bench.records.Order;
import org.apache.flink.reuse.bench.records.Sample;
import org.apache.flink.reuse.bench.records.TaggedOrder;
import org.apache.flink.reuse.bench.workloads.Workload.Api;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Every workload, named shape-record. */
public final class Workloads {
    private static final String HEAP = "hashmap";
    private static final String ROCKSDB = "rocksdb";

    private Workloads() {}

    public static List<Workload> all() {
        Map<String, Steps<?>> types = typesInEveryShape();
        List<Workload> all = new ArrayList<>();
        types.forEach(
                (type, steps) ->
                        all.add(streaming("chain2-" + type, ids -> chainOfTwo(ids, steps))));

        types.put("long", new LongSteps());
        types.put("holdout", new ShipmentSteps());
        types.forEach(
                (type, steps) ->
                        all.add(streaming("chain8-" + type, ids -> chainOfEight(ids, steps))));
        all.add(
                streaming(
                        "chain8-kryofield",
                        ids ->
                                chainOfEight(
                                        ids,
                                        new OrderSteps<>(TaggedOrder.class, TaggedOrder::new))));

        types.forEach(
                (type, steps) -> all.add(streaming("shuffle-" + type, ids -> shuffle(ids, steps))));
        all.add(streaming("shuffle-stringfree", ReadingJobs::readings));
        all.add(streaming("shuffle-arrays", ReadingJobs::spectra));

        all.add(streaming("window-heap", HEAP, StateJobs::window));
        all.add(streaming("window-rocksdb", ROCKSDB, StateJobs::window));
        all.add(streaming("state-rocksdb", ROCKSDB, StateJobs::valueState));
        all.add(streaming("sql-calc", SqlJobs::calc));
        all.add(streaming("sql-aggregate", SqlJobs::aggregate));
        all.add(new Workload("dataset-chain8", Api.DATASET, DataSetJobs::chainOfEight));
        all.add(new Workload("dataset-shuffle", Api.DATASET, DataSetJobs::shuffle));
        return all;
    }

    public static Workload named(String name) {
        return all().stream()
                .filter(workload -> workload.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No workload is named " + name));
    }

    private static Map<String, Steps<?>> typesInEveryShape() {
        Map<String, Steps<?>> types = new LinkedHashMap<>();
        types.put("pojo-small", new OrderSteps<>(Order.class, Order::new));
        types.put("pojo-large", new OrderSteps<>(LargeOrder.class, LargeOrder::new));
        types.put("tuple-small", TupleSteps.small());
        types.put("tuple-large", TupleSteps.large());
        types.put("row-small", RowSteps.small());
        types.put("row-large", RowSteps.large());
        types.put("avro-small", new AvroSteps(1));
        types.put("avro-large", new AvroSteps(Sample.MANY_ITEMS));
        types.put("thrift-small", new ThriftSteps(1));
        types.put("thrift-large", new ThriftSteps(Sample.MANY_ITEMS));
        types.put("protobuf-small", new ProtobufSteps(1));
        types.put("protobuf-large", new ProtobufSteps(Sample.MANY_ITEMS));
        types.put("jackson-small", new JacksonSteps(1));
        types.put("jackson-large", new JacksonSteps(Sample.MANY_ITEMS));
        return types;
    }

    private static <T> void chainOfTwo(DataStream<Long> ids, Steps<T> steps) {
        steps.firstTwo(records(ids, steps)).addSink(steps.sink());
    }

    private static <T> void chainOfEight(DataStream<Long> ids, Steps<T> steps) {
        steps.nextSix(steps.firstTwo(records(ids, steps))).addSink(steps.sink());
    }

    private static <T> void shuffle(DataStream<Long> ids, Steps<T> steps) {
        steps.firstTwo(steps.keyBy(records(ids, steps))).addSink(steps.sink());
    }

    private static <T> DataStream<T> records(DataStream<Long> ids, Steps<T> steps) {
        return steps.makeRecords(ids).name(Workload.MAKE_RECORDS);
    }

    private static Workload streaming(String name, Consumer<DataStream<Long>> job) {
        return streaming(name, HEAP, job);
    }

    private static Workload streaming(String name, String backend, Consumer<DataStream<Long>> job) {
        return new Workload(
                name,
                Api.STREAMING,
                (configuration, records) -> {
                    configuration.set(StateBackendOptions.STATE_BACKEND, backend);
                    StreamExecutionEnvironment env = new StreamExecutionEnvironment(configuration);
                    job.accept(env.fromSequence(0, records - 1));
                    return env.getStreamGraph();
                });
    }
}
