package org.apache.flink.reuse.plan;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.EnumSerializer;
import org.apache.flink.api.common.typeutils.base.GenericArraySerializer;
import org.apache.flink.api.common.typeutils.base.ListSerializer;
import org.apache.flink.api.common.typeutils.base.MapSerializer;
import org.apache.flink.api.common.typeutils.base.array.StringArraySerializer;
import org.apache.flink.api.java.tuple.Tuple;
import org.apache.flink.api.java.typeutils.runtime.PojoSerializer;
import org.apache.flink.api.java.typeutils.runtime.RowSerializer;
import org.apache.flink.api.java.typeutils.runtime.TupleSerializer;
import org.apache.flink.api.java.typeutils.runtime.kryo.KryoSerializer;
import org.apache.flink.reuse.analysis.Constructors;
import org.apache.flink.reuse.analysis.Shape;
import org.apache.flink.reuse.analysis.Slot;
import org.apache.flink.reuse.catalogue.RecordTypes;
import org.apache.flink.reuse.pojo.PojoLayout;
import org.apache.flink.reuse.pojo.PojoSlot;
import org.apache.flink.streaming.api.datastream.CoGroupedStreams;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.function.SupplierWithException;

import org.apache.commons.lang3.reflect.FieldUtils;

import javax.annotation.Nullable;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The form that a serializer's copy gives every record, and whether a record that has this form
 * already can be told from its copy. It matches exact serializer classes.
 */
final class RecordForm {
    /** What a Row has beyond its shape: a form per index, and the names of the fields. */
    static final class RowFields {
        final List<Slot> slots = new ArrayList<>();
        @Nullable Map<?, ?> names;
    }

    private static final String BASIC = "org.apache.flink.api.common.typeutils.base.";

    /** Serializers of a mutable class that has no parts, by simple name. */
    private static final Pattern FLAT =
            Pattern.compile(
                    Pattern.quote(BASIC)
                            + "(array\\.\\w+PrimitiveArray|Date|SqlDate|SqlTime|SqlTimestamp)Serializer");

    final Slot root;
    final Map<Shape, RowFields> rows = new HashMap<>();

    /** The lists and maps that a copy makes of a container of any class. */
    final Set<Shape> normalized = new HashSet<>();

    /** Immutable classes of which the copy makes new instances. */
    final Set<Class<?>> recreated = new LinkedHashSet<>();

    final Map<Shape, Internals> internals = new HashMap<>();

    @Nullable private String visibleEffect;
    private boolean readsStrangers;

    RecordForm(TypeSerializer<?> serializer) {
        this.root = slotOf(serializer);
        for (Shape position : root.positions()) {
            if (Date.class.isAssignableFrom(position.type())) {
                internalsOf(position).require(RecordForm::settle);
            }
        }
    }

    /** The copy reads a date's time, which turns a 31 February in the original into 3 March. */
    @SuppressWarnings({"JavaUtilDate", "ReturnValueIgnored"})
    private static boolean settle(Object date) {
        ((Date) date).getTime();
        return true;
    }

    /** How the copy may be noticed even on a record that has the form; null if it cannot. */
    @Nullable
    String visibleEffect() {
        return visibleEffect;
    }

    boolean isImmutable() {
        return !root.isChecked();
    }

    /** Whether deserializing may give an object of a class that is not in the form. */
    boolean readsStrangers() {
        return readsStrangers;
    }

    void noteStrangers() {
        readsStrangers = true;
    }

    Internals internalsOf(Shape shape) {
        return internals.computeIfAbsent(shape, key -> new Internals());
    }

    void noteEffect(@Nullable Object effect) {
        if (visibleEffect == null && effect != null) {
            visibleEffect = effect.toString();
        }
    }

    private Slot slotOf(TypeSerializer<?> serializer) {
        Class<?> kind = serializer.getClass();
        if (RecordTypes.isImmutable(serializer)) {
            Object sample = kind == EnumSerializer.class ? null : serializer.createInstance();
            return Slot.ofValue(
                    kind == EnumSerializer.class
                            ? (Class<?>) read(serializer, "enumClass")
                            : sample == null ? Void.class : sample.getClass());
        } else if (FLAT.matcher(kind.getName()).matches()) {
            return exactly(new Shape(serializer.createInstance().getClass(), null));
        } else if (kind == PojoSerializer.class) {
            return pojo(PojoLayout.of((PojoSerializer<?>) serializer));
        } else if (kind == TupleSerializer.class) {
            return tuple((TupleSerializer<?>) serializer);
        } else if (kind == RowSerializer.class) {
            return row(serializer);
        } else if (kind == StringArraySerializer.class) {
            return exactly(container(String[].class, Slot.ofValue(String.class)));
        } else if (kind == GenericArraySerializer.class) {
            GenericArraySerializer<?> array = (GenericArraySerializer<?>) serializer;
            Class<?> type = Array.newInstance(array.getComponentClass(), 0).getClass();
            return exactly(container(type, slotOf(array.getComponentSerializer())));
        } else if (kind == ListSerializer.class) {
            Slot elements = slotOf(((ListSerializer<?>) serializer).getElementSerializer());
            return normalizing(List.class, container(ArrayList.class, elements));
        } else if (kind == MapSerializer.class) {
            return map((MapSerializer<?, ?>) serializer);
        } else if (kind == KryoSerializer.class) {
            return kryo(serializer, (Class<?>) read(serializer, "type"));
        } else if (kind == CoGroupedStreams.UnionSerializer.class) {
            return taggedUnion(serializer);
        } else if (kind.getName().equals(AvroForm.SERIALIZER)) {
            return ofLibrary(() -> AvroForm.slotOf(serializer, this));
        }
        noteEffect("what " + kind.getName() + " does to a record is not known");
        return Slot.of(Object.class);
    }

    private Slot kryo(TypeSerializer<?> serializer, java.lang.reflect.Type declared) {
        Class<?> type = (Class<?>) read(serializer, "type");
        Slot slot = ofLibrary(() -> ChillForms.slotOf(serializer, type, this));
        if (slot != null) {
            return slot;
        }
        readsStrangers = true;
        return KryoForm.slotOf(serializer, declared, this);
    }

    private Slot ofLibrary(SupplierWithException<Slot, ReflectiveOperationException> description) {
        try {
            return description.get();
        } catch (UnknownForm e) {
            noteEffect(e.getMessage());
        } catch (ReflectiveOperationException e) {
            noteEffect("its classes are not as their library generates them: " + e);
        }
        return Slot.of(Object.class);
    }

    private Slot pojo(PojoLayout layout) {
        Class<?> type = layout.type();
        Shape shape = new Shape(type, null);
        for (PojoSlot slot : layout.slots()) {
            Field field = slot.field();
            if (slot.serializer().getClass() == KryoSerializer.class) {
                // The field's declaration says more than its serializer: List<String>, not List.
                shape.slots().put(field.getName(), kryo(slot.serializer(), field.getGenericType()));
            } else if (slot.kind() != PojoSlot.Kind.PRIMITIVE) {
                shape.slots().put(field.getName(), slotOf(slot.serializer()));
            }
        }
        readsStrangers |= !Modifier.isFinal(type.getModifiers());
        return instantiated(shape, layout.unserializedFields());
    }

    private Slot tuple(TupleSerializer<?> serializer) {
        Shape shape = new Shape(serializer.getTupleClass(), null);
        TypeSerializer<?>[] fields = serializer.getFieldSerializers();
        for (int i = 0; i < fields.length; i++) {
            shape.slots().put("f" + i, slotOf(fields[i]));
        }
        if (shape.type() == Tuple.getTupleClass(fields.length)) {
            return exactly(shape);
        }
        noteEffect("the copy rebuilds " + shape.type().getName() + " through its own methods");
        return Slot.of(Object.class);
    }

    private Slot instantiated(Shape shape, List<Field> unserialized) {
        unserialized.forEach(field -> shape.blankFields().add(field.getName()));
        if (Modifier.isAbstract(shape.type().getModifiers())) {
            noteEffect(shape.type().getName() + " is abstract");
        } else if (instanceFields(shape.type()) == null) {
            noteEffect(shape.type().getName() + " has two fields of one name");
        } else {
            noteEffect(
                    Constructors.isRecord(shape.type())
                            ? Constructors.effectOfCanonical(shape)
                            : Constructors.effectOfDefault(shape.type(), shape.blankFields()));
        }
        return exactly(shape);
    }

    /** By name, inherited ones included; null if a name occurs twice. */
    @Nullable
    static Map<String, Field> instanceFields(Class<?> type) {
        Map<String, Field> fields = new LinkedHashMap<>();
        for (Field field : FieldUtils.getAllFieldsList(type)) {
            if (!Modifier.isStatic(field.getModifiers())
                    && fields.put(field.getName(), field) != null) {
                return null;
            }
        }
        return fields;
    }

    /** The analysis does not tell the indexes of an array apart, so all fields share one slot. */
    private Slot row(TypeSerializer<?> serializer) {
        RowFields fields = new RowFields();
        fields.names = (Map<?, ?>) read(serializer, "positionByName");
        Slot anyField = Slot.of(Object.class);
        for (Object field : (Object[]) read(serializer, "fieldSerializers")) {
            Slot slot = slotOf((TypeSerializer<?>) field);
            fields.slots.add(slot);
            anyField.shapes().addAll(slot.shapes());
        }
        Shape shape = new Shape(Row.class, null);
        shape.slots().put("kind", Slot.ofValue(RowKind.class));
        shape.slots().put("fieldByPosition", exactly(container(Object[].class, anyField)));
        shape.blankFields().add("fieldByName");
        shape.sharedFields().add("positionByName");
        boolean indexesMatter = fields.slots.stream().filter(Slot::isChecked).count() > 1;
        shape.requireSetting(
                indexesMatter ? new Object() : fields.slots.size() + " " + fields.names);
        rows.put(shape, fields);
        return exactly(shape);
    }

    private Slot map(MapSerializer<?, ?> serializer) {
        Shape shape = container(HashMap.class, slotOf(serializer.getValueSerializer()));
        Slot keys = slotOf(serializer.getKeySerializer());
        shape.slots().put(Shape.KEYS, keys);
        if (keys.isChecked()) {
            noteEffect("the copy hashes the mutable keys of a map anew");
        }
        return normalizing(Map.class, shape);
    }

    /** Only Flink makes these, always with one of the two fields set. */
    private Slot taggedUnion(TypeSerializer<?> serializer) {
        Shape shape = new Shape(CoGroupedStreams.TaggedUnion.class, null);
        for (String side : Arrays.asList("one", "two")) {
            shape.slots()
                    .put(side, slotOf((TypeSerializer<?>) read(serializer, side + "Serializer")));
        }
        return exactly(shape);
    }

    private Slot normalizing(Class<?> declared, Shape shape) {
        normalized.add(shape);
        return Slot.of(declared, shape);
    }

    private static Shape container(Class<?> type, Slot items) {
        Shape shape = new Shape(type, null);
        shape.slots().put(Shape.ITEMS, items);
        return shape;
    }

    private static Slot exactly(Shape shape) {
        return Slot.of(shape.type(), shape);
    }

    static Object read(Object serializer, String field) {
        try {
            return FieldUtils.readField(serializer, field, true);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
