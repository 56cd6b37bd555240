package org.apache.flink.reuse.plan;

import org.apache.flink.reuse.analysis.JsonTree;
import org.apache.flink.reuse.analysis.Shape;
import org.apache.flink.reuse.analysis.Slot;

import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One class of a JSON tree under Kryo. Its shape shows the items, and its internals the fields. */
final class TreeForm {
    private TreeForm() {}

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
            shape.slots().put(Shape.KEYS, Slot.of(Object.class, new Shape(String.class, null)));
        }
        Internals internals = form.internalsOf(shape);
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
            } else {
                internals.identifyBy(field, part -> part == null || part.getClass() == usual);
            }
            if (Map.class.isAssignableFrom(type)) {
                shape.slots().putIfAbsent(Shape.KEYS, Slot.ofValue(String.class));
            }
        }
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
