package org.apache.flink.reuse.it.auto.hazards;

import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple1;
import org.apache.flink.reuse.it.auto.Breach;
import org.apache.flink.reuse.it.auto.hazards.Frames.Part;
import org.apache.flink.reuse.it.auto.hazards.HiddenWrites.Action;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.types.IntValue;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;

import java.io.ByteArrayInputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Formatter;
import java.util.HashMap;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import static org.apache.flink.reuse.it.auto.Hazard.Kind.CONSUMER_CHANGES;
import static org.apache.flink.reuse.it.auto.hazards.Frames.ids;
import static org.apache.flink.reuse.it.auto.hazards.Frames.repeated;

/** Consumers that change an array, a collection or a mutable value through a library's method. */
public final class ChangedContainers {
    private ChangedContainers() {}

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> arrayElement(StreamExecutionEnvironment env) {
        return bytes(env, bytes -> bytes[0]++); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> arraySort(StreamExecutionEnvironment env) {
        return bytes(env, bytes -> Arrays.sort(bytes)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> arrayCopyTarget(StreamExecutionEnvironment env) {
        return bytes(env, bytes -> System.arraycopy(new byte[1], 0, bytes, 0, 1)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> arrayBehindByteBuffer(StreamExecutionEnvironment env) {
        return bytes(env, bytes -> ByteBuffer.wrap(bytes).slice().put((byte) 9)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> arrayFilledByBufferGet(StreamExecutionEnvironment env) {
        return bytes(env, bytes -> ByteBuffer.allocate(8).get(bytes)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> arrayFilledByRandom(StreamExecutionEnvironment env) {
        return bytes(env, bytes -> new Random(1).nextBytes(bytes)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> arrayFilledByStream(StreamExecutionEnvironment env) {
        return bytes(env, bytes -> new ByteArrayInputStream(new byte[1]).read(bytes)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> arrayFilledByString(StreamExecutionEnvironment env) {
        TypeInformation<char[]> type = TypeInformation.of(char[].class);
        return repeated(env, new char[] {'a'}, type)
                .map(
                        chars -> {
                            String before = new String(chars);
                            "z".getChars(0, 1, chars, 0); // hazard
                            return before;
                        });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> arrayFilledByBuilder(StreamExecutionEnvironment env) {
        TypeInformation<char[]> type = TypeInformation.of(char[].class);
        return repeated(env, new char[] {'a'}, type)
                .map(
                        chars -> {
                            String before = new String(chars);
                            new StringBuilder("z").getChars(0, 1, chars, 0); // hazard
                            return before;
                        });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> arrayFilledByCharacter(StreamExecutionEnvironment env) {
        TypeInformation<char[]> type = TypeInformation.of(char[].class);
        return repeated(env, new char[] {'a'}, type)
                .map(
                        chars -> {
                            String before = new String(chars);
                            Character.toChars('z', chars, 0); // hazard
                            return before;
                        });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> arrayFilledByToArray(StreamExecutionEnvironment env) {
        return words(env, words -> List.of("z").toArray(words)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> arrayFilledByStreamToArray(StreamExecutionEnvironment env) {
        return words(env, words -> Stream.of("y", "z").toArray(size -> words)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> arrayBehindList(StreamExecutionEnvironment env) {
        return words(env, words -> Collections.reverse(Arrays.asList(words))); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> listSort(StreamExecutionEnvironment env) {
        return list(env, list -> Collections.sort(list)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> listThroughSubList(StreamExecutionEnvironment env) {
        return list(env, list -> list.subList(1, list.size()).clear()); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> listThroughIterator(StreamExecutionEnvironment env) {
        return list(
                env,
                list -> {
                    ListIterator<Integer> iterator = list.listIterator();
                    iterator.set(iterator.next() + 1); // hazard
                });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> listThroughWrapper(StreamExecutionEnvironment env) {
        return list(env, list -> Collections.synchronizedList(list).add(0)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> listAsCollectorTarget(StreamExecutionEnvironment env) {
        return list(
                env, list -> Stream.of(0).collect(Collectors.toCollection(() -> list))); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> listByMethodReference(StreamExecutionEnvironment env) {
        return list(env, list -> List.of(0).forEach(list::add)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> mapThroughEntry(StreamExecutionEnvironment env) {
        return map(env, map -> map.entrySet().forEach(entry -> entry.setValue(9))); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> mapThroughKeySet(StreamExecutionEnvironment env) {
        return map(env, map -> map.keySet().retainAll(List.of())); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> mapThroughEntriesInAnotherList(
            StreamExecutionEnvironment env) {
        return map(env, map -> new ArrayList<>(map.entrySet()).get(0).setValue(9)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> mapByComputeIfAbsent(StreamExecutionEnvironment env) {
        return map(env, map -> map.computeIfAbsent("b", key -> 2)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> elementOfCopiedList(StreamExecutionEnvironment env) {
        List<Part> parts = new ArrayList<>(List.of(new Part()));
        return before(
                repeated(env, parts, Types.LIST(Types.POJO(Part.class))),
                list -> List.copyOf(list).get(0).count++); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> elementOfKryoField(StreamExecutionEnvironment env) {
        Basket basket = new Basket();
        basket.parts.add(new Part());
        return repeated(env, basket, Types.POJO(Basket.class))
                .map(each -> "count " + each.parts.get(0).count++); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> componentOfJavaRecord(StreamExecutionEnvironment env) {
        return before(
                repeated(env, new Holder(new Part()), Types.POJO(Holder.class)),
                holder -> holder.part().count++); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> tupleField(StreamExecutionEnvironment env) {
        return before(
                repeated(env, Tuple1.of(1), Types.TUPLE(Types.INT)),
                tuple -> tuple.setField(2, 0)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> rowKind(StreamExecutionEnvironment env) {
        return ids(env).map(
                        new MapFunction<Long, Row>() {
                            private final Row row = Row.of(1);

                            @Override
                            public Row map(Long id) {
                                return row;
                            }
                        },
                        Types.ROW(Types.INT))
                .map(
                        row -> {
                            RowKind before = row.getKind();
                            row.setKind(RowKind.DELETE); // hazard
                            return before.name();
                        });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> timestamp(StreamExecutionEnvironment env) {
        return before(
                repeated(env, new Timestamp(0), Types.SQL_TIMESTAMP),
                time -> time.setNanos(5)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> valueType(StreamExecutionEnvironment env) {
        return before(
                repeated(env, new IntValue(1), TypeInformation.of(IntValue.class)),
                value -> new IntValue(2).copyTo(value)); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> builderAsFormatTarget(StreamExecutionEnvironment env) {
        return before(
                repeated(env, new StringBuilder("a"), Types.GENERIC(StringBuilder.class)),
                text -> new Formatter(text).format("b")); // hazard
    }

    static DataStream<String> bytes(StreamExecutionEnvironment env, Action<byte[]> action) {
        return repeated(env, new byte[] {3, 1, 2}, TypeInformation.of(byte[].class))
                .map(
                        bytes -> {
                            String before = Arrays.toString(bytes);
                            action.on(bytes);
                            return before;
                        });
    }

    static DataStream<String> words(StreamExecutionEnvironment env, Action<String[]> action) {
        return repeated(env, new String[] {"a", "b"}, Types.OBJECT_ARRAY(Types.STRING))
                .map(
                        words -> {
                            String before = Arrays.toString(words);
                            action.on(words);
                            return before;
                        });
    }

    static DataStream<String> list(StreamExecutionEnvironment env, Action<List<Integer>> action) {
        List<Integer> list = new ArrayList<>(List.of(3, 1, 2));
        return before(repeated(env, list, Types.LIST(Types.INT)), action);
    }

    static DataStream<String> map(
            StreamExecutionEnvironment env, Action<Map<String, Integer>> action) {
        Map<String, Integer> map = new HashMap<>(Map.of("a", 1));
        return before(repeated(env, map, Types.MAP(Types.STRING, Types.INT)), action);
    }

    /** Shows each value as it was before the action. */
    static <T> DataStream<String> before(DataStream<T> values, Action<T> action) {
        return values.map(
                value -> {
                    String before = value.toString();
                    action.on(value);
                    return before;
                });
    }

    public record Holder(Part part) implements Serializable {}

    public static class Basket implements Serializable {
        public List<Part> parts = new ArrayList<>();
    }
}
