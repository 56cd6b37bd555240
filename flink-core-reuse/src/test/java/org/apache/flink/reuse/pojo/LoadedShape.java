package org.apache.flink.reuse.pojo;

import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.typeutils.TypeExtractor;
import org.apache.flink.reuse.testing.Sources;
import org.apache.flink.reuse.testing.StockFlink;
import org.apache.flink.util.FileUtils;
import org.apache.flink.util.TemporaryClassLoaderContext;
import org.apache.flink.util.function.SupplierWithException;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Random;

import static org.apache.flink.reuse.pojo.Shape.pick;

/** A compiled shape in the thread's context class loader, with serializers and random values. */
final class LoadedShape implements AutoCloseable {

    final URLClassLoader loader;
    final TypeSerializer<Object> ours;
    final TypeSerializer<Object> stock;

    private final Path folder = Files.createTempDirectory("shape");
    private final TemporaryClassLoaderContext context;
    private final List<Class<?>> classes = new ArrayList<>();
    private final Random random;

    @SuppressWarnings("unchecked")
    LoadedShape(Shape shape, Random random) throws Exception {
        this.random = random;
        Sources.compile("Job", shape.source(), folder);
        loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
        context = TemporaryClassLoaderContext.of(loader);
        SerializerConfigImpl config = new SerializerConfigImpl();
        for (Shape.Type type : shape.types()) {
            classes.add(loader.loadClass("Job$" + type.name()));
            if (type.form() == Shape.Form.REGISTERED_SUBCLASS) {
                config.registerPojoType(root());
            }
        }
        ours = TypeExtractor.createTypeInfo((Class<Object>) root()).createSerializer(config);
        stock = StockFlink.loader().twin(ours);
    }

    /** Values of the root type and null, with junk in their transient fields. */
    List<Object> values(int count) throws Exception {
        List<Object> values = new ArrayList<>();
        while (values.size() < count) {
            values.add(value(root()));
        }
        return values;
    }

    /** The action's result, and how many of the constructors that count themselves it ran. */
    String observe(SupplierWithException<Object, Exception> action) throws Exception {
        Field constructed = loader.loadClass("Job").getField("constructed");
        constructed.setLong(null, 0);
        return Values.describe(action.get()) + " after " + constructed.getLong(null);
    }

    /** Does to a record's transient fields what a function might. */
    void soil(Object value) throws Exception {
        if (value == null || !classes.contains(value.getClass())) {
            return;
        }
        for (Field field : Values.fieldsOf(value.getClass())) {
            if (Modifier.isTransient(field.getModifiers())) {
                field.set(value, value(field.getType()));
            } else {
                soil(field.get(value));
            }
        }
    }

    private Class<?> root() {
        return classes.get(classes.size() - 1);
    }

    private Object value(Class<?> type) throws Exception {
        if (!type.isPrimitive() && random.nextInt(6) == 0) {
            return null;
        } else if (type.isEnum()) {
            return pick(random, List.of(type.getEnumConstants()));
        } else if (type.isRecord()) {
            Class<?>[] types =
                    Arrays.stream(type.getRecordComponents())
                            .map(RecordComponent::getType)
                            .toArray(Class<?>[]::new);
            List<Object> arguments = new ArrayList<>();
            for (Class<?> component : types) {
                arguments.add(value(component));
            }
            return type.getConstructor(types).newInstance(arguments.toArray());
        } else if (classes.contains(type)) {
            List<Class<?>> concrete =
                    classes.stream()
                            .filter(type::isAssignableFrom)
                            .filter(c -> !Modifier.isAbstract(c.getModifiers()))
                            .toList();
            Object pojo = pick(random, concrete).getConstructor().newInstance();
            for (Field field : Values.fieldsOf(pojo.getClass())) {
                field.set(pojo, value(field.getType()));
            }
            return pojo;
        }
        return leaf(type.getSimpleName());
    }

    private Object leaf(String type) {
        long bits =
                random.nextBoolean()
                        ? random.nextLong()
                        : pick(random, List.of(0L, 1L, -1L, Long.MAX_VALUE, Long.MIN_VALUE, 128L));
        String text = pick(random, List.of("", "a", "stra\u00dfe", "\u6771", "x".repeat(200)));
        return switch (type) {
            case "boolean", "Boolean" -> random.nextBoolean();
            case "byte", "Byte" -> (byte) bits;
            case "char", "Character" -> (char) bits;
            case "short", "Short" -> (short) bits;
            case "int", "Integer" -> (int) bits;
            case "float", "Float" -> Float.intBitsToFloat((int) bits);
            case "long", "Long" -> bits;
            case "double", "Double" -> Double.longBitsToDouble(bits);
            case "Date" -> new Date(bits >> 8);
            case "String" -> text;
            case "BigDecimal" -> BigDecimal.valueOf(bits, 3);
            case "Instant" -> Instant.ofEpochMilli(bits);
            case "LocalDate" -> LocalDate.ofEpochDay((short) bits);
            case "int[]" -> random.ints(random.nextInt(3)).toArray();
            case "byte[]" -> new byte[] {(byte) bits, 2};
            case "String[]" -> new String[] {text, null};
            case "Object" -> random.nextBoolean() ? text : bits;
            case "List" -> new ArrayList<>(List.of(text));
            case "Tuple2" -> Tuple2.of(text, bits);
            default -> throw new IllegalArgumentException(type);
        };
    }

    @Override
    public void close() throws Exception {
        context.close();
        loader.close();
        FileUtils.deleteDirectory(folder.toFile());
    }
}
