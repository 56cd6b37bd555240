package org.apache.flink.reuse.pojo;

import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.IntSerializer;
import org.apache.flink.api.java.typeutils.TypeExtractor;
import org.apache.flink.api.java.typeutils.runtime.PojoCodec;
import org.apache.flink.api.java.typeutils.runtime.PojoSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.reuse.testing.StockFlink;
import org.apache.flink.testutils.logging.LoggerAuditingExtension;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.slf4j.event.Level;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.sql.Timestamp;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;

import static org.apache.flink.reuse.pojo.Values.describe;
import static org.apache.flink.reuse.pojo.Values.read;
import static org.apache.flink.reuse.pojo.Values.readInto;
import static org.apache.flink.reuse.pojo.Values.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

/** The cases that generated shapes do not reach. */
public class PojoCodecTest {

    @RegisterExtension
    final LoggerAuditingExtension log =
            new LoggerAuditingExtension(CompiledCodecs.class, Level.INFO);

    public static class Point {
        public double x;
        public float y;
    }

    public static class Trip {
        public long id;
        public Point from = new Point();
        public TimeUnit unit = TimeUnit.DAYS;
        public Date start = new Date(0);
    }

    /** Not a POJO, for want of a getter, so Kryo serializes it. */
    public static class OpaquePoint extends Point {
        private int secret = 1;
    }

    public static class SelfAware {
        public int value;
        public transient IntSupplier view = () -> value;
    }

    public static class Countdown extends AbstractList<Integer> {
        public int from;

        @Override
        public Integer get(int index) {
            return from - index;
        }

        @Override
        public int size() {
            return from;
        }
    }

    public static class Widened {
        public long count;
        public transient int stale;
    }

    public static class Broken {
        public int value;

        public Broken() throws IOException {
            throw new IOException("no");
        }

        Broken(int value) {
            this.value = value;
        }
    }

    public record Positive(int value) {
        public Positive {
            if (value < 0) {
                throw new IllegalArgumentException("negative");
            }
        }
    }

    public record Located(Point point) {
        static final Point NOWHERE = new Point();

        public Located {
            point = point == null ? NOWHERE : point;
        }
    }

    public record Pair(int first, int last) {}

    @Test
    void reusingReadFillsTheSameObjectsAndAllocatesNothing() throws Exception {
        TypeSerializer<Trip> serializer = serializerOf(Trip.class);
        byte[] bytes = write(serializer, trip(7));
        DataInputDeserializer in = new DataInputDeserializer();
        Trip reuse = readInto(serializer, new Trip(), bytes);
        int records = 200_000;

        long before = Values.bytesAllocatedByThisThread();
        Trip last = reuse;
        for (int i = 0; i < records; i++) {
            in.setBuffer(bytes);
            last = serializer.deserialize(last, in);
        }

        assertThat(Values.bytesAllocatedByThisThread() - before).isLessThan(records);
        assertThat(last).isSameAs(reuse);
        assertThat(describe(last)).isEqualTo(describe(trip(7)));
    }

    @Test
    void reusingReadHandlesARegisteredSubclassThatIsNoPojo() throws Exception {
        TypeSerializer<Point> serializer = serializerOf(Point.class, OpaquePoint.class);
        OpaquePoint opaque = new OpaquePoint();
        opaque.secret = 9;
        Point reuse = new Point();
        for (Point value : List.of(opaque, opaque, new Point(), opaque)) {
            reuse = readInto(serializer, reuse, write(serializer, value));
            assertThat(describe(reuse)).isEqualTo(describe(value));
        }
    }

    @Test
    void reuseDropsAnAttachedSubclassOfAFieldsType() throws Exception {
        TypeSerializer<Trip> serializer = serializerOf(Trip.class);
        Trip reuse = new Trip();
        reuse.start = new Timestamp(5);
        assertThat(readInto(serializer, reuse, write(serializer, trip(1))).start)
                .isExactlyInstanceOf(Date.class);
        reuse.start = new Timestamp(5);
        assertThat(serializer.copy(trip(1), reuse).start).isExactlyInstanceOf(Date.class);
    }

    @Test
    void aTransientThatRefersToItsOwnerStillDoesAfterAReusingRead() throws Exception {
        TypeSerializer<SelfAware> serializer = serializerOf(SelfAware.class);
        SelfAware value = new SelfAware();
        value.value = 4;
        SelfAware read = readInto(serializer, new SelfAware(), write(serializer, value));
        assertThat(read.view.getAsInt()).isEqualTo(4);
    }

    @Test
    void reuseLeavesAConstantInARecordAlone() throws Exception {
        TypeSerializer<Located> serializer = serializerOf(Located.class);
        Located value = new Located(trip(3).from);
        assertThat(readInto(serializer, new Located(null), write(serializer, value)).point().x)
                .isEqualTo(3);
        assertThat(serializer.copy(value, new Located(null)).point().x).isEqualTo(3);
        assertThat(Located.NOWHERE.x).isZero();
    }

    @Test
    void aJdkSuperclassWithTransientFieldsIsCompiled() throws Exception {
        TypeSerializer<Countdown> serializer = serializerOf(Countdown.class);
        Countdown value = new Countdown();
        value.from = 2;
        assertThat(isCompiled(serializer)).isTrue();
        assertThat(readInto(serializer, new Countdown(), write(serializer, value)))
                .containsExactly(2, 1);
    }

    @Test
    void aRecordThatLostAMiddleComponentIsRestored() throws Exception {
        TypeSerializer<?>[] ints = new TypeSerializer<?>[3];
        Arrays.fill(ints, IntSerializer.INSTANCE);
        Field first = Pair.class.getDeclaredField("first");
        Field[] fields = {first, first, Pair.class.getDeclaredField("last")};
        TypeSerializer<Pair> restored =
                new PojoSerializer<>(Pair.class, ints, fields, new SerializerConfigImpl());
        // Only a snapshot can give the constructor a removed field.
        fields[1] = null;
        byte[] state = {2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 3};
        assertThat(read(restored, state)).isEqualTo(new Pair(1, 3));
    }

    @Test
    void theViewDecidesHowAnUnusualNaNIsWritten() throws Exception {
        TypeSerializer<Point> ours = serializerOf(Point.class);
        TypeSerializer<Point> stock = StockFlink.loader().twin(ours);
        Point value = new Point();
        value.x = Double.longBitsToDouble(-1L);
        assertThat(writeRaw(ours, value))
                .isEqualTo(writeRaw(stock, value))
                .isNotEqualTo(write(stock, value));
        assertThat(write(ours, value)).isEqualTo(write(stock, value));
    }

    @Test
    void failingConstructorsGiveStocksExceptions() throws Exception {
        TypeSerializer<Broken> ours = serializerOf(Broken.class);
        TypeSerializer<Broken> stock = StockFlink.loader().twin(ours);
        byte[] bytes = write(ours, new Broken(1));
        assertSameFailure(
                catchThrowable(() -> ours.copy(new Broken(1))),
                catchThrowable(() -> stock.copy(new Broken(1))));
        assertSameFailure(
                catchThrowable(() -> read(ours, bytes)), catchThrowable(() -> read(stock, bytes)));

        TypeSerializer<Positive> records = serializerOf(Positive.class);
        byte[] negative = {2, 0, -1, -1, -1, -1};
        assertSameFailure(
                catchThrowable(() -> read(records, negative)),
                catchThrowable(() -> read(StockFlink.loader().twin(records), negative)));
    }

    @Test
    void aTypeThatCannotBeCompiledUsesReflectionAndLogsOnce() throws Exception {
        TypeSerializer<Widened> serializer =
                new PojoSerializer<>(
                        Widened.class,
                        new TypeSerializer<?>[] {IntSerializer.INSTANCE},
                        new Field[] {Widened.class.getField("count")},
                        new SerializerConfigImpl());
        byte[] bytes = {2, 0, 0, 0, 0, 5};
        Widened used = new Widened();
        used.stale = 1;

        Widened read = readInto(serializer.duplicate(), used, bytes);

        assertThat(read.count).isEqualTo(5);
        assertThat(read.stale).isZero();
        assertThat(isCompiled(serializer)).isFalse();
        assertThat(log.getMessages())
                .singleElement()
                .asString()
                .contains("Widened", "count", "IntSerializer");
    }

    @Test
    void duplicatesShareTheClassButNotTheCodec() {
        PojoSerializer<Trip> first = (PojoSerializer<Trip>) serializerOf(Trip.class);
        assertThat(PojoCodec.of(first.duplicate()))
                .hasSameClassAs(PojoCodec.of(first))
                .isNotSameAs(PojoCodec.of(first));
    }

    @Test
    void threadsCanShareAStatelessSerializer() {
        TypeSerializer<Trip> shared = serializerOf(Trip.class);
        assertThat(IntStream.range(0, 100_000).parallel().filter(id -> !survives(shared, id)))
                .isEmpty();
    }

    private static boolean survives(TypeSerializer<Trip> serializer, int id) {
        try {
            Trip read = read(serializer, write(serializer, serializer.copy(trip(id))));
            return read.id == id && read.from.x == id;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void assertSameFailure(Throwable ours, Throwable stock) {
        assertThat(stock).isNotNull();
        assertThat(ours).hasToString(stock.toString());
        if (stock.getCause() != null) {
            assertSameFailure(ours.getCause(), stock.getCause());
        }
    }

    /** Keeps a NaN's bits, as Flink's paged views do. */
    private static byte[] writeRaw(TypeSerializer<Point> serializer, Point value)
            throws IOException {
        DataOutputSerializer out =
                new DataOutputSerializer(16) {
                    @Override
                    public void writeDouble(double v) throws IOException {
                        writeLong(Double.doubleToRawLongBits(v));
                    }
                };
        serializer.serialize(value, out);
        return out.getCopyOfBuffer();
    }

    private static Trip trip(int id) {
        Trip trip = new Trip();
        trip.id = id;
        trip.from.x = id;
        return trip;
    }

    private static boolean isCompiled(TypeSerializer<?> serializer) {
        return PojoCodec.of((PojoSerializer<?>) serializer).isCompiled();
    }

    private static <T> TypeSerializer<T> serializerOf(Class<T> type, Class<?>... registered) {
        SerializerConfigImpl config = new SerializerConfigImpl();
        Arrays.stream(registered).forEach(config::registerPojoType);
        return TypeExtractor.createTypeInfo(type).createSerializer(config);
    }
}
