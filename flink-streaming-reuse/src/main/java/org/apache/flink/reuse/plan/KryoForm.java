package org.apache.flink.reuse.plan;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.typeutils.runtime.KryoRegistration;
import org.apache.flink.reuse.analysis.Constructors;
import org.apache.flink.reuse.analysis.JsonTree;
import org.apache.flink.reuse.analysis.Shape;
import org.apache.flink.reuse.analysis.Slot;

import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.reflect.TypeUtils;

import javax.annotation.Nullable;

import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * The closed set of classes that one Kryo serializer is expected to meet and copies faithfully. The
 * declared types are only a guess at what the records hold; the proof or the guard confirms it.
 *
 * <p>Kryo's copy keeps shared objects shared, so the whole value is one region.
 */
final class KryoForm {
    private static final List<Class<?>> SHARED_VALUES =
            Arrays.asList(
                    String.class,
                    Long.class,
                    Integer.class,
                    Double.class,
                    Float.class,
                    Boolean.class,
                    Short.class,
                    Byte.class,
                    Character.class,
                    BigDecimal.class,
                    BigInteger.class);

    private static final List<Class<?>> RECREATED_VALUES =
            Arrays.asList(
                    UUID.class,
                    Instant.class,
                    Duration.class,
                    LocalDate.class,
                    LocalTime.class,
                    LocalDateTime.class);

    private static final List<Class<?>> CONTAINERS =
            Arrays.asList(
                    ArrayList.class,
                    LinkedList.class,
                    ArrayDeque.class,
                    HashSet.class,
                    LinkedHashSet.class,
                    HashMap.class,
                    LinkedHashMap.class);

    private static final int MAX_CLASSES = 200;

    private final RecordForm form;
    private final Map<Class<?>, Shape> shapes = new LinkedHashMap<>();
    private final Set<List<Object>> described = new HashSet<>();
    private final Set<Class<?>> insideTrees = new LinkedHashSet<>();
    @Nullable private Field aTransient;
    @Nullable private String obstacle;

    private KryoForm(RecordForm form) {
        this.form = form;
    }

    static Slot slotOf(TypeSerializer<?> serializer, Type declared, RecordForm form) {
        KryoForm kryo = new KryoForm(form);
        Slot slot = Slot.of(rawClass(declared));
        kryo.fill(slot, declared, false);
        kryo.separateTopMaps(slot);
        kryo.checkFallback();
        kryo.checkRegistrations(serializer);
        form.noteEffect(kryo.obstacle);
        return kryo.obstacle == null ? slot : Slot.of(Object.class);
    }

    /** Kryo cannot copy a map that holds itself, so the map at the top is none of those below. */
    private void separateTopMaps(Slot top) {
        top.shapes()
                .replaceAll(
                        shape -> {
                            if (!Map.class.isAssignableFrom(shape.type())) {
                                return shape;
                            }
                            Shape separate = new Shape(shape.type(), this);
                            separate.slots().putAll(shape.slots());
                            separate.blankFields().addAll(shape.blankFields());
                            if (JsonTree.of(shape.type()) != null) {
                                TreeForm.describeTop(separate, shape, form);
                            }
                            return separate;
                        });
    }

    /** Kryo has no copy for a UUID, so Flink serializes the whole value instead. */
    private void checkFallback() {
        if (shapes.containsKey(UUID.class)) {
            shapes.keySet().stream().filter(SHARED_VALUES::contains).forEach(form.recreated::add);
            if (aTransient != null) {
                refuse("a UUID makes Kryo's copy drop the field \"" + aTransient.getName() + "\"");
            }
        }
    }

    /** Kryo hashes keys anew, so only immutable ones are taken. */
    private void fill(Slot slot, Type declared, boolean valuesOnly) {
        Class<?> type = rawClass(declared);
        List<Class<?>> expected = new ArrayList<>();
        for (List<Class<?>> group : Arrays.asList(SHARED_VALUES, RECREATED_VALUES, CONTAINERS)) {
            for (Class<?> candidate : group) {
                // A UUID changes how all else is copied, so it is expected only where declared.
                if ((candidate == UUID.class ? type == candidate : type.isAssignableFrom(candidate))
                        && !(valuesOnly && group == CONTAINERS)) {
                    expected.add(candidate);
                }
            }
        }
        JsonTree tree = JsonTree.of(type);
        if (tree != null) {
            tree.members().stream().filter(type::isAssignableFrom).forEach(expected::add);
        } else if (expected.isEmpty()) {
            expected.add(type);
        }
        fill(slot, declared, expected, valuesOnly);
    }

    private void fill(Slot slot, Type declared, List<Class<?>> expected, boolean valuesOnly) {
        for (Class<?> candidate : expected) {
            Shape shape = shapes.computeIfAbsent(candidate, key -> new Shape(key, this));
            if (!slot.shapes().contains(shape)) {
                slot.shapes().add(shape);
            }
            if (valuesOnly && !shape.isValue()) {
                refuse("Kryo's copy hashes keys of type " + candidate.getName() + " anew");
            } else if (shapes.size() > MAX_CLASSES) {
                refuse("its records may hold more than " + MAX_CLASSES + " classes");
            } else if (obstacle == null && described.add(Arrays.asList(candidate, declared))) {
                describe(shape, declared);
            }
        }
    }

    private void describe(Shape shape, Type declared) {
        Class<?> type = shape.type();
        JsonTree tree = JsonTree.of(type);
        if (RECREATED_VALUES.contains(type)) {
            form.recreated.add(type);
        } else if (tree != null) {
            describeTree(shape, tree);
        } else if (type.isArray()) {
            if (!type.getComponentType().isPrimitive()) {
                fill(slot(shape, Shape.ITEMS), TypeUtils.getArrayComponentType(declared), false);
            }
        } else if (CONTAINERS.contains(type)) {
            boolean isMap = Map.class.isAssignableFrom(type);
            if (isMap) {
                fill(slot(shape, Shape.KEYS), argument(declared, 0), true);
            }
            fill(
                    slot(shape, Shape.ITEMS),
                    argument(declared, isMap ? 1 : 0),
                    Set.class.isAssignableFrom(type));
            if (type == LinkedHashMap.class) {
                shape.blankFields().add("accessOrder");
            }
        } else if (!SHARED_VALUES.contains(type) && !type.isEnum() && type != Date.class) {
            describeFields(shape, declared);
        } else if (hasKryoAnnotation(type.getAnnotations())) {
            refuse(type.getName() + " chooses its own Kryo serializer");
        }
    }

    private void describeTree(Shape shape, JsonTree tree) {
        if (described.add(Collections.singletonList(shape))) {
            TreeForm.describe(shape, form, insideTrees);
            if (!shape.isValue()) {
                fill(slot(shape, Shape.ITEMS), Object.class, tree.members(), false);
            }
        }
    }

    /** Kryo's FieldSerializer copies every field but synthetic ones into a new instance. */
    private void describeFields(Shape shape, Type declared) {
        Class<?> type = shape.type();
        Map<String, Field> fields = RecordForm.instanceFields(type);
        if (fields == null || !isPlain(type)) {
            refuse("how Kryo copies " + type.getName() + " is not known");
            return;
        }
        // A read leaves in a transient field whatever the constructor put there.
        Set<String> unread = new HashSet<>();
        for (Field field : fields.values()) {
            if (Modifier.isTransient(field.getModifiers())) {
                aTransient = field;
                if (!field.getType().isPrimitive()) {
                    unread.add(field.getName());
                }
            }
        }
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (constructor.getParameterCount() == 0) {
                refuse(Constructors.effectOfDefault(type, unread));
            }
        }
        for (Field field : fields.values()) {
            if (field.isSynthetic() || hasKryoAnnotation(field.getAnnotations())) {
                refuse(
                        "Kryo's copy may drop the field \""
                                + field.getName()
                                + "\" of "
                                + type.getName());
            } else if (!field.getType().isPrimitive()) {
                Type fieldType = field.getGenericType();
                int variable = Arrays.asList(type.getTypeParameters()).indexOf(fieldType);
                fill(
                        slot(shape, field.getName()),
                        variable < 0 ? fieldType : argument(declared, variable),
                        false);
            }
        }
    }

    /** Whether none of the default serializers of Kryo, Chill or Flink applies to the class. */
    private static boolean isPlain(Class<?> type) {
        List<Class<?>> supertypes = new ArrayList<>(ClassUtils.getAllSuperclasses(type));
        supertypes.remove(Object.class);
        supertypes.add(type);
        for (Class<?> level : supertypes) {
            if (level.getName().matches("(javax?|jdk|sun|scala)\\..*")
                    || hasKryoAnnotation(level.getAnnotations())) {
                return false;
            }
        }
        for (Class<?> implemented : ClassUtils.getAllInterfaces(type)) {
            if (implemented
                    .getName()
                    .matches("(com\\.esotericsoftware|scala|org\\.apache\\.avro)\\..*")) {
                return false;
            }
        }
        // Chill takes a class whose name ends in a dollar sign for a Scala singleton.
        return !Modifier.isAbstract(type.getModifiers())
                && !type.getName().endsWith("$")
                && !Iterable.class.isAssignableFrom(type)
                && !Map.class.isAssignableFrom(type);
    }

    private static boolean hasKryoAnnotation(Annotation[] annotations) {
        return Arrays.stream(annotations)
                .anyMatch(
                        annotation ->
                                annotation
                                        .annotationType()
                                        .getName()
                                        .startsWith("com.esotericsoftware."));
    }

    private void checkRegistrations(TypeSerializer<?> serializer) {
        Set<Object> customized = new HashSet<>();
        customized.addAll(((Map<?, ?>) RecordForm.read(serializer, "defaultSerializers")).keySet());
        customized.addAll(
                ((Map<?, ?>) RecordForm.read(serializer, "defaultSerializerClasses")).keySet());
        for (Object entry :
                ((Map<?, ?>) RecordForm.read(serializer, "kryoRegistrations")).values()) {
            KryoRegistration registration = (KryoRegistration) entry;
            if (registration.getSerializerDefinitionType()
                    != KryoRegistration.SerializerDefinitionType.UNSPECIFIED) {
                customized.add(registration.getRegisteredClass());
            }
        }
        Set<Class<?>> copied = new LinkedHashSet<>(shapes.keySet());
        copied.addAll(insideTrees);
        for (Object base : customized) {
            for (Class<?> type : copied) {
                if (((Class<?>) base).isAssignableFrom(type)) {
                    refuse(type.getName() + " has a Kryo serializer of its own");
                }
            }
        }
    }

    private void refuse(@Nullable Object reason) {
        if (obstacle == null && reason != null) {
            obstacle = reason.toString();
        }
    }

    private static Slot slot(Shape shape, String name) {
        return shape.slots().computeIfAbsent(name, key -> Slot.of(Object.class));
    }

    private static Type argument(Type declared, int index) {
        Type[] arguments =
                declared instanceof ParameterizedType
                        ? ((ParameterizedType) declared).getActualTypeArguments()
                        : new Type[0];
        return index < arguments.length ? arguments[index] : Object.class;
    }

    private static Class<?> rawClass(Type type) {
        if (type instanceof WildcardType) {
            return rawClass(((WildcardType) type).getUpperBounds()[0]);
        }
        return type instanceof TypeVariable
                ? rawClass(((TypeVariable<?>) type).getBounds()[0])
                : TypeUtils.getRawType(type, null);
    }
}
