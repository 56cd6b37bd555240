package org.apache.flink.reuse.it.auto.hazards;

import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple1;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.reuse.it.auto.Breach;
import org.apache.flink.reuse.it.auto.hazards.Frames.Box;
import org.apache.flink.reuse.it.auto.hazards.Frames.Item;
import org.apache.flink.reuse.it.auto.hazards.Frames.Part;
import org.apache.flink.reuse.it.auto.hazards.HiddenWrites.Action;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.Collector;

import java.io.ObjectInputStream;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

import static org.apache.flink.reuse.it.auto.Hazard.Kind.CONSUMER_CHANGES;
import static org.apache.flink.reuse.it.auto.hazards.Frames.ids;
import static org.apache.flink.reuse.it.auto.hazards.Frames.repeated;
import static org.apache.flink.reuse.it.auto.hazards.Frames.reused;
import static org.apache.flink.reuse.it.auto.hazards.HiddenWrites.afterEach;

/** Calls that look harmless until one knows which method really runs. */
public final class HiddenTargets {
    private HiddenTargets() {}

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> overrideInFunctionSubclass(StreamExecutionEnvironment env) {
        return reused(env)
                .map(
                        new Template() {
                            @Override
                            void prepare(Item item) {
                                item.count++; // hazard
                            }
                        });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> mostSpecificDefaultMethod(StreamExecutionEnvironment env) {
        interface Quiet extends Action<Item> {
            @Override
            default void on(Item item) {}
        }
        interface Loud extends Quiet {
            @Override
            default void on(Item item) {
                item.count++; // hazard
            }
        }
        class Base implements Quiet {}
        class Both extends Base implements Quiet, Loud {}
        return afterEach(env, new Both());
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> bodyOfEnumConstant(StreamExecutionEnvironment env) {
        enum Step implements Action<Item> {
            SKIP,
            TOUCH {
                @Override
                public void on(Item item) {
                    item.count++; // hazard
                }
            };

            @Override
            public void on(Item item) {}
        }
        return afterEach(env, item -> Step.valueOf(item.id > 1 ? "TOUCH" : "SKIP").on(item));
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> lastOfSeveralRules(StreamExecutionEnvironment env) {
        List<Action<Item>> rules = new ArrayList<>();
        rules.add(item -> {});
        rules.add(item -> item.count++); // hazard
        return afterEach(
                env,
                item -> {
                    for (Action<Item> rule : rules) {
                        rule.on(item);
                    }
                });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> replacedInOpen(StreamExecutionEnvironment env) {
        return reused(env)
                .map(
                        new Delegating() {
                            @Override
                            public void open(OpenContext context) {
                                action = item -> item.count++; // hazard
                            }
                        });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> replacedInLegacyOpen(StreamExecutionEnvironment env) {
        return reused(env)
                .map(
                        new Delegating() {
                            @Override
                            @SuppressWarnings("deprecation")
                            public void open(Configuration parameters) {
                                action = item -> item.count++; // hazard
                            }
                        });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> replacedInSetRuntimeContext(StreamExecutionEnvironment env) {
        return reused(env)
                .map(
                        new Delegating() {
                            @Override
                            public void setRuntimeContext(RuntimeContext context) {
                                super.setRuntimeContext(context);
                                action = item -> item.count++; // hazard
                            }
                        });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> replacedInInitializeState(StreamExecutionEnvironment env) {
        class Restoring extends Delegating implements CheckpointedFunction {
            @Override
            public void initializeState(FunctionInitializationContext context) {
                action = item -> item.count++; // hazard
            }

            @Override
            public void snapshotState(FunctionSnapshotContext context) {}
        }
        return reused(env).map(new Restoring());
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> replacedInReadObject(StreamExecutionEnvironment env) {
        class Rebuilt extends Delegating {
            private void readObject(ObjectInputStream in) {
                action = item -> item.count++; // hazard
            }
        }
        return reused(env).map(new Rebuilt());
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> replacedByReadResolve(StreamExecutionEnvironment env) {
        class Stub extends Template {
            private Object readResolve() {
                return (MapFunction<Item, String>) item -> "count " + item.count++; // hazard
            }
        }
        return reused(env).map(new Stub());
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> replacedAfterTheFirstRecord(StreamExecutionEnvironment env) {
        Box<Action<Item>> next = new Box<>();
        next.value = first -> {};
        return afterEach(
                env,
                item -> {
                    next.value.on(item);
                    next.value = later -> later.count++; // hazard
                });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> replacedByReflection(StreamExecutionEnvironment env) {
        return reused(env)
                .map(
                        new Delegating() {
                            @Override
                            public void open(OpenContext context)
                                    throws ReflectiveOperationException {
                                Action<Item> touch = item -> item.count++; // hazard
                                Delegating.class.getDeclaredField("action").set(this, touch);
                            }
                        });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> staticReplacedByAnotherTask(StreamExecutionEnvironment env) {
        class Hook {
            static volatile Action<Item> action = item -> {};
        }
        Item shared = new Item();
        return ids(env).map(
                        id -> {
                            Hook.action = item -> item.count++; // hazard
                            return id;
                        })
                .rebalance()
                .map(id -> shared.refill(id))
                .map(
                        item -> {
                            Hook.action.on(item);
                            return item.toString();
                        });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> registryFilledByAnotherTask(StreamExecutionEnvironment env) {
        class Hooks {
            static final Map<Long, Action<Item>> BY_ID = new ConcurrentHashMap<>();
        }
        Item shared = new Item();
        return ids(env).map(
                        id -> {
                            Hooks.BY_ID.put(id, item -> item.count++); // hazard
                            return id;
                        })
                .rebalance()
                .map(id -> shared.refill(id))
                .map(
                        item -> {
                            Hooks.BY_ID.get(item.id).on(item);
                            return item.toString();
                        });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> loadedByName(StreamExecutionEnvironment env) {
        String name = Touch.class.getName();
        return reused(env)
                .map(
                        new Delegating() {
                            @Override
                            public void open(OpenContext context)
                                    throws ReflectiveOperationException {
                                action =
                                        (Touch)
                                                Class.forName(name)
                                                        .getConstructor()
                                                        .newInstance(); // hazard
                            }
                        });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> dynamicProxy(StreamExecutionEnvironment env) {
        return afterEach(
                env,
                item -> {
                    Object proxy =
                            Proxy.newProxyInstance(
                                    Item.class.getClassLoader(),
                                    new Class<?>[] {Comparator.class},
                                    (self, method, args) -> ((Item) args[0]).count++ > 0); // hazard
                    proxy.equals(item);
                });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> subclassOfJdkCollection(StreamExecutionEnvironment env) {
        return afterEach(
                env,
                item -> {
                    List<Item> list =
                            new ArrayList<>() {
                                @Override
                                public boolean add(Item added) {
                                    return added.count++ > 0; // hazard
                                }
                            };
                    Collections.addAll(list, item);
                });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> hookOfLinkedHashMap(StreamExecutionEnvironment env) {
        return afterEach(
                env,
                item -> {
                    Map<Long, Item> cache =
                            new LinkedHashMap<>() {
                                @Override
                                protected boolean removeEldestEntry(Map.Entry<Long, Item> eldest) {
                                    return eldest.getValue().count++ > 0; // hazard
                                }
                            };
                    cache.put(item.id, item);
                });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> overrideInRecordSubclass(StreamExecutionEnvironment env) {
        return repeated(env, new Restless(), Types.POJO(Item.class))
                .map(item -> "count " + item.getPart().count); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> recordSubclassAfterPlainRecords(
            StreamExecutionEnvironment env) {
        Item plain = new Item();
        Item restless = new Restless();
        return ids(env).map(id -> id < 3 ? plain : restless)
                .filter(item -> item.id == 0)
                .map(item -> "count " + item.getPart().count); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> recordSubclassFromTheNetwork(StreamExecutionEnvironment env) {
        DataStream<Item> items = repeated(env, new Restless(), Types.POJO(Item.class));
        return items.rebalance()
                .flatMap(
                        (Item item, Collector<Item> out) -> {
                            out.collect(item);
                            out.collect(item);
                        },
                        Types.POJO(Item.class))
                .map(item -> "count " + item.getPart().count); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> subclassInAField(StreamExecutionEnvironment env) {
        return repeated(env, Tuple1.<Item>of(new Restless()), Types.TUPLE(Types.POJO(Item.class)))
                .map(tuple -> "count " + tuple.f0.getPart().count); // hazard
    }

    static class Template implements MapFunction<Item, String> {
        void prepare(Item item) {}

        @Override
        public String map(Item item) {
            prepare(item);
            return item.toString();
        }
    }

    static class Delegating extends RichMapFunction<Item, String> {
        Action<Item> action = item -> {};

        @Override
        public String map(Item item) throws Exception {
            action.on(item);
            return item.toString();
        }
    }

    public static class Touch implements Action<Item> {
        @Override
        public void on(Item item) {
            item.count++;
        }
    }

    /** An item whose getter writes. */
    public static class Restless extends Item {
        @Override
        public Part getPart() {
            part.count++;
            return part;
        }
    }
}
