package org.apache.flink.reuse.it.auto.hazards;

import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.io.GenericInputFormat;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.java.tuple.Tuple1;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.reuse.it.auto.Breach;
import org.apache.flink.reuse.it.auto.hazards.Frames.Box;
import org.apache.flink.reuse.it.auto.hazards.Frames.Item;
import org.apache.flink.streaming.api.datastream.AsyncDataStream;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.async.AsyncFunction;
import org.apache.flink.streaming.api.functions.async.ResultFuture;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.StreamMap;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.Collector;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

import static org.apache.flink.reuse.it.auto.Hazard.Kind.CONSUMER_CHANGES;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.ENVELOPE;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.FLINK_OPERATOR;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.PRODUCER_KEEPS;
import static org.apache.flink.reuse.it.auto.hazards.Frames.changed;
import static org.apache.flink.reuse.it.auto.hazards.Frames.fresh;
import static org.apache.flink.reuse.it.auto.hazards.Frames.ids;
import static org.apache.flink.reuse.it.auto.hazards.Frames.keyedInChain;
import static org.apache.flink.reuse.it.auto.hazards.Frames.previous;
import static org.apache.flink.reuse.it.auto.hazards.Frames.reused;
import static org.apache.flink.reuse.it.auto.hazards.Frames.shown;

/** Flink's other operators that keep or reuse records, and operators and sinks of the user's. */
@SuppressWarnings("deprecation")
public final class Operators {
    private Operators() {}

    @Breach(FLINK_OPERATOR)
    public static DataStream<String> projectReusesItsTuple(StreamExecutionEnvironment env) {
        Box<Tuple1<Long>> last = new Box<>();
        return ids(env).map(
                        id -> Tuple2.of(id, id),
                        Types.<Tuple2<Long, Long>>TUPLE(Types.LONG, Types.LONG))
                .<Tuple1<Long>>project(1)
                .map(
                        tuple -> {
                            String text = "after " + last.value;
                            last.value = tuple; // hazard
                            return text;
                        });
    }

    @Breach(FLINK_OPERATOR)
    public static DataStream<String> inputFormatSourceReusesItsRecord(
            StreamExecutionEnvironment env) {
        class Format extends GenericInputFormat<Item> {
            private long id;

            @Override
            public boolean reachedEnd() {
                return id == 4;
            }

            @Override
            public Item nextRecord(Item reuse) {
                return reuse.refill(++id); // hazard
            }
        }
        return previous(env.createInput(new Format(), Types.POJO(Item.class)));
    }

    @Breach(FLINK_OPERATOR)
    public static DataStream<String> reduceEmitsItsState(StreamExecutionEnvironment env) {
        return changed(fresh(env).keyBy(item -> 0).reduce((a, b) -> new Item(a.count))); // hazard
    }

    @Breach(FLINK_OPERATOR)
    public static DataStream<String> reduceChangesWhatItEmitted(StreamExecutionEnvironment env) {
        return previous(fresh(env).keyBy(item -> 0).reduce((a, b) -> a.refill(b.id))); // hazard
    }

    @Breach(FLINK_OPERATOR)
    public static DataStream<String> maxByEmitsItsStateAgain(StreamExecutionEnvironment env) {
        return changed(fresh(env).keyBy(item -> 0).maxBy("count")); // hazard
    }

    @Breach(FLINK_OPERATOR)
    public static DataStream<String> sumKeepsItsInput(StreamExecutionEnvironment env) {
        return shown(keyedInChain(reused(env)).sum("id")); // hazard
    }

    @Breach(FLINK_OPERATOR)
    public static DataStream<String> reduceStateBorrowedThenChanged(
            StreamExecutionEnvironment env) {
        return changed(
                fresh(env)
                        .keyBy(item -> 0)
                        .reduce((a, b) -> a)
                        .filter(item -> item.id > 0)); // hazard
    }

    @Breach(FLINK_OPERATOR)
    public static DataStream<String> asyncKeepsItsInput(StreamExecutionEnvironment env) {
        class AtTheEnd implements AsyncFunction<Item, String> {
            private final List<Runnable> pending = new ArrayList<>();

            @Override
            public void asyncInvoke(Item item, ResultFuture<String> result) {
                pending.add(() -> result.complete(List.of(item.toString()))); // hazard
                if (item.id == 4) {
                    pending.forEach(Runnable::run);
                }
            }
        }
        return AsyncDataStream.orderedWait(reused(env), new AtTheEnd(), 1, TimeUnit.HOURS)
                .map(new FlagOff());
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> asyncResultIsShared(StreamExecutionEnvironment env) {
        Item cached = new Item();
        AsyncFunction<Long, Item> lookUp =
                new AsyncFunction<>() {
                    @Override
                    public void asyncInvoke(Long id, ResultFuture<Item> result) {
                        result.complete(List.of(cached)); // hazard
                    }
                };
        return changed(
                AsyncDataStream.orderedWait(ids(env).rebalance(), lookUp, 1, TimeUnit.HOURS));
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> subclassOfABuiltInOperator(StreamExecutionEnvironment env) {
        return shown(
                reused(env)
                        .transform(
                                "map",
                                Types.POJO(Item.class),
                                new StreamMap<Item, Item>(item -> item) {
                                    @Override
                                    public void processElement(StreamRecord<Item> element)
                                            throws Exception {
                                        element.getValue().count++; // hazard
                                        super.processElement(element);
                                    }
                                }));
    }

    @Breach(ENVELOPE)
    public static DataStream<String> customOperatorKeepsTheEnvelope(
            StreamExecutionEnvironment env) {
        class Delay extends AbstractStreamOperator<String>
                implements OneInputStreamOperator<Long, String> {
            private transient StreamRecord<Long> last;

            Delay() {
                setChainingStrategy(ChainingStrategy.ALWAYS);
            }

            @Override
            public void processElement(StreamRecord<Long> element) {
                output.collect(new StreamRecord<>("after " + last));
                last = element; // hazard
            }
        }
        return ids(env).flatMap((Long id, Collector<Long> out) -> out.collect(id), Types.LONG)
                .transform("delay", Types.STRING, new Delay());
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> sinkWriterChanges(StreamExecutionEnvironment env) {
        DataStream<Item> items = reused(env);
        items.sinkTo(
                (Sink<Item>)
                        context ->
                                new SinkWriter<>() {
                                    @Override
                                    public void write(Item item, Context ctx) {
                                        item.count++; // hazard
                                    }

                                    @Override
                                    public void flush(boolean endOfInput) {}

                                    @Override
                                    public void close() {}
                                });
        return shown(items);
    }

    /**
     * The async operator copies its input by itself if it finds reuse enabled when it opens. The
     * chain is wired by then, and opens from its tail, so this leaves a run with no copy at all.
     */
    private static final class FlagOff extends RichMapFunction<String, String> {
        @Override
        public void open(OpenContext context) {
            getRuntimeContext().getExecutionConfig().disableObjectReuse();
        }

        @Override
        public String map(String text) {
            return text;
        }
    }
}
