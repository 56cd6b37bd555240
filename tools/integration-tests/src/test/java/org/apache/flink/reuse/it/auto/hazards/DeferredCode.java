package org.apache.flink.reuse.it.auto.hazards;

import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.reuse.it.auto.Breach;
import org.apache.flink.reuse.it.auto.hazards.Frames.Box;
import org.apache.flink.reuse.it.auto.hazards.Frames.Item;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamUtils;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.Collector;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import static org.apache.flink.reuse.it.auto.Hazard.Kind.CONSUMER_CHANGES;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.CONSUMER_KEEPS;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.PRODUCER_KEEPS;
import static org.apache.flink.reuse.it.auto.hazards.Frames.ids;
import static org.apache.flink.reuse.it.auto.hazards.Frames.reused;

/** Code that runs later than the line that sets it up, or that no line of the job calls. */
public final class DeferredCode {
    private DeferredCode() {}

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> iteratorOfAStream(StreamExecutionEnvironment env) {
        Box<Iterator<Long>> last = new Box<>();
        return reused(env)
                .map(
                        item -> {
                            String text =
                                    last.value == null ? "first" : "after " + last.value.next();
                            last.value = Stream.of(item).map(each -> each.id).iterator(); // hazard
                            return text;
                        });
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> limitedPrimitiveStream(StreamExecutionEnvironment env) {
        Box<LongStream> last = new Box<>();
        return reused(env)
                .map(
                        item -> {
                            String text =
                                    last.value == null ? "first" : "after " + last.value.sum();
                            last.value =
                                    Stream.of(item).mapToLong(each -> each.id).limit(1); // hazard
                            return text;
                        });
    }

    @Breach(PRODUCER_KEEPS)
    public static DataStream<String> sortedArrayStreamSummedAfterEmit(
            StreamExecutionEnvironment env) {
        int[] total = {0};
        return ids(env).flatMap(
                        (Long id, Collector<int[]> out) -> {
                            int[] values = {total[0]};
                            IntStream sorted = Arrays.stream(values).sorted();
                            out.collect(values);
                            total[0] = sorted.sum(); // hazard
                        },
                        TypeInformation.of(int[].class))
                .map(values -> "value " + values[0]++);
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> classInitialiserReachesAStatic(
            StreamExecutionEnvironment env) {
        class Shared {
            static final Item ITEM = new Item();
        }
        class Once {
            static {
                Shared.ITEM.count++; // hazard
            }

            static String prefix() {
                return "got ";
            }
        }
        return ids(env).map(id -> Shared.ITEM).map(item -> Once.prefix() + item.count); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> constantCollectorReachesAStatic(
            StreamExecutionEnvironment env) {
        class Shared {
            static final Item ITEM = new Item();
        }
        class Sums {
            static final java.util.stream.Collector<Integer, ?, Integer> SUM =
                    Collectors.summingInt(n -> Shared.ITEM.count++); // hazard
        }
        return ids(env).map(id -> Shared.ITEM)
                .map(item -> Stream.of(1).collect(Sums.SUM) + " " + item.count);
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> streamFromOpenReachesAStatic(StreamExecutionEnvironment env) {
        class Shared {
            static final Item ITEM = new Item();
        }
        return ids(env).map(id -> Shared.ITEM)
                .map(
                        new RichMapFunction<Item, String>() {
                            private transient Iterator<Integer> tickets;

                            @Override
                            public void open(OpenContext context) {
                                tickets =
                                        Stream.of(1, 2, 3, 4)
                                                .map(n -> Shared.ITEM.count++)
                                                .iterator(); // hazard
                            }

                            @Override
                            public String map(Item item) {
                                return tickets.next() + " " + item.count;
                            }
                        });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> windowFurtherDownReachesAStatic(
            StreamExecutionEnvironment env) {
        class Shared {
            static final Item ITEM = new Item();
        }
        DataStream<Integer> counts =
                ids(env).map(id -> Shared.ITEM)
                        .flatMap(
                                (Item item, Collector<Integer> out) -> {
                                    out.collect(0);
                                    out.collect(0);
                                    out.collect(item.count);
                                },
                                Types.INT);
        return DataStreamUtils.reinterpretAsKeyedStream(counts, count -> 0, Types.INT)
                .countWindow(3)
                .reduce((a, b) -> b + 0 * Shared.ITEM.count++) // hazard
                .map(count -> "count " + count);
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> constructorOfALaterCopyReachesAStatic(
            StreamExecutionEnvironment env) {
        return ids(env).map(id -> Ticket.ISSUER)
                .flatMap(
                        (Item item, Collector<Ticket> out) -> {
                            out.collect(new Ticket(0));
                            out.collect(new Ticket(item.count)); // hazard
                        },
                        Types.POJO(Ticket.class))
                .map(ticket -> "number " + ticket.number);
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> readResolveHandsOutAStatic(StreamExecutionEnvironment env) {
        class Shared {
            static final Item ITEM = new Item();
        }
        class Reference implements Serializable {
            private Object readResolve() {
                return Shared.ITEM; // hazard
            }
        }
        Object reference = new Reference();
        return ids(env).map(id -> (Item) reference)
                .map(item -> Shared.ITEM.count++ + " " + item.count); // hazard
    }

    public static class Ticket {
        static final Item ISSUER = new Item();

        public int number;

        public Ticket() {
            ISSUER.count++;
        }

        Ticket(int number) {
            this.number = number;
        }
    }
}
