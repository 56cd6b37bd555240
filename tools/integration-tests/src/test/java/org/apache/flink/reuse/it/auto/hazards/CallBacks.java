package org.apache.flink.reuse.it.auto.hazards;

import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple1;
import org.apache.flink.reuse.it.auto.Breach;
import org.apache.flink.reuse.it.auto.hazards.Frames.Item;
import org.apache.flink.reuse.it.auto.hazards.HiddenWrites.Action;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.util.InstantiationUtil;

import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;

import org.slf4j.helpers.MessageFormatter;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Formattable;
import java.util.Formatter;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

import static org.apache.flink.reuse.it.auto.Hazard.Kind.CONSUMER_CHANGES;
import static org.apache.flink.reuse.it.auto.hazards.Frames.ids;
import static org.apache.flink.reuse.it.auto.hazards.Frames.repeated;
import static org.apache.flink.reuse.it.auto.hazards.HiddenWrites.afterEach;

/** Library calls that only read, but call a method of the user's that writes. */
public final class CallBacks {
    private CallBacks() {}

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> toStringByConcatenation(StreamExecutionEnvironment env) {
        return printed(env, value -> ("" + value).length()); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> toStringByBuilder(StreamExecutionEnvironment env) {
        return printed(env, value -> new StringBuilder().append(value)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> toStringByFormat(StreamExecutionEnvironment env) {
        return printed(env, value -> String.format("%s", value)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> toStringByLogFormatter(StreamExecutionEnvironment env) {
        return printed(env, value -> MessageFormatter.format("{}", value)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> toStringByNestedCollections(StreamExecutionEnvironment env) {
        return printed(env, value -> Map.of(1, List.of(Optional.of(value))).toString()); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> toStringByArrays(StreamExecutionEnvironment env) {
        return printed(env, value -> Arrays.deepToString(new Object[][] {{value}})); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> toStringByJavaRecord(StreamExecutionEnvironment env) {
        record Wrapper(Object value) {}
        return printed(env, value -> new Wrapper(value).toString()); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> toStringByTuple(StreamExecutionEnvironment env) {
        return printed(env, value -> Tuple1.of(value).toString()); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> toStringByRow(StreamExecutionEnvironment env) {
        return printed(env, value -> Row.of(value).toString()); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> hashCodeByObjects(StreamExecutionEnvironment env) {
        return compared(env, value -> Objects.hash(1, value)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> hashCodeBySet(StreamExecutionEnvironment env) {
        return compared(env, value -> new HashSet<>(Set.of(1)).contains(value)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> hashCodeByFormat(StreamExecutionEnvironment env) {
        return compared(env, value -> String.format("%h", value)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> hashCodeByInheritedToString(StreamExecutionEnvironment env) {
        return compared(env, value -> String.valueOf(value)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> hashCodeByDistinct(StreamExecutionEnvironment env) {
        return compared(env, value -> Stream.of(value, 1).distinct().toList()); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> equalsByList(StreamExecutionEnvironment env) {
        return compared(env, value -> Arrays.asList(1, 2).indexOf(value)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> compareToBySort(StreamExecutionEnvironment env) {
        return compared(env, value -> Stream.of(value, value).sorted().toList()); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> compareToByTreeMap(StreamExecutionEnvironment env) {
        return compared(env, value -> new TreeMap<Compared, Integer>().put(value, 1)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> formatToByFormat(StreamExecutionEnvironment env) {
        return exported(env, value -> String.format("%s", value)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> writeObjectBySerialization(StreamExecutionEnvironment env) {
        DataStream<Written> values = ids(env).map(id -> Written.SHARED);
        return calls(values, value -> InstantiationUtil.serializeObject(value)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> getterByJackson(StreamExecutionEnvironment env) {
        return exported(env, value -> new ObjectMapper().writeValueAsString(value)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> equalsOfTheOtherObject(StreamExecutionEnvironment env) {
        class Probe {
            @Override
            public boolean equals(Object other) {
                return ((Item) other).count++ < 0; // hazard
            }

            @Override
            public int hashCode() {
                return 0;
            }
        }
        return afterEach(env, item -> List.of(item).contains(new Probe()));
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> iteratorByJoin(StreamExecutionEnvironment env) {
        return afterEach(
                env,
                item -> {
                    Iterable<String> words =
                            () -> List.of("count " + item.count++).iterator(); // hazard
                    String.join(" ", words);
                });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> getByCopyConstructor(StreamExecutionEnvironment env) {
        return afterEach(
                env,
                item ->
                        new ArrayList<>(
                                new AbstractList<Integer>() {
                                    @Override
                                    public Integer get(int index) {
                                        return item.count++; // hazard
                                    }

                                    @Override
                                    public int size() {
                                        return 1;
                                    }
                                }));
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> getMessageByThrowable(StreamExecutionEnvironment env) {
        return afterEach(
                env,
                item ->
                        new IllegalStateException(
                                new Exception() {
                                    @Override
                                    public String getMessage() {
                                        return "count " + item.count++; // hazard
                                    }
                                }));
    }

    private static DataStream<String> printed(
            StreamExecutionEnvironment env, Action<Printed> action) {
        return calls(repeated(env, new Printed(), Types.POJO(Printed.class)), action);
    }

    private static DataStream<String> compared(
            StreamExecutionEnvironment env, Action<Compared> action) {
        return calls(repeated(env, new Compared(), Types.POJO(Compared.class)), action);
    }

    private static DataStream<String> exported(
            StreamExecutionEnvironment env, Action<Exported> action) {
        return calls(repeated(env, new Exported(), Types.POJO(Exported.class)), action);
    }

    static <T extends Counting> DataStream<String> calls(DataStream<T> values, Action<T> action) {
        return values.map(
                value -> {
                    action.on(value);
                    return "calls " + value.calls;
                });
    }

    public static class Counting implements Serializable {
        public int calls;
    }

    public static class Printed extends Counting {
        @Override
        public String toString() {
            return "call " + calls++;
        }
    }

    public static class Compared extends Counting implements Comparable<Compared> {
        @Override
        public int hashCode() {
            return calls++;
        }

        @Override
        public boolean equals(Object other) {
            return calls++ < 0;
        }

        @Override
        public int compareTo(Compared other) {
            return calls++;
        }
    }

    public static class Written extends Counting {
        static final Written SHARED = new Written();

        private void writeObject(ObjectOutputStream out) throws IOException {
            calls++;
            out.defaultWriteObject();
        }
    }

    public static class Exported extends Counting implements Formattable {
        public int getSequence() {
            return calls++;
        }

        @Override
        public void formatTo(Formatter formatter, int flags, int width, int precision) {
            calls++;
        }

        @Override
        public String toString() {
            return "exported";
        }
    }
}
