package org.apache.flink.reuse.it.auto.hazards;

import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.reuse.it.auto.Breach;
import org.apache.flink.reuse.it.auto.hazards.Frames.Box;
import org.apache.flink.reuse.it.auto.hazards.Frames.Item;
import org.apache.flink.reuse.it.auto.hazards.Frames.Part;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import static org.apache.flink.reuse.it.auto.Hazard.Kind.CONSUMER_CHANGES;
import static org.apache.flink.reuse.it.auto.hazards.Frames.reused;
import static org.apache.flink.reuse.it.auto.hazards.Frames.shown;

/** Consumers that change a reused record, by ever less direct paths to it. */
public final class HiddenWrites {
    private HiddenWrites() {}

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> field(StreamExecutionEnvironment env) {
        return reused(env).map(item -> "count " + item.count++); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> nestedFieldFromGetter(StreamExecutionEnvironment env) {
        return reused(env).map(item -> "count " + item.getPart().count++); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> setter(StreamExecutionEnvironment env) {
        return afterEach(env, item -> item.setCount(item.count + 1)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> inFilter(StreamExecutionEnvironment env) {
        return shown(reused(env).filter(item -> item.count++ < 2)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> onOneRecordOnly(StreamExecutionEnvironment env) {
        return shown(reused(env).filter(item -> item.id != 2 || ++item.count > 0)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> recursionThatRotatesArguments(StreamExecutionEnvironment env) {
        class Walk {
            static void down(int depth, Item a, Item b, Item c) {
                if (depth == 0) {
                    a.count++; // hazard
                } else {
                    across(depth - 1, b, c, a);
                }
            }

            static void across(int depth, Item a, Item b, Item c) {
                down(depth, a, b, c);
            }
        }
        return afterEach(env, item -> Walk.down(2, new Item(), new Item(), item));
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> aliasCarriedRoundALoop(StreamExecutionEnvironment env) {
        return afterEach(
                env,
                item -> {
                    Item first = new Item();
                    Item second = new Item();
                    for (int round = 0; round < 3; round++) {
                        first.count++; // hazard
                        first = second;
                        second = item;
                    }
                });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> aliasOnOneBranch(StreamExecutionEnvironment env) {
        return afterEach(env, item -> (item.id % 2 == 0 ? item : new Item()).count++); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> throughLocalArray(StreamExecutionEnvironment env) {
        return afterEach(
                env,
                item -> {
                    Object[][] grid = new Object[1][1];
                    Object[] row = grid[0];
                    row[0] = item;
                    ((Item) grid[0][0]).count++; // hazard
                });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> throughHolderFilledByHelper(StreamExecutionEnvironment env) {
        class Helper {
            static void fill(Box<Item> into, Item from) {
                into.value = from;
            }

            static void fillOneAndTouchOther(Box<Item> one, Box<Item> other, Item item) {
                fill(one, item);
                other.value.count++; // hazard
            }
        }
        return afterEach(
                env,
                item -> {
                    Box<Item> box = new Box<>();
                    Helper.fillOneAndTouchOther(box, box, item);
                });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> throughLocalCollections(StreamExecutionEnvironment env) {
        return afterEach(
                env,
                item -> {
                    Map<String, List<Item>> groups = new HashMap<>();
                    groups.computeIfAbsent("all", key -> new ArrayList<>()).add(item);
                    groups.values().iterator().next().get(0).count++; // hazard
                });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> throughViewTakenBeforeTheStore(
            StreamExecutionEnvironment env) {
        return afterEach(
                env,
                item -> {
                    List<Item> items = new ArrayList<>();
                    List<Item> view = Collections.unmodifiableList(items);
                    items.add(item);
                    view.get(0).count++; // hazard
                });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> throughArrayBehindAList(StreamExecutionEnvironment env) {
        return afterEach(
                env,
                item -> {
                    Item[] array = {new Item()};
                    Arrays.asList(array).set(0, item);
                    array[0].count++; // hazard
                });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> throughRequireNonNull(StreamExecutionEnvironment env) {
        return afterEach(env, item -> Objects.requireNonNull(item).count++); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> throughShallowClone(StreamExecutionEnvironment env) {
        return afterEach(env, item -> item.shallowClone().part.count++); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> throughTupleCopy(StreamExecutionEnvironment env) {
        return afterEach(env, item -> Tuple2.of(1, item).copy().swap().f0.count++); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> throughThrownException(StreamExecutionEnvironment env) {
        class Carrier extends Exception {
            private final Item item;

            Carrier(Item item) {
                this.item = item;
            }

            static void raise(Item item) throws Exception {
                throw new IllegalStateException(new Carrier(item));
            }
        }
        return afterEach(
                env,
                item -> {
                    try {
                        Carrier.raise(item);
                    } catch (IllegalStateException e) {
                        ((Carrier) e.getCause()).item.count++; // hazard
                    }
                });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> inHandlerOfImplicitException(StreamExecutionEnvironment env) {
        return afterEach(
                env,
                item -> {
                    Item target = item;
                    try {
                        long quotient = 1 / (item.id - item.part.id);
                        target = new Item(quotient);
                    } catch (ArithmeticException e) {
                        target.count++; // hazard
                    }
                });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> inCloseOfResource(StreamExecutionEnvironment env) {
        record Lease(Item item) implements AutoCloseable {
            @Override
            public void close() {
                item.count++; // hazard
            }
        }
        return afterEach(
                env,
                item -> {
                    try (AutoCloseable lease = new Lease(item)) {
                        Objects.requireNonNull(lease);
                    }
                });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> inSuperConstructor(StreamExecutionEnvironment env) {
        class Visit {
            Visit(Item item) {
                item.count++; // hazard
            }
        }
        return afterEach(env, item -> new Visit(item) {});
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> inInnerClass(StreamExecutionEnvironment env) {
        class Outer {
            Item item;

            class Inner {
                void run() {
                    item.count++; // hazard
                }
            }
        }
        return afterEach(
                env,
                item -> {
                    Outer outer = new Outer();
                    Outer.Inner inner = outer.new Inner();
                    outer.item = item;
                    inner.run();
                });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> inBoundMethodReference(StreamExecutionEnvironment env) {
        return afterEach(env, item -> ((Runnable) item::touch).run()); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> inComposedFunction(StreamExecutionEnvironment env) {
        return afterEach(
                env,
                item -> {
                    Function<Item, Part> part = Item::getPart;
                    part.andThen(each -> each.count++).apply(item); // hazard
                });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> inOptional(StreamExecutionEnvironment env) {
        return afterEach(env, item -> Optional.of(item).ifPresent(Item::touch)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> inStreamPeek(StreamExecutionEnvironment env) {
        return afterEach(env, item -> Stream.of(item).peek(Item::touch).toList()); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> afterStreamCollector(StreamExecutionEnvironment env) {
        return afterEach(
                env,
                item -> {
                    Map<Long, List<Item>> byId =
                            Stream.of(1)
                                    .map(n -> item)
                                    .collect(Collectors.groupingBy(each -> each.id));
                    byId.get(item.id).get(0).count++; // hazard
                });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> inStreamReduce(StreamExecutionEnvironment env) {
        return afterEach(
                env,
                item ->
                        Stream.of(new Item())
                                .reduce(
                                        item,
                                        (sum, next) -> {
                                            sum.count++; // hazard
                                            return next;
                                        }));
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> inComparator(StreamExecutionEnvironment env) {
        return afterEach(
                env,
                item -> {
                    List<Item> items = Arrays.asList(item, new Item());
                    items.sort(Comparator.comparingInt(each -> each.count++)); // hazard
                });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> inComparatorGivenToAConstructor(
            StreamExecutionEnvironment env) {
        return afterEach(
                env,
                item -> {
                    Set<Item> sorted = new TreeSet<>((a, b) -> a.count++); // hazard
                    sorted.add(item);
                });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> inMapMerge(StreamExecutionEnvironment env) {
        return afterEach(
                env,
                item -> {
                    Map<String, Item> map = new HashMap<>(Map.of("key", new Item()));
                    map.merge(
                            "key", item, (old, given) -> given.count++ > 0 ? old : null); // hazard
                });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> onAnotherThread(StreamExecutionEnvironment env) {
        return afterEach(env, item -> CompletableFuture.runAsync(item::touch).join()); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> byReflection(StreamExecutionEnvironment env) {
        return afterEach(
                env, item -> Item.class.getField("count").set(item, item.count + 1)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> byVarHandle(StreamExecutionEnvironment env) {
        return afterEach(
                env,
                item -> {
                    VarHandle count =
                            MethodHandles.lookup().findVarHandle(Item.class, "count", int.class);
                    count.set(item, item.count + 1); // hazard
                });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> inClassInitialiser(StreamExecutionEnvironment env) {
        class Parking {
            static Item item;
        }
        class Once {
            static final int BEFORE = Parking.item.count++; // hazard
        }
        return afterEach(
                env,
                item -> {
                    Parking.item = item; // hazard
                    Integer.signum(Once.BEFORE);
                    Parking.item = null;
                });
    }

    /** Runs the action on each reused item, and then shows the item. */
    static DataStream<String> afterEach(StreamExecutionEnvironment env, Action<Item> action) {
        return reused(env)
                .map(
                        item -> {
                            action.on(item);
                            return item.toString();
                        });
    }

    interface Action<T> extends Serializable {
        void on(T value) throws Exception;
    }
}
