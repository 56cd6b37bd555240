package org.apache.flink.reuse.it.auto.hazards;

import org.apache.flink.api.common.accumulators.Accumulator;
import org.apache.flink.api.common.accumulators.ListAccumulator;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple1;
import org.apache.flink.reuse.it.auto.Breach;
import org.apache.flink.reuse.it.auto.hazards.Frames.Box;
import org.apache.flink.reuse.it.auto.hazards.Frames.Item;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.util.Collector;

import java.io.ByteArrayInputStream;
import java.io.Serializable;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import static org.apache.flink.reuse.it.auto.Hazard.Kind.CONSUMER_KEEPS;
import static org.apache.flink.reuse.it.auto.hazards.Frames.ids;
import static org.apache.flink.reuse.it.auto.hazards.Frames.reused;
import static org.apache.flink.reuse.it.auto.hazards.Frames.shown;

/** Consumers that only read, but hold on to a record that its producer then refills. */
public final class HiddenKeeps {
    private HiddenKeeps() {}

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> inField(StreamExecutionEnvironment env) {
        return reused(env)
                .map(
                        new MapFunction<Item, String>() {
                            private Item last;

                            @Override
                            public String map(Item item) {
                                String text = "after " + last;
                                last = item; // hazard
                                return text;
                            }
                        });
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> onlyAPart(StreamExecutionEnvironment env) {
        return keeping(env, item -> item.getPart()); // hazard
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> inShallowClone(StreamExecutionEnvironment env) {
        return keeping(env, item -> item.shallowClone()); // hazard
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> inNewObject(StreamExecutionEnvironment env) {
        return keeping(env, item -> new Item().with(item.part)); // hazard
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> inOptional(StreamExecutionEnvironment env) {
        return keeping(env, item -> Optional.of(item).map(Item::getPart)); // hazard
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> inStreamResult(StreamExecutionEnvironment env) {
        return keeping(env, item -> Stream.of(item).flatMap(Stream::of).toList()); // hazard
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> inAtomicReference(StreamExecutionEnvironment env) {
        return keeping(env, item -> new AtomicReference<>(item)); // hazard
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> inRow(StreamExecutionEnvironment env) {
        return keeping(env, item -> Row.copy(Row.of(item))); // hazard
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> inException(StreamExecutionEnvironment env) {
        return keeping(
                env,
                item -> {
                    try {
                        throw new Exception() { // hazard
                            @Override
                            public String toString() {
                                return item.toString();
                            }
                        };
                    } catch (Exception e) {
                        return e;
                    }
                });
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> inList(StreamExecutionEnvironment env) {
        List<Item> all = new ArrayList<>();
        return reused(env).map(item -> all.add(item) + " " + all); // hazard
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> asMapValue(StreamExecutionEnvironment env) {
        Map<Long, Item> byId = new TreeMap<>();
        return reused(env).map(item -> byId.putIfAbsent(item.id, item) + " " + byId); // hazard
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> asResultOfMapFunction(StreamExecutionEnvironment env) {
        Map<Long, Item> byId = new TreeMap<>();
        return reused(env).map(item -> byId.computeIfAbsent(1L, id -> item).toString()); // hazard
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> asMapKey(StreamExecutionEnvironment env) {
        Map<Item, Long> sorted = new TreeMap<>((Comparator<Item> & Serializable) (a, b) -> 1);
        return reused(env).map(item -> sorted.put(item, item.id) + " " + sorted); // hazard
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> throughViewOfAField(StreamExecutionEnvironment env) {
        List<Item> all = new ArrayList<>();
        return reused(env)
                .map(
                        item -> {
                            all.listIterator().add(item); // hazard
                            return all.toString();
                        });
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> byArrayCopy(StreamExecutionEnvironment env) {
        Item[] ring = new Item[4];
        return reused(env)
                .map(
                        item -> {
                            System.arraycopy(
                                    new Item[] {item}, 0, ring, (int) item.id - 1, 1); // hazard
                            return Arrays.toString(ring);
                        });
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> inHolderThatEscapedEarlier(StreamExecutionEnvironment env) {
        Box<Box<Item>> last = new Box<>();
        return reused(env)
                .map(
                        item -> {
                            String text =
                                    last.value == null ? "first" : last.value.value.toString();
                            Box<Item> holder = new Box<>();
                            last.value = holder;
                            holder.value = item; // hazard
                            return text;
                        });
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> behindAFilter(StreamExecutionEnvironment env) {
        return ids(env).flatMap(
                        (Long id, Collector<Item> out) -> {
                            Item item = new Item(id);
                            out.collect(item);
                            item.count = 7; // hazard
                        },
                        Types.POJO(Item.class))
                .filter(item -> item.id > 0)
                .map(
                        new MapFunction<Item, String>() {
                            private final Deque<Item> recent = new ArrayDeque<>();

                            @Override
                            public String map(Item item) {
                                recent.push(item); // hazard
                                return recent.toString();
                            }
                        });
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> inStatic(StreamExecutionEnvironment env) {
        class Last {
            static Item item;
        }
        return reused(env)
                .map(
                        item -> {
                            String text = "after " + Last.item;
                            Last.item = item; // hazard
                            return text;
                        });
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> inThreadLocal(StreamExecutionEnvironment env) {
        class Last {
            static final ThreadLocal<Item> ITEM = new ThreadLocal<>();
        }
        return reused(env)
                .map(
                        item -> {
                            String text = "after " + Last.ITEM.get();
                            Last.ITEM.set(item); // hazard
                            return text;
                        });
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> inAccumulator(StreamExecutionEnvironment env) {
        return reused(env)
                .map(
                        new RichMapFunction<Item, String>() {
                            @Override
                            public void open(OpenContext context) {
                                getRuntimeContext()
                                        .addAccumulator("kept items", new ListAccumulator<Item>());
                            }

                            @Override
                            public String map(Item item) {
                                Accumulator<Item, ArrayList<Item>> kept =
                                        getRuntimeContext().getAccumulator("kept items");
                                kept.add(item); // hazard
                                return kept.getLocalValue().toString();
                            }
                        });
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> inLambda(StreamExecutionEnvironment env) {
        Box<Supplier<Long>> last = new Box<>();
        return reused(env)
                .map(
                        item -> {
                            String text =
                                    last.value == null ? "first" : "after " + last.value.get();
                            last.value = () -> item.id; // hazard
                            return text;
                        });
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> inLazyStream(StreamExecutionEnvironment env) {
        Box<Stream<Long>> last = new Box<>();
        return reused(env)
                .map(
                        item -> {
                            String text =
                                    last.value == null ? "first" : "after " + last.value.toList();
                            last.value = Stream.of(1L).map(one -> one * item.id); // hazard
                            return text;
                        });
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> inSoftReference(StreamExecutionEnvironment env) {
        Box<SoftReference<Item>> last = new Box<>();
        return reused(env)
                .map(
                        item -> {
                            String text =
                                    last.value == null ? "first" : "after " + last.value.get();
                            last.value = new SoftReference<>(item); // hazard
                            return text;
                        });
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> inByteBuffer(StreamExecutionEnvironment env) {
        Box<ByteBuffer> last = new Box<>();
        return reusedBytes(env)
                .map(
                        bytes -> {
                            String text =
                                    last.value == null ? "first" : "after " + last.value.get(0);
                            last.value = ByteBuffer.wrap(bytes).asReadOnlyBuffer(); // hazard
                            return text;
                        });
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> inInputStream(StreamExecutionEnvironment env) {
        Box<ByteArrayInputStream> last = new Box<>();
        return reusedBytes(env)
                .map(
                        bytes -> {
                            String text =
                                    last.value == null ? "first" : "after " + last.value.read();
                            last.value = new ByteArrayInputStream(bytes); // hazard
                            return text;
                        });
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> inMatcher(StreamExecutionEnvironment env) {
        StringBuilder line = new StringBuilder("0");
        Box<Matcher> last = new Box<>();
        return ids(env).map(id -> line.replace(0, 1, id.toString()))
                .map(
                        text -> {
                            String before =
                                    last.value != null && last.value.find()
                                            ? last.value.group()
                                            : "none";
                            last.value = Pattern.compile(".").matcher(text); // hazard
                            return before;
                        });
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> onExceptionPath(StreamExecutionEnvironment env) {
        List<Item> failed = new ArrayList<>();
        return reused(env)
                .map(
                        item -> {
                            try {
                                return "parsed " + Integer.parseInt("x" + item.id);
                            } catch (NumberFormatException e) {
                                failed.add(item); // hazard
                                return failed.toString();
                            }
                        });
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> inFilterThatAlsoForwards(StreamExecutionEnvironment env) {
        Box<Item> last = new Box<>();
        return shown(
                reused(env)
                        .filter(
                                item -> {
                                    boolean changed =
                                            last.value == null || last.value.id != item.id;
                                    last.value = item; // hazard
                                    return changed;
                                }));
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> behindAWrapper(StreamExecutionEnvironment env) {
        Box<Tuple1<Item>> last = new Box<>();
        return reused(env)
                .map(item -> Tuple1.of(item), Types.<Tuple1<Item>>TUPLE(Types.POJO(Item.class)))
                .map(
                        tuple -> {
                            String text = "after " + last.value;
                            last.value = tuple; // hazard
                            return text;
                        });
    }

    /** Shows, with each reused item, what {@code derive} made of the item before it. */
    static DataStream<String> keeping(
            StreamExecutionEnvironment env, MapFunction<Item, Object> derive) {
        Box<Object> last = new Box<>();
        return reused(env)
                .map(
                        item -> {
                            String text = "after " + last.value;
                            last.value = derive.map(item);
                            return text;
                        });
    }

    private static DataStream<byte[]> reusedBytes(StreamExecutionEnvironment env) {
        byte[] buffer = new byte[1];
        return ids(env).map(
                        id -> {
                            buffer[0] = id.byteValue();
                            return buffer;
                        });
    }
}
