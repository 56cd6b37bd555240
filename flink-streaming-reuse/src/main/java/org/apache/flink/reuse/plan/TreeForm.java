package org.apache.flink.reuse.plan;

import org.apache.flink.reuse.analysis.JsonTree;
import org.apache.flink.reuse.analysis.Shape;
import org.apache.flink.reuse.analysis.Slot;
import org.apache.flink.reuse.serialization.RawMemory;

import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One class of a JSON tree under Kryo. Its shape shows the items, and its internals the fields. */
final class TreeForm {
    private static final long ACCESS_ORDER = accessOrderOffset();

    private TreeForm() {}

    private static long accessOrderOffset() {
        try {
            return RawMemory.offsetOf(LinkedHashMap.class.getDeclaredField("accessOrder"));
        } catch (NoSuchFieldException e) {
            throw new IllegalStateException(e);
        }
    }

    /**
     * @param copied takes the classes that Kryo meets in the fields
     */
    static void describe(Shape shape, RecordForm form, Set<Class<?>> copied) {
        if (shape.isValue()) {
            describeValue(shape, form);
            return;
        }
        boolean isMap = Map.class.isAssignableFrom(shape.type());
        if (isMap) {
            shape.slots()
                    .putIfAbsent(Shape.KEYS, Slot.of(Object.class, new Shape(String.class, null)));
        }
        Internals internals = form.internalsOf(shape);
        if (LinkedHashMap.class.isAssignableFrom(shape.type())) {
            internals.require(TreeForm::isInInsertionOrder);
        }
        for (Field field : JsonTree.fieldsOf(shape.type())) {
            Class<?> type = field.getType();
            Class<?> usual =
                    type == Map.class
                            ? isMap ? HashMap.class : LinkedHashMap.class
                            : type == List.class ? ArrayList.class : type;
            copied.add(usual);
            if (Map.class.isAssignableFrom(type) || List.class.isAssignableFrom(type)) {
                internals.content = field;
                internals.identifyBy(field, part -> part != null && part.getClass() == usual);
                if (usual == LinkedHashMap.class) {
                    internals.require(field, TreeForm::isInInsertionOrder);
                }
            } else {
                internals.identifyBy(field, part -> part == null || part.getClass() == usual);
            }
            if (Map.class.isAssignableFrom(type)) {
                shape.slots().putIfAbsent(Shape.KEYS, Slot.ofValue(String.class));
            }
        }
    }

    /**
     * The top of one of fastjson's trees, whose objects are maps. The copy splits a map that occurs
     * twice, and fastjson prints the second as a {@code $ref} if it does not.
     */
    static void describeTop(Shape top, Shape nested, RecordForm form) {
        describe(top, form, new HashSet<>());
        Map<Class<?>, Internals> containers = new HashMap<>();
        for (Shape item : nested.slots().get(Shape.ITEMS).shapes()) {
            if (!item.isValue()) {
                containers.put(item.type(), form.internalsOf(item));
            }
        }
        form.internalsOf(top).identifyBy(new TwinCheck(containers));
        nested.findTwinsAt(top);
    }

    private static boolean isInInsertionOrder(Object map) {
        return !RawMemory.getBooleanField(map, ACCESS_ORDER);
    }

    private static void describeValue(Shape shape, RecordForm form) {
        form.recreated.add(shape.type());
        form.recreated.add(BigDecimal.class);
        form.recreated.add(BigInteger.class);
        Field open = JsonTree.openField(shape.type());
        if (open != null) {
            shape.requireSetting(Shape.NORMAL);
            form.internalsOf(shape).identifyBy(open, TreeForm::isImmutable);
        }
    }

    private static boolean isImmutable(Object part) {
        return part instanceof String || Shape.isValue(part.getClass());
    }
}
