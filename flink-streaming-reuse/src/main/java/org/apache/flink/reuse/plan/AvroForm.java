package org.apache.flink.reuse.plan;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.reuse.analysis.Constructors;
import org.apache.flink.reuse.analysis.GeneratedCode;
import org.apache.flink.reuse.analysis.Shape;
import org.apache.flink.reuse.analysis.Slot;
import org.apache.flink.reuse.serialization.RawMemory;

import org.apache.commons.lang3.reflect.FieldUtils;

import javax.annotation.Nullable;

import java.lang.reflect.Field;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The form that Avro's {@code deepCopy} gives generic and specific records. */
final class AvroForm {
    static final String SERIALIZER = "org.apache.flink.formats.avro.typeutils.AvroSerializer";

    private static final int MAX_RECORDS = 200;

    private final RecordForm form;
    private final Class<?> top;

    /** The SpecificData of a generated class; null for generic records. */
    @Nullable private final Object model;

    private final Set<String> openRecords = new HashSet<>();
    private int records;

    private AvroForm(RecordForm form, Class<?> top, @Nullable Object model) {
        this.form = form;
        this.top = top;
        this.model = model;
    }

    static Slot slotOf(TypeSerializer<?> serializer, RecordForm form)
            throws ReflectiveOperationException {
        Class<?> type = (Class<?>) RecordForm.read(serializer, "type");
        AvroSchema schema;
        AvroForm avro;
        if (isGenerated(type)) {
            schema = new AvroSchema(FieldUtils.readDeclaredStaticField(type, "SCHEMA$", true));
            avro =
                    new AvroForm(
                            form, type, FieldUtils.readDeclaredStaticField(type, "MODEL$", true));
        } else if (type.getName().startsWith("org.apache.avro.generic.")) {
            schema = AvroSchema.heldBy(RecordForm.read(serializer, "schema"));
            avro = new AvroForm(form, type, null);
        } else {
            throw new UnknownForm("Avro did not generate " + type.getName());
        }
        if (!new Shape(avro.load("util.Utf8"), null).isDescribed()) {
            throw new UnknownForm("this version of Avro is not known");
        }
        return Slot.of(type, avro.record(schema));
    }

    private static boolean isGenerated(Class<?> type) {
        return type.getSuperclass() != null
                && type.getSuperclass()
                        .getName()
                        .equals("org.apache.avro.specific.SpecificRecordBase")
                && FieldUtils.getDeclaredField(type, "SCHEMA$", true) != null
                && FieldUtils.getDeclaredField(type, "MODEL$", true) != null;
    }

    private Class<?> load(String inAvro) throws ReflectiveOperationException {
        return Class.forName("org.apache.avro." + inAvro, false, top.getClassLoader());
    }

    private Class<?> classOf(AvroSchema named) throws ReflectiveOperationException {
        return Class.forName(named.fullName(), false, top.getClassLoader());
    }

    /** The fields of a generic record share {@code text}, since they share one slot too. */
    private Slot slot(AvroSchema schema, Shape text) throws ReflectiveOperationException {
        Slot slot = Slot.of(Object.class);
        Set<Class<?>> classes = new HashSet<>();
        for (AvroSchema branch : schema.branches()) {
            for (Shape shape : shapes(branch, text)) {
                if (!classes.add(shape.type())) {
                    throw new UnknownForm("a union has two branches of " + shape.type().getName());
                }
                slot.shapes().add(shape);
            }
        }
        return slot;
    }

    private List<Shape> shapes(AvroSchema schema, Shape text) throws ReflectiveOperationException {
        if (schema.namesJavaClass()) {
            throw new UnknownForm("Avro makes objects of the class that " + schema + " names");
        }
        Shape converted = model == null ? null : AvroLogicalTypes.shapeOf(schema, model, form);
        if (converted != null) {
            return Collections.singletonList(converted);
        }
        switch (schema.type()) {
            case "NULL":
                return Collections.emptyList();
            case "STRING":
                return Arrays.asList(new Shape(String.class, null), text);
            case "ARRAY":
                return lists(schema);
            default:
                return Collections.singletonList(shape(schema));
        }
    }

    private Shape shape(AvroSchema schema) throws ReflectiveOperationException {
        switch (schema.type()) {
            case "BOOLEAN":
                return new Shape(Boolean.class, null);
            case "INT":
                return new Shape(Integer.class, null);
            case "LONG":
                return new Shape(Long.class, null);
            case "FLOAT":
                return new Shape(Float.class, null);
            case "DOUBLE":
                return new Shape(Double.class, null);
            case "BYTES":
                return bytes();
            case "ENUM":
                return model == null ? symbol(schema) : new Shape(classOf(schema), null);
            case "MAP":
                return map(schema);
            case "RECORD":
                return record(schema);
            default:
                throw new UnknownForm("how Avro copies " + schema.fullName() + " is not known");
        }
    }

    /** The copy trims the array, which {@code getBytes} shows. */
    private Shape text() throws ReflectiveOperationException {
        Shape shape = guarded(load("util.Utf8"), "trimmed");
        form.internalsOf(shape)
                .require(
                        field(shape, "bytes"),
                        field(shape, "length"),
                        (bytes, length) -> ((byte[]) bytes).length == (Integer) length);
        return shape;
    }

    private Shape bytes() throws NoSuchFieldException {
        Shape shape = guarded(ByteBuffer.allocate(0).getClass(), "trimmed");
        form.internalsOf(shape).require(buffer -> spansItsArray((ByteBuffer) buffer));
        // The copy has no mark. A buffer's own methods show that only by throwing.
        long mark = RawMemory.offsetOf(Buffer.class.getDeclaredField("mark"));
        form.internalsOf(shape).require(buffer -> RawMemory.getIntField(buffer, mark) < 0);
        return shape;
    }

    @SuppressWarnings("ByteBufferBackingArray") // The array is just what this is about.
    private static boolean spansItsArray(ByteBuffer buffer) {
        return buffer.remaining() == buffer.array().length
                && buffer.order() == ByteOrder.BIG_ENDIAN;
    }

    private Shape symbol(AvroSchema schema) throws ReflectiveOperationException {
        Shape shape = new Shape(load("generic.GenericData$EnumSymbol"), null);
        shape.requireSetting(schema.toString());
        form.internalsOf(shape).require(field(shape, "schema"), sameSchema(schema));
        form.recreated.add(shape.type());
        return shape;
    }

    /** An ArrayList may stay one, as long as no code can tell it from a GenericData.Array. */
    private List<Shape> lists(AvroSchema schema) throws ReflectiveOperationException {
        Slot items = slot(schema.items(), text());
        Shape array = new Shape(load("generic.GenericData$Array"), null);
        array.requireSetting(schema.toString());
        form.internalsOf(array).require(field(array, "schema"), sameSchema(schema));
        Shape list = new Shape(ArrayList.class, null);
        list.standFor(array.type());
        form.normalized.add(list);
        if (schema.items().type().matches("BOOLEAN|INT|LONG|FLOAT|DOUBLE")) {
            // Avro 1.12 reads these into lists of other classes.
            form.noteStrangers();
        }
        array.slots().put(Shape.ITEMS, items);
        list.slots().put(Shape.ITEMS, items);
        return Arrays.asList(array, list);
    }

    private Shape map(AvroSchema schema) throws ReflectiveOperationException {
        Shape shape = new Shape(HashMap.class, null);
        shape.slots().put(Shape.ITEMS, slot(schema.values(), text()));
        shape.slots().put(Shape.KEYS, Slot.of(Object.class, new Shape(String.class, null), text()));
        form.normalized.add(shape);
        form.internalsOf(shape).require(map -> findsItsKeys((Map<?, ?>) map));
        return shape;
    }

    /** A Utf8 may have been changed since it became a key, and the copy hashes it anew. */
    private boolean findsItsKeys(Map<?, ?> map) {
        for (Object key : map.keySet()) {
            if (key != null
                    && key.getClass().getName().equals("org.apache.avro.util.Utf8")
                    && !(map instanceof HashMap && map.containsKey(key))) {
                return false;
            }
        }
        return true;
    }

    private Shape record(AvroSchema schema) throws ReflectiveOperationException {
        if (!openRecords.add(schema.fullName())) {
            throw new UnknownForm("the Avro record " + schema.fullName() + " is recursive");
        } else if (++records > MAX_RECORDS) {
            throw new UnknownForm("its schema nests more than " + MAX_RECORDS + " records");
        }
        Shape shape = model == null ? generic(schema) : specific(schema);
        openRecords.remove(schema.fullName());
        return shape;
    }

    private Shape generic(AvroSchema schema) throws ReflectiveOperationException {
        Shape shape = guarded(load("generic.GenericData$Record"), schema.toString());
        Shape text = text();
        List<Slot> indexes = new ArrayList<>();
        Slot anyField = Slot.of(Object.class);
        for (AvroSchema field : schema.fields()) {
            Slot slot = slot(field, text);
            indexes.add(slot);
            slot.shapes().stream()
                    .filter(each -> !anyField.shapes().contains(each))
                    .forEach(anyField.shapes()::add);
        }
        shape.slots().put(Shape.ITEMS, anyField);
        Internals internals = form.internalsOf(shape);
        internals.identifyBy(field(shape, "schema"), sameSchema(schema));
        internals.content = field(shape, "values");
        internals.indexes = indexes;
        return shape;
    }

    /** The copy runs the class's constructor, and its get and put for each index. */
    private Shape specific(AvroSchema schema) throws ReflectiveOperationException {
        Class<?> type = classOf(schema);
        List<AvroSchema> schemas = schema.fields();
        Map<String, Field> fields = RecordForm.instanceFields(type);
        List<String> names = GeneratedCode.fieldsByIndex(type, "get", "(I)Ljava/lang/Object;");
        if (!isGenerated(type)
                || fields == null
                || names == null
                || names.size() != schemas.size()
                || names.size() != fields.size()
                || !names.containsAll(fields.keySet())
                || !names.equals(
                        GeneratedCode.fieldsByIndex(type, "put", "(ILjava/lang/Object;)V"))) {
            throw new UnknownForm(type.getName() + " is not as Avro generates it");
        }
        form.noteEffect(Constructors.effectOfDefault(type, Collections.emptySet()));
        Shape shape = new Shape(type, null);
        for (int i = 0; i < names.size(); i++) {
            Class<?> declared = fields.get(names.get(i)).getType();
            Slot slot = slot(schemas.get(i), text());
            slot.shapes().removeIf(each -> !declared.isAssignableFrom(each.type()));
            if (!declared.isPrimitive()) {
                shape.slots().put(names.get(i), slot);
            }
        }
        return shape;
    }

    /** A shape that only a record from the input is known to have, and only if left alone. */
    private static Shape guarded(Class<?> type, String setting) {
        Shape shape = new Shape(type, null);
        shape.requireSetting(setting);
        shape.checkedFields().add(Shape.ITEMS);
        return shape;
    }

    /** The copy refers to the serializer's own instance of the schema. */
    private Predicate<Object> sameSchema(AvroSchema schema) throws ReflectiveOperationException {
        form.recreated.add(load("Schema"));
        form.recreated.add(load("Schema$Field"));
        return schema.matcher();
    }

    private static Field field(Shape shape, String name) throws NoSuchFieldException {
        Field field = FieldUtils.getField(shape.type(), name, true);
        if (field == null) {
            throw new NoSuchFieldException(shape.type().getName() + "." + name);
        }
        return field;
    }
}
