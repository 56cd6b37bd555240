package org.apache.flink.reuse.pojo;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.api.java.typeutils.runtime.PojoCodec;
import org.apache.flink.api.java.typeutils.runtime.PojoSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.reuse.testing.StockFlink;
import org.apache.flink.util.InstantiationUtil;

import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

import java.io.IOException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

import static org.apache.flink.reuse.pojo.Values.describe;
import static org.apache.flink.reuse.pojo.Values.read;
import static org.apache.flink.reuse.pojo.Values.readInto;
import static org.apache.flink.reuse.pojo.Values.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;
import static org.assertj.core.api.Assertions.catchThrowable;

/** Compiled serializers against stock Flink's, over generated classes and values. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class PojoPropertiesTest {

    @Provide
    Arbitrary<Shape> shapes() {
        return Shape.arbitrary(
                Stream.concat(Shape.FIXED_WIDTH.stream(), Shape.VARIABLE_WIDTH.stream()).toList());
    }

    /** A corrupt length would have stock, too, allocate gigabytes. */
    @Provide
    Arbitrary<Shape> shapesWithoutLengths() {
        return Shape.arbitrary(Shape.FIXED_WIDTH);
    }

    // Compiling a shape is the expensive part, so one property makes several checks.
    @Property(seed = "21", tries = 40)
    void behavesLikeStock(@ForAll("shapes") Shape shape, @ForAll long seed) throws Exception {
        try (LoadedShape job = new LoadedShape(shape, new Random(seed))) {
            assertThat(job.stock.getClass()).isNotEqualTo(job.ours.getClass());
            assertCompiled(job.ours);
            List<Object> values = job.values(25);
            assertSameAsStock(job, job.ours, job.stock, values);
            assertThat(snapshot(job.ours)).isEqualTo(snapshot(job.stock));
            assertThat(
                            InstantiationUtil.serializeObject(
                                    InstantiationUtil.clone(job.ours, job.loader)))
                    .isEqualTo(InstantiationUtil.serializeObject(job.stock));
            assertReuseEqualsFresh(job, job.ours, values);
            assertTruncationFails(job.ours, values.get(0));
        }
    }

    @Property(seed = "22", tries = 12)
    void restoredSerializerBehavesLikeStock(@ForAll("shapes") Shape shape, @ForAll long seed)
            throws Exception {
        Random random = new Random(seed);
        List<byte[]> state = new ArrayList<>();
        byte[] snapshot;
        try (LoadedShape job = new LoadedShape(shape, random)) {
            for (Object value : job.values(25)) {
                state.add(write(job.stock, value));
            }
            snapshot = snapshot(job.stock);
        }
        try (LoadedShape job = new LoadedShape(shape.evolve(random), random)) {
            TypeSerializer<Object> ours = restore(snapshot, job.loader);
            TypeSerializer<Object> stock = restore(snapshot, StockFlink.loader().with(job.loader));
            assertCompiled(ours);
            List<Object> values = new ArrayList<>();
            for (byte[] bytes : state) {
                assertThat(job.observe(() -> read(ours, bytes)))
                        .isEqualTo(job.observe(() -> read(stock, bytes)));
                values.add(read(stock, bytes));
            }
            assertSameAsStock(job, ours, stock, values);
            assertReuseEqualsFresh(job, ours, values);
        }
    }

    @Property(seed = "23", tries = 12)
    void corruptInputFailsOrReadsAsInStock(
            @ForAll("shapesWithoutLengths") Shape shape, @ForAll long seed) throws Exception {
        Random random = new Random(seed);
        try (LoadedShape job = new LoadedShape(shape, random)) {
            for (Object value : job.values(50)) {
                byte[] bytes = write(job.ours, value);
                bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(8));
                assertThat(outcome(job.ours, bytes)).isEqualTo(outcome(job.stock, bytes));
                // The slack is for an exception's stack trace.
                assertThat(allocation(job.ours, bytes))
                        .isLessThan(allocation(job.stock, bytes) + 16_384);
            }
        }
    }

    private static void assertCompiled(TypeSerializer<?> serializer) {
        if (serializer instanceof PojoSerializer<?> pojo) {
            assertThat(PojoCodec.of(pojo).isCompiled()).isTrue();
            PojoLayout.of(pojo).slots().forEach(slot -> assertCompiled(slot.serializer()));
        }
    }

    private static void assertSameAsStock(
            LoadedShape job,
            TypeSerializer<Object> ours,
            TypeSerializer<Object> stock,
            List<Object> values)
            throws Exception {
        for (Object value : values) {
            byte[] bytes = write(ours, value);
            assertThat(bytes).isEqualTo(write(stock, value));
            assertThat(job.observe(() -> read(ours, bytes)))
                    .isEqualTo(job.observe(() -> read(stock, bytes)));
            assertThat(job.observe(() -> ours.copy(value)))
                    .isEqualTo(job.observe(() -> stock.copy(value)));
            assertSharesNothingMutable(value, ours.copy(value));
        }
        // A default Date is the present time.
        assertThat(job.observe(ours::createInstance).replaceAll("Date\\[\\d+]", ""))
                .isEqualTo(job.observe(stock::createInstance).replaceAll("Date\\[\\d+]", ""));
    }

    private static void assertReuseEqualsFresh(
            LoadedShape job, TypeSerializer<Object> ours, List<Object> values) throws Exception {
        Object read = ours.createInstance();
        Object copy = ours.createInstance();
        for (Object value : values) {
            byte[] bytes = write(ours, value);
            read = readInto(ours, read, bytes);
            copy = ours.copy(value, copy);
            assertThat(withoutSerials(read)).isEqualTo(withoutSerials(read(ours, bytes)));
            assertThat(withoutSerials(copy)).isEqualTo(withoutSerials(ours.copy(value)));
            assertSharesNothingMutable(value, copy);
            job.soil(read);
            job.soil(copy);
        }
    }

    private static void assertTruncationFails(TypeSerializer<Object> ours, Object value)
            throws IOException {
        byte[] bytes = write(ours, value);
        for (int length = 0; length < bytes.length; length += 1 + length / 40) {
            byte[] prefix = Arrays.copyOf(bytes, length);
            // A Kryo serializer keeps state from a failed read.
            assertThatException().isThrownBy(() -> read(ours.duplicate(), prefix));
            assertThatException()
                    .isThrownBy(() -> readInto(ours.duplicate(), ours.copy(value), prefix));
        }
    }

    private static void assertSharesNothingMutable(Object value, Object copy) throws Exception {
        if (value == null || copy == null || value instanceof Enum) {
            return;
        }
        boolean isUserClass = value.getClass().getClassLoader() != null;
        if (isUserClass
                || value.getClass().isArray()
                || value instanceof Date
                || value instanceof List) {
            assertThat(copy).isNotSameAs(value);
        }
        if (isUserClass) {
            for (Field field : Values.fieldsOf(value.getClass())) {
                assertSharesNothingMutable(field.get(value), field.get(copy));
            }
        }
    }

    /** No two instances have the same serial number. */
    private static String withoutSerials(Object value) throws IllegalAccessException {
        return describe(value).replaceAll("serial=Long\\[\\d{1,9}]", "");
    }

    private static String outcome(TypeSerializer<Object> serializer, byte[] bytes)
            throws IllegalAccessException {
        try {
            // A corrupt header can leave a default Date, which is the present time.
            return withoutSerials(read(serializer, bytes)).replaceAll("Date\\[1\\d{12}]", "");
        } catch (IOException | RuntimeException e) {
            return "exception";
        }
    }

    private static long allocation(TypeSerializer<Object> serializer, byte[] bytes) {
        // The least of several, since the JVM allocates when it links or specialises a call.
        long least = Long.MAX_VALUE;
        for (int i = 0; i < 4; i++) {
            long before = Values.bytesAllocatedByThisThread();
            catchThrowable(() -> read(serializer, bytes));
            least = Math.min(least, Values.bytesAllocatedByThisThread() - before);
        }
        return least;
    }

    private static byte[] snapshot(TypeSerializer<?> serializer) throws IOException {
        DataOutputSerializer out = new DataOutputSerializer(256);
        TypeSerializerSnapshot.writeVersionedSnapshot(out, serializer.snapshotConfiguration());
        return out.getCopyOfBuffer();
    }

    private static TypeSerializer<Object> restore(byte[] snapshot, ClassLoader loader)
            throws IOException {
        return TypeSerializerSnapshot.readVersionedSnapshot(
                        new DataInputDeserializer(snapshot), loader)
                .restoreSerializer();
    }
}
