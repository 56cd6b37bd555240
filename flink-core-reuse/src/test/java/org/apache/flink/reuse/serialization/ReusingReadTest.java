package org.apache.flink.reuse.serialization;

import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.types.Either;
import org.apache.flink.types.LongValue;
import org.apache.flink.types.Row;
import org.apache.flink.types.Value;

import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

import static org.assertj.core.api.Assertions.assertThat;

class ReusingReadTest {

    @Provide
    Arbitrary<Shapes.Sample> samples() {
        return Shapes.all();
    }

    @Property(tries = 250, seed = "1")
    void readerEqualsAFreshRead(@ForAll("samples") Shapes.Sample sample, @ForAll Random random)
            throws IOException {
        byte[] bytes = Wire.bytes(sample.serializer(), sample.values());
        DataInputDeserializer fresh = new DataInputDeserializer(bytes);
        DataInputDeserializer reusing = new DataInputDeserializer(bytes);
        ReusingReader<Object> reader = ReusingReader.of(sample.serializer());
        Meddler meddler = new Meddler(random, true);
        for (int i = 0; i < sample.values().size(); i++) {
            Object record = reader.read(reusing);
            assertThat(Described.of(record))
                    .isEqualTo(Described.of(sample.serializer().deserialize(fresh)));
            meddler.assertAttachedObjectsUnchanged();
            meddler.meddle(record);
        }
        assertThat(reusing.available()).isZero();
    }

    @Property(tries = 250, seed = "2")
    void serializersReusingReadEqualsAFreshOne(
            @ForAll("samples") Shapes.Sample sample, @ForAll Random random) throws IOException {
        TypeSerializer<Object> serializer = sample.serializer();
        byte[] bytes = Wire.bytes(serializer, sample.values());
        DataInputDeserializer fresh = new DataInputDeserializer(bytes);
        DataInputDeserializer reusing = new DataInputDeserializer(bytes);
        Object record = serializer.createInstance();
        for (int i = 0; i < sample.values().size(); i++) {
            record = serializer.deserialize(record, reusing);
            assertThat(Described.of(record)).isEqualTo(Described.of(serializer.deserialize(fresh)));
            new Meddler(random, false).meddle(record);
        }
    }

    @Property(tries = 250, seed = "3")
    void reusingCopyEqualsAFreshOne(
            @ForAll("samples") Shapes.Sample sample, @ForAll Random random) {
        TypeSerializer<Object> serializer = sample.serializer();
        Object record = serializer.createInstance();
        for (Object value : sample.values()) {
            record = serializer.copy(value, record);
            assertThat(Described.of(record)).isEqualTo(Described.of(serializer.copy(value)));
            new Meddler(random, false).meddle(record);
        }
    }

    @Example
    void reusesEveryMutablePartUntilItRenewsThem() throws IOException {
        TypeInformation<?> type =
                Types.ROW(
                        Types.LIST(
                                Types.TUPLE(Types.PRIMITIVE_ARRAY(Types.INT), Types.SQL_TIMESTAMP)),
                        Types.OBJECT_ARRAY(Types.VALUE(LongValue.class)),
                        Types.EITHER(Types.STRING, Types.POJO(Stop.class)));
        Stop stop = new Stop();
        stop.arrival = new Date(1);
        Row row =
                Row.of(
                        List.of(Tuple2.of(new int[3], new Timestamp(1))),
                        new LongValue[] {new LongValue(1)},
                        Either.Right(stop));
        List<Object> records =
                readAll(type, Collections.nCopies(ReusingReader.RECORDS_PER_TARGET + 1, row));

        assertThat(records.subList(0, ReusingReader.RECORDS_PER_TARGET))
                .allMatch(record -> record == records.get(0));
        assertThat(records.get(ReusingReader.RECORDS_PER_TARGET)).isNotSameAs(records.get(0));
        assertThat(bytesPerRead(type, row)).isLessThan(8);
    }

    @Example
    void reusesMapValuesButNotKeys() throws IOException {
        TypeSerializer<Map<Date, Date>> serializer =
                Shapes.serializer(
                        Types.MAP(TypeInformation.of(Date.class), TypeInformation.of(Date.class)));
        DataInputView in =
                new DataInputDeserializer(
                        Wire.bytes(
                                serializer,
                                List.of(
                                        Map.of(new Date(1), new Date(2)),
                                        Map.of(new Date(3), new Date(4)))));
        ReusingReader<Map<Date, Date>> reader = ReusingReader.of(serializer);
        Map.Entry<Date, Date> first = reader.read(in).entrySet().iterator().next();

        assertThat(reader.read(in).get(new Date(3))).isSameAs(first.getValue());
        assertThat(first.getKey()).isEqualTo(new Date(1));
    }

    @Example
    void readsAListTooLongToPool() throws IOException {
        List<Tuple2<Integer, Integer>> list =
                IntStream.range(0, 5000).mapToObj(i -> Tuple2.of(i, -i)).toList();
        assertThat(
                        readAll(Types.LIST(Types.TUPLE(Types.INT, Types.INT)), List.of(list, list))
                                .get(1))
                .isEqualTo(list);
    }

    @Example
    void readsFreshWhereNothingIsKnownToBeReusable() {
        assertThat(
                        List.of(
                                Types.LONG,
                                Types.STRING,
                                Types.LIST(Types.STRING),
                                Types.GENERIC(Date.class),
                                Types.VALUE(Appending.class)))
                .noneMatch(type -> ReusingReader.of(Shapes.serializer(type)).reuses());
    }

    @Example
    void neverOffersATargetToAUsersType() throws IOException {
        Appending value = new Appending();
        value.numbers.add(5);
        Tuple2<Appending, Long> tuple = Tuple2.of(value, 1L);
        List<Object> records =
                readAll(
                        Types.TUPLE(Types.VALUE(Appending.class), Types.LONG),
                        List.of(tuple, tuple));

        assertThat(records.get(1)).isSameAs(records.get(0));
        assertThat(((Tuple2<?, ?>) records.get(1)).<Appending>getField(0).numbers)
                .containsExactly(5);
    }

    @Example
    void aTupleSubclassKeepsNoStaleField() throws IOException {
        TypeSerializer<Edge> serializer = Shapes.serializer(TypeInformation.of(Edge.class));
        Edge edge = serializer.createInstance();
        DataInputView in =
                new DataInputDeserializer(Wire.bytes(serializer, List.of(edge, edge, edge)));
        ReusingReader<Edge> reader = ReusingReader.of(serializer);
        reader.read(in).visited = true;
        edge.visited = true;

        assertThat(reader.read(in).visited).isFalse();
        assertThat(serializer.deserialize(edge, in).visited).isFalse();
    }

    @Example
    void aNullTimestampDoesNotShiftTheFieldsAfterIt() throws IOException {
        TypeSerializer<Tuple3<Timestamp, Long, String>> serializer =
                Shapes.serializer(Types.TUPLE(Types.SQL_TIMESTAMP, Types.LONG, Types.STRING));
        Tuple3<Timestamp, Long, String> tuple = Tuple3.of(null, 7L, "after");
        DataInputView in = new DataInputDeserializer(Wire.bytes(serializer, List.of(tuple, tuple)));

        assertThat(serializer.deserialize(in)).isEqualTo(tuple);
        assertThat(serializer.deserialize(serializer.createInstance(), in)).isEqualTo(tuple);
    }

    @Example
    void eitherChangesToASideThatHasNoPlaceholder() throws IOException {
        TypeSerializer<Either<Number, String>> serializer =
                Shapes.serializer(Types.EITHER(Types.GENERIC(Number.class), Types.STRING));
        Either<Number, String> left = Either.Left(1);
        DataInputView in = new DataInputDeserializer(Wire.bytes(serializer, List.of(left)));

        assertThat(serializer.deserialize(Either.Right("old"), in)).isEqualTo(left);
        assertThat(serializer.copy(left, Either.Right("old"))).isEqualTo(left);
    }

    private static List<Object> readAll(TypeInformation<?> type, List<?> values)
            throws IOException {
        TypeSerializer<Object> serializer = Shapes.serializer(type);
        DataInputDeserializer in = new DataInputDeserializer(Wire.bytes(serializer, values));
        ReusingReader<Object> reader = ReusingReader.of(serializer);
        List<Object> records = new ArrayList<>();
        while (in.available() > 0) {
            records.add(reader.read(in));
        }
        return records;
    }

    private static long bytesPerRead(TypeInformation<?> type, Object value) throws IOException {
        TypeSerializer<Object> serializer = Shapes.serializer(type);
        int count = 10 * ReusingReader.RECORDS_PER_TARGET;
        DataInputView in =
                new DataInputDeserializer(
                        Wire.bytes(serializer, Collections.nCopies(count, value)));
        ReusingReader<Object> reader = ReusingReader.of(serializer);
        // The first read generates code.
        reader.read(in);
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 1; i < count; i++) {
            reader.read(in);
        }
        return (threads.getCurrentThreadAllocatedBytes() - before) / count;
    }

    /** A POJO with a mutable field. */
    public static class Stop {
        public long id;
        public Date arrival;
    }

    /** A Value whose read is right only on a new instance. */
    public static class Appending implements Value {
        final List<Integer> numbers = new ArrayList<>();

        @Override
        public void write(DataOutputView out) throws IOException {
            out.writeInt(numbers.get(0));
        }

        @Override
        public void read(DataInputView in) throws IOException {
            numbers.add(in.readInt());
        }
    }

    /** A tuple with state that is not serialized. */
    public static class Edge extends Tuple2<Long, Long> {
        transient boolean visited;
    }
}
