package org.apache.flink.reuse.it.auto.hazards;

import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.SimpleCounter;
import org.apache.flink.reuse.it.auto.Breach;
import org.apache.flink.reuse.it.auto.hazards.Frames.Box;
import org.apache.flink.reuse.it.auto.hazards.Frames.Item;
import org.apache.flink.reuse.it.auto.hazards.HiddenWrites.Action;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.serializers.FieldSerializer;

import java.io.OutputStream;
import java.io.PrintStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;

import static org.apache.flink.reuse.it.auto.Hazard.Kind.CONSUMER_CHANGES;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.CONSUMER_KEEPS;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.IDENTITY;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.NORMALISATION;
import static org.apache.flink.reuse.it.auto.hazards.Frames.ids;
import static org.apache.flink.reuse.it.auto.hazards.Frames.reused;
import static org.apache.flink.reuse.it.auto.hazards.HiddenWrites.afterEach;

/** Well-known types of the JDK and of Flink that do more than their everyday use suggests. */
public final class FamiliarTypes {
    private FamiliarTypes() {}

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> builderReadsACharSequenceByChar(
            StreamExecutionEnvironment env) {
        record Text(Item item) implements CharSequence {
            @Override
            public int length() {
                return 1;
            }

            @Override
            public char charAt(int index) {
                return (char) ('a' + item.count++); // hazard
            }

            @Override
            public CharSequence subSequence(int start, int end) {
                return this;
            }

            @Override
            public String toString() {
                return "a";
            }
        }
        return afterEach(env, item -> new StringBuilder().append(new Text(item)));
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> subclassOfPrintStream(StreamExecutionEnvironment env) {
        class Capture extends PrintStream {
            static final List<Object> LINES = new ArrayList<>();
            static final PrintStream OUT = new Capture();

            Capture() {
                super(OutputStream.nullOutputStream());
            }

            @Override
            public void println(Object line) {
                LINES.add(line); // hazard
            }
        }
        return reused(env)
                .map(
                        item -> {
                            Capture.OUT.println(item); // hazard
                            return item.id;
                        })
                .map(id -> Capture.LINES.toString());
    }

    @Breach(NORMALISATION)
    public static DataStream<String> constructorThatCountsInAMetric(
            StreamExecutionEnvironment env) {
        return ids(env).map(id -> new Metered()) // hazard
                .map(metered -> "made " + Metered.MADE.getCount());
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> recordRefersToAMetric(StreamExecutionEnvironment env) {
        return ids(env).map(id -> new Tally().of(Tally.ALL))
                .map(
                        tally -> {
                            long before = tally.counter.getCount();
                            Tally.ALL.inc(); // hazard
                            return "grew by " + (tally.counter.getCount() - before);
                        });
    }

    public static class Tally {
        static final Counter ALL = new SimpleCounter();

        public SimpleCounter counter;

        Tally of(Counter given) {
            counter = (SimpleCounter) given;
            return this;
        }
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> propertiesHoldAPartOfTheFunction(
            StreamExecutionEnvironment env) {
        Box<Action<Item>> step = new Box<>();
        step.value = first -> {};
        Properties settings = new Properties();
        settings.put("step", step);
        return afterEach(
                env,
                item -> {
                    @SuppressWarnings("unchecked")
                    Box<Action<Item>> same = (Box<Action<Item>>) settings.get("step");
                    same.value = later -> later.count++; // hazard
                    step.value.on(item);
                });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> subclassOfBigDecimal(StreamExecutionEnvironment env) {
        class Live extends BigDecimal {
            private final Item item;

            Live(Item item) {
                super(0);
                this.item = item;
            }

            @Override
            public int intValue() {
                return item.count++; // hazard
            }
        }
        Item shared = new Item();
        return ids(env).map(
                        id -> Tuple2.<Item, BigDecimal>of(shared, new Live(shared)),
                        Types.<Tuple2<Item, BigDecimal>>TUPLE(
                                Types.POJO(Item.class), Types.BIG_DEC))
                .map(both -> both.f1.intValue() + " " + both.f0.count); // hazard
    }

    @Breach(IDENTITY)
    public static DataStream<String> setFindsAnObjectThatIsUnequalToItself(
            StreamExecutionEnvironment env) {
        return sameSampleTwice(env)
                .map(
                        both -> {
                            Set<Sample> distinct = new HashSet<>();
                            distinct.add(both.f0);
                            return "new " + distinct.add(both.f1); // hazard
                        });
    }

    @Breach(IDENTITY)
    public static DataStream<String> listsOfAnObjectThatIsUnequalToItself(
            StreamExecutionEnvironment env) {
        return sameSampleTwice(env)
                .map(
                        both ->
                                "equal "
                                        + new ArrayList<>(List.of(both.f0))
                                                .equals(
                                                        new ArrayList<>(
                                                                List.of(both.f1)))); // hazard
    }

    @Breach(IDENTITY)
    public static DataStream<String> javaRecordsOfAnObjectThatIsUnequalToItself(
            StreamExecutionEnvironment env) {
        record Key(Sample sample) {}
        return sameSampleTwice(env)
                .map(both -> "equal " + new Key(both.f0).equals(new Key(both.f1))); // hazard
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> printStreamThatAnotherFunctionInstalls(
            StreamExecutionEnvironment env) {
        class Capture extends PrintStream {
            static PrintStream out;
            static Object last;

            Capture() {
                super(OutputStream.nullOutputStream());
            }

            @Override
            public void println(Object line) {
                last = line; // hazard
            }
        }
        return reused(env)
                .filter(item -> (Capture.out = new Capture()) != null)
                .map(
                        item -> {
                            Capture.out.println(item); // hazard
                            return item.id;
                        })
                .map(id -> id + " " + ((Item) Capture.last).count++);
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> libraryAssignsAFinalField(StreamExecutionEnvironment env) {
        class Rule implements Serializable {
            final Action<Item> action;

            Rule(Action<Item> action) {
                this.action = action;
            }
        }
        Rule rule = new Rule(item -> {});
        return afterEach(
                env,
                item -> {
                    FieldSerializer<Rule> fields = new FieldSerializer<>(new Kryo(), Rule.class);
                    fields.getField("action").copy(new Rule(new Bump()), rule); // hazard
                    rule.action.on(item);
                });
    }

    static class Bump implements Action<Item> {
        @Override
        public void on(Item item) {
            item.count++;
        }
    }

    private static DataStream<Tuple2<Sample, Sample>> sameSampleTwice(
            StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            Sample sample = new Sample();
                            return Tuple2.of(sample, sample);
                        },
                        Types.TUPLE(Types.POJO(Sample.class), Types.POJO(Sample.class)));
    }

    public static class Metered {
        static final Counter MADE = new SimpleCounter();

        public long id;

        public Metered() {
            MADE.inc();
        }
    }

    /** NaN makes it unequal to itself, but the JDK compares references before it asks equals. */
    public static class Sample {
        public double value = Double.NaN;

        @Override
        public boolean equals(Object other) {
            return other instanceof Sample sample && sample.value == value;
        }

        @Override
        public int hashCode() {
            return Double.hashCode(value);
        }
    }
}
