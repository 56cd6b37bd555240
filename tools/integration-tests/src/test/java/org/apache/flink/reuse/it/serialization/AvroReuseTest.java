package org.apache.flink.reuse.it.serialization;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.formats.avro.typeutils.AvroSerializer;
import org.apache.flink.reuse.serialization.ReusingReader;
import org.apache.flink.util.ChildFirstClassLoader;
import org.apache.flink.util.InstantiationUtil;

import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.avro.Conversion;
import org.apache.avro.Conversions;
import org.apache.avro.Schema;
import org.apache.avro.data.TimeConversions;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificRecordBase;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.math.BigDecimal;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

class AvroReuseTest {

    private static final Schema TREE =
            parse(
                    """
                    {"type": "record", "name": "Tree", "fields": [
                      {"name": "id", "type": {"type": "long", "logicalType": "timestamp-millis"}},
                      {"name": "utf8", "type": "string"},
                      {"name": "string", "type": {"type": "string", "avro.java.string": "String"}},
                      {"name": "bytes", "type": "bytes"},
                      {"name": "hash", "type": {"type": "fixed", "name": "Hash", "size": 2}},
                      {"name": "suit", "type": {"type": "enum", "name": "Suit", "symbols": ["A", "B"]}},
                      {"name": "any", "type": ["null", "int", "float", "double", "boolean", "Tree"]},
                      {"name": "children", "type": {"type": "array", "items": "Tree"}},
                      {"name": "byName", "type": {"type": "map", "values": ["bytes", "Tree"]}}]}
                    """);
    private static final TypeSerializer<GenericRecord> TREES =
            new AvroSerializer<>(GenericRecord.class, TREE);

    @Property(tries = 100, seed = "1")
    void genericRecordsEqualFreshOnes(@ForAll Random random) throws IOException {
        List<GenericRecord> trees = Stream.generate(() -> tree(random, 2)).limit(6).toList();
        assertEqualsFreshReads(TREES, trees, record -> meddle(record, random));
    }

    @Property(tries = 50, seed = "2")
    void specificRecordsWithConversionsEqualFreshOnes(@ForAll Random random) throws IOException {
        List<Order> orders = Stream.generate(() -> order(random)).limit(6).toList();
        List<Instant> mine = new ArrayList<>(List.of(Instant.EPOCH));
        assertEqualsFreshReads(
                new AvroSerializer<>(Order.class),
                orders,
                order -> order.reminders = random.nextBoolean() ? mine : List.of());
        assertThat(mine).containsExactly(Instant.EPOCH);
    }

    @Example
    void reusesRecordsAndListsButNotStrings() throws IOException {
        Random random = new Random(1);
        GenericRecord next = tree(random, 0);
        next.put("utf8", "other");
        DataInputDeserializer in =
                new DataInputDeserializer(bytes(TREES, List.of(tree(random, 0), next)));
        ReusingReader<GenericRecord> reader = ReusingReader.of(TREES);
        GenericRecord first = reader.read(in);
        Object children = first.get("children");
        Object text = first.get("utf8");
        String textBefore = text.toString();

        assertThat(reader.read(in)).isSameAs(first);
        assertThat(first.get("children")).isSameAs(children);
        assertThat(text).hasToString(textBefore);
    }

    @Example
    void reflectRecordsAreReadFresh() {
        assertThat(ReusingReader.of(new AvroSerializer<>(Plain.class)).reuses()).isFalse();
    }

    @Example
    void linksToTheJobsOwnAvroAndLetsItGo() throws Exception {
        WeakReference<ClassLoader> loader = readWithOwnAvro();
        for (int i = 0; i < 20 && loader.get() != null; i++) {
            System.gc();
            Thread.sleep(20);
        }
        assertThat(loader.get()).isNull();
    }

    private static WeakReference<ClassLoader> readWithOwnAvro() throws Exception {
        URL[] jars = {jarOf(Schema.class), jarOf(AvroSerializer.class)};
        GenericRecord tree = tree(new Random(1), 2);
        byte[] bytes = bytes(TREES, List.of(tree, tree));
        try (var job =
                new ChildFirstClassLoader(
                        jars, AvroReuseTest.class.getClassLoader(), new String[0], e -> {})) {
            // In a thread that ends like a task's, as Avro leaves thread-local values behind.
            var task =
                    new FutureTask<Void>(
                            () -> {
                                ReusingReader<?> reader =
                                        ReusingReader.of(InstantiationUtil.clone(TREES, job));
                                DataInputDeserializer in = new DataInputDeserializer(bytes);
                                Object first = reader.read(in);
                                assertThat(first.getClass().getClassLoader()).isSameAs(job);
                                assertThat(reader.read(in))
                                        .isSameAs(first)
                                        .hasToString(
                                                TREES.deserialize(new DataInputDeserializer(bytes))
                                                        .toString());
                                return null;
                            });
            new Thread(task).start();
            task.get();
            return new WeakReference<>(job);
        }
    }

    private static URL jarOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation();
    }

    private static <T> void assertEqualsFreshReads(
            TypeSerializer<T> serializer, List<T> values, Consumer<T> meddler) throws IOException {
        byte[] bytes = bytes(serializer, values);
        DataInputDeserializer fresh = new DataInputDeserializer(bytes);
        DataInputDeserializer reusing = new DataInputDeserializer(bytes);
        ReusingReader<T> reader = ReusingReader.of(serializer);
        assertThat(reader.reuses()).isTrue();
        while (fresh.available() > 0) {
            T record = reader.read(reusing);
            assertThat(describe(record)).isEqualTo(describe(serializer.deserialize(fresh)));
            meddler.accept(record);
        }
    }

    private static String describe(Object value) {
        Object content = value;
        if (value instanceof IndexedRecord record) {
            content =
                    record.getSchema().getFields().stream()
                            .map(field -> describe(record.get(field.pos())))
                            .toList();
        } else if (value instanceof List<?> list) {
            content = list.stream().map(AvroReuseTest::describe).toList();
        } else if (value instanceof Map<?, ?> map) {
            content =
                    map.entrySet().stream()
                            .map(entry -> describe(entry.getKey()) + describe(entry.getValue()))
                            .toList();
        } else if (value instanceof ByteBuffer buffer) {
            content = buffer + " " + buffer.order() + Arrays.toString(buffer.array());
        }
        return value == null ? "null" : value.getClass().getName() + content;
    }

    private static void meddle(GenericRecord tree, Random random) {
        ByteBuffer bytes = (ByteBuffer) tree.get("bytes");
        bytes.order(ByteOrder.LITTLE_ENDIAN).position(bytes.limit());
        List<?> children = (List<?>) tree.get("children");
        children.forEach(child -> meddle((GenericRecord) child, random));
        if (random.nextBoolean()) {
            tree.put("any", children.isEmpty() ? tree : children.get(0));
            tree.put("children", List.copyOf(children));
            tree.put("byName", Map.of());
            tree.put("bytes", bytes.asReadOnlyBuffer());
        }
    }

    private static GenericRecord tree(Random random, int depth) {
        GenericRecord tree = new GenericData.Record(TREE);
        tree.put("id", random.nextLong());
        tree.put("utf8", "é" + random.nextInt());
        tree.put("string", "s".repeat(random.nextInt(3)));
        tree.put("bytes", buffer(random, random.nextInt(3)));
        tree.put(
                "hash",
                new GenericData.Fixed(TREE.getField("hash").schema(), buffer(random, 2).array()));
        tree.put(
                "suit",
                new GenericData.EnumSymbol(
                        TREE.getField("suit").schema(), random.nextBoolean() ? "A" : "B"));
        Object[] choices = {null, 1, 2f, 3d, true, depth == 0 ? null : tree(random, depth - 1)};
        tree.put("any", choices[random.nextInt(choices.length)]);
        tree.put(
                "children",
                Stream.generate(() -> tree(random, depth - 1))
                        .limit(random.nextInt(depth + 1))
                        .toList());
        Map<String, Object> byName = new HashMap<>();
        for (int i = random.nextInt(3 * depth + 1); i > 0; i--) {
            byName.put(
                    "k" + random.nextInt(50),
                    random.nextBoolean() ? buffer(random, 1) : tree(random, 0));
        }
        tree.put("byName", byName);
        return tree;
    }

    private static ByteBuffer buffer(Random random, int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return ByteBuffer.wrap(bytes);
    }

    private static Order order(Random random) {
        Order order = new Order();
        order.price = BigDecimal.valueOf(random.nextInt(100_000), 2);
        order.paid = random.nextBoolean() ? null : Instant.ofEpochMilli(random.nextInt());
        order.reminders = random.ints(random.nextInt(3)).mapToObj(Instant::ofEpochMilli).toList();
        order.raw = random.nextLong();
        return order;
    }

    private static <T> byte[] bytes(TypeSerializer<T> serializer, List<T> values)
            throws IOException {
        DataOutputSerializer out = new DataOutputSerializer(64);
        for (T value : values) {
            serializer.serialize(value, out);
        }
        return out.getCopyOfBuffer();
    }

    private static Schema parse(String json) {
        return new Schema.Parser().parse(json);
    }

    /** Avro serializes this by reflection. */
    public static class Plain {
        long id;
    }

    /** Has what Avro's compiler would generate. The field "raw" opts out of its conversion. */
    public static class Order extends SpecificRecordBase {
        private static final Schema SCHEMA =
                parse(
                        """
                        {"type": "record", "name": "Order", "namespace": "%s", "fields": [
                          {"name": "price", "type":
                            {"type": "bytes", "logicalType": "decimal", "precision": 9, "scale": 2}},
                          {"name": "paid", "type": ["null", %2$s]},
                          {"name": "reminders", "type": {"type": "array", "items": %2$s}},
                          {"name": "raw", "type": %2$s}]}
                        """
                                .formatted(
                                        AvroReuseTest.class.getName(),
                                        "{\"type\": \"long\", \"logicalType\": \"timestamp-millis\"}"));

        @SuppressWarnings("checkstyle:ConstantName") // Flink looks it up by this name.
        private static final SpecificData MODEL$ = new SpecificData();

        static {
            MODEL$.addLogicalTypeConversion(new TimeConversions.TimestampMillisConversion());
        }

        BigDecimal price;
        Instant paid;
        List<Instant> reminders;
        long raw;

        @Override
        public Schema getSchema() {
            return SCHEMA;
        }

        @Override
        public Conversion<?> getConversion(int field) {
            return field == 0 ? new Conversions.DecimalConversion() : null;
        }

        @Override
        public Object get(int field) {
            return Arrays.asList(price, paid, reminders, raw).get(field);
        }

        @Override
        @SuppressWarnings("unchecked")
        public void put(int field, Object value) {
            switch (field) {
                case 0 -> price = (BigDecimal) value;
                case 1 -> paid = (Instant) value;
                case 2 -> reminders = (List<Instant>) value;
                default -> raw = (Long) value;
            }
        }
    }
}
