package org.apache.flink.reuse.serialization;

import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.GenericArraySerializer;
import org.apache.flink.api.common.typeutils.base.ListSerializer;
import org.apache.flink.api.common.typeutils.base.MapSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.api.java.tuple.Tuple;
import org.apache.flink.api.java.typeutils.runtime.EitherSerializer;
import org.apache.flink.api.java.typeutils.runtime.NullableSerializer;
import org.apache.flink.api.java.typeutils.runtime.RowSerializer;
import org.apache.flink.api.java.typeutils.runtime.TupleSerializer;
import org.apache.flink.types.Either;
import org.apache.flink.types.LongValue;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.apache.flink.types.StringValue;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

import java.math.BigDecimal;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Random nestings of Flink's serializers, each with a sequence of values. */
final class Shapes {

    record Sample(TypeSerializer<Object> serializer, List<Object> values) {
        @Override
        public String toString() {
            return Described.of(values);
        }
    }

    private record Shape(TypeSerializer<?> serializer, Supplier<Object> values) {}

    /** A POJO with mutable fields, two of them of one type. */
    public static class Visit {
        public Date first;
        public Date last;
        public long[] path;
        public String page;
        public transient int cached;
    }

    /** Takes the serializer's subclass path. */
    public static class PaidVisit extends Visit {
        public Date paid;
    }

    private static final int[] ALPHABETS = {0x80, 0x100, 0x4000, 0x10000};
    private static final long[] ODD_DOUBLES = {
        0x7ff8000000000123L, 0xfff8000000000000L, Long.MIN_VALUE
    };

    private final Random random;
    private final boolean readableByStock;

    private Shapes(Random random, boolean readableByStock) {
        this.random = random;
        this.readableByStock = readableByStock;
    }

    /** Without Value types, which stock's loader has its own copy of, and null timestamps. */
    static Arbitrary<Sample> sharedWithStock() {
        return samples(true);
    }

    static Arbitrary<Sample> all() {
        return samples(false);
    }

    @SuppressWarnings("unchecked")
    static <T> TypeSerializer<T> serializer(TypeInformation<?> type) {
        return (TypeSerializer<T>) type.createSerializer(new SerializerConfigImpl());
    }

    @SuppressWarnings("unchecked")
    private static Arbitrary<Sample> samples(boolean readableByStock) {
        return Arbitraries.randomValue(
                random -> {
                    Shape shape = new Shapes(random, readableByStock).shape(3);
                    return new Sample(
                            (TypeSerializer<Object>) shape.serializer(),
                            Stream.generate(shape.values()).limit(8).toList());
                });
    }

    private Shape shape(int depth) {
        return switch (depth == 0 ? -1 : random.nextInt(10)) {
            case 0, 1 -> tuple(depth);
            case 2, 3 -> row(depth);
            case 4 -> list(shape(depth - 1));
            case 5 -> array(shape(depth - 1));
            case 6 -> map(shape(depth - 1));
            case 7 -> either(shape(depth - 1), shape(depth - 1));
            case 8 -> nullable(shape(depth - 1));
            default -> leaf();
        };
    }

    private Shape leaf() {
        return switch (random.nextInt(readableByStock ? 19 : 21)) {
            case 0 -> leaf(Types.LONG, random::nextLong);
            case 1 -> leaf(Types.DOUBLE, this::oddDouble);
            case 2 -> leaf(Types.BOOLEAN, random::nextBoolean);
            case 3 -> leaf(Types.STRING, orNull(this::text));
            case 4 -> leaf(Types.BIG_DEC, orNull(() -> BigDecimal.valueOf(random.nextLong(), 2)));
            case 5 -> leaf(Types.ENUM(DayOfWeek.class), () -> DayOfWeek.of(1 + random.nextInt(7)));
            case 6 -> leaf(TypeInformation.of(Date.class), orNull(this::date));
            case 7 -> leaf(Types.SQL_DATE, orNull(() -> new java.sql.Date(random.nextInt())));
            case 8 -> leaf(Types.SQL_TIME, orNull(() -> new Time(random.nextInt())));
            case 9 ->
                    leaf(
                            Types.SQL_TIMESTAMP,
                            readableByStock ? this::timestamp : orNull(this::timestamp));
            case 10 ->
                    leaf(
                            Types.PRIMITIVE_ARRAY(Types.INT),
                            () -> random.ints(length(), Integer.MIN_VALUE, 1 << 20).toArray());
            case 11 ->
                    leaf(Types.PRIMITIVE_ARRAY(Types.LONG), () -> random.longs(length()).toArray());
            case 12 -> leaf(Types.PRIMITIVE_ARRAY(Types.DOUBLE), this::doubles);
            case 13 -> leaf(Types.PRIMITIVE_ARRAY(Types.FLOAT), this::floats);
            case 14 -> leaf(Types.PRIMITIVE_ARRAY(Types.BYTE), this::bytes);
            case 15 -> leaf(Types.PRIMITIVE_ARRAY(Types.CHAR), () -> text().toCharArray());
            case 16 ->
                    leaf(
                            Types.PRIMITIVE_ARRAY(Types.SHORT),
                            () -> new short[] {(short) random.nextInt()});
            case 17 ->
                    leaf(
                            Types.PRIMITIVE_ARRAY(Types.BOOLEAN),
                            () -> new boolean[] {random.nextBoolean(), true});
            case 18 -> leaf(Types.POJO(Visit.class), orNull(this::visit));
            case 19 -> leaf(Types.VALUE(LongValue.class), () -> new LongValue(random.nextLong()));
            default -> leaf(Types.VALUE(StringValue.class), () -> new StringValue(text()));
        };
    }

    private static Shape leaf(TypeInformation<?> type, Supplier<Object> values) {
        return new Shape(serializer(type), values);
    }

    private Shape tuple(int depth) {
        List<Shape> fields = fields(depth, 1, Tuple.MAX_ARITY);
        return new Shape(
                new TupleSerializer<>(Tuple.getTupleClass(fields.size()), serializers(fields)),
                () -> {
                    Tuple tuple = Tuple.newInstance(fields.size());
                    for (int i = 0; i < fields.size(); i++) {
                        tuple.setField(fields.get(i).values().get(), i);
                    }
                    return tuple;
                });
    }

    private Shape row(int depth) {
        // The widest are too long to unroll.
        List<Shape> fields = fields(depth, 0, depth == 3 && random.nextInt(4) == 0 ? 400 : 30);
        LinkedHashMap<String, Integer> names = random.nextBoolean() ? new LinkedHashMap<>() : null;
        for (int i = 0; names != null && i < fields.size(); i++) {
            names.put("f" + i, i);
        }
        return new Shape(
                new RowSerializer(serializers(fields), names),
                () -> {
                    RowKind kind = RowKind.values()[random.nextInt(4)];
                    Object[] values =
                            fields.stream().map(field -> orNull(field.values()).get()).toArray();
                    if (names == null || random.nextInt(3) > 0) {
                        return Row.ofKind(kind, values);
                    }
                    Row byName = Row.withNames(kind);
                    names.forEach((name, position) -> byName.setField(name, values[position]));
                    return byName;
                });
    }

    private List<Shape> fields(int depth, int min, int max) {
        return random.nextInt(5) == 0
                ? Stream.generate(this::leaf).limit(random.nextInt(min, max + 1)).toList()
                : Stream.generate(() -> shape(depth - 1)).limit(random.nextInt(min, 5)).toList();
    }

    private static TypeSerializer<?>[] serializers(List<Shape> fields) {
        return fields.stream().map(Shape::serializer).toArray(TypeSerializer[]::new);
    }

    private Shape list(Shape element) {
        return new Shape(
                new ListSerializer<>(element.serializer()),
                () -> new ArrayList<>(few(element.values())));
    }

    @SuppressWarnings("unchecked")
    private Shape array(Shape element) {
        return new Shape(
                new GenericArraySerializer<>(
                        Object.class, (TypeSerializer<Object>) element.serializer()),
                () -> few(orNull(element.values())).toArray());
    }

    private Shape map(Shape value) {
        return new Shape(
                new MapSerializer<>(StringSerializer.INSTANCE, value.serializer()),
                () -> {
                    Map<String, Object> map = new HashMap<>();
                    few(orNull(value.values())).forEach(entry -> map.put(text(), entry));
                    return map;
                });
    }

    private Shape either(Shape left, Shape right) {
        return new Shape(
                new EitherSerializer<>(left.serializer(), right.serializer()),
                () -> {
                    boolean isLeft = random.nextBoolean();
                    Object value =
                            Stream.generate((isLeft ? left : right).values())
                                    .dropWhile(v -> v == null)
                                    .findFirst()
                                    .orElseThrow();
                    return isLeft ? Either.Left(value) : Either.Right(value);
                });
    }

    private Shape nullable(Shape inner) {
        return new Shape(
                NullableSerializer.wrap(inner.serializer(), random.nextBoolean()),
                orNull(inner.values()));
    }

    private List<Object> few(Supplier<Object> values) {
        return Stream.generate(values).limit(random.nextInt(4)).toList();
    }

    private Supplier<Object> orNull(Supplier<Object> values) {
        return () -> random.nextInt(4) == 0 ? null : values.get();
    }

    /**
     * Lengths repeat, so that arrays are reused, and lie on both sides of the bulk paths' limits.
     */
    private int length() {
        return random.nextInt(40) == 0 ? 1100 : new int[] {0, 3, 30, 30}[random.nextInt(4)];
    }

    private String text() {
        char[] chars = new char[random.nextInt(20)];
        int alphabet = ALPHABETS[random.nextInt(ALPHABETS.length)];
        for (int i = 0; i < chars.length; i++) {
            chars[i] = (char) random.nextInt(alphabet);
        }
        return new String(chars);
    }

    private double oddDouble() {
        return random.nextInt(50) == 0
                ? Double.longBitsToDouble(ODD_DOUBLES[random.nextInt(ODD_DOUBLES.length)])
                : random.nextGaussian();
    }

    private double[] doubles() {
        double[] array = new double[length()];
        Arrays.setAll(array, i -> oddDouble());
        return array;
    }

    private float[] floats() {
        float[] array = new float[length()];
        for (int i = 0; i < array.length; i++) {
            array[i] = (float) oddDouble();
        }
        return array;
    }

    private byte[] bytes() {
        byte[] array = new byte[length()];
        random.nextBytes(array);
        return array;
    }

    private Date date() {
        return new Date(random.nextInt());
    }

    private Timestamp timestamp() {
        Timestamp timestamp = new Timestamp(random.nextInt());
        timestamp.setNanos(random.nextInt(1_000_000_000));
        return timestamp;
    }

    private Visit visit() {
        Visit visit = new Visit();
        if (random.nextInt(3) == 0) {
            PaidVisit paid = new PaidVisit();
            paid.paid = date();
            visit = paid;
        }
        visit.first = date();
        visit.last = (Date) orNull(this::date).get();
        visit.path = random.longs(length()).toArray();
        visit.page = text();
        return visit;
    }
}
