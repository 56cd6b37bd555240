package org.apache.flink.reuse.analysis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A reference in a record, or to one. It holds null or an object of one of its shapes. */
public final class Slot {
    private final Class<?> declaredType;
    private final boolean checked;
    private final List<Shape> shapes = new ArrayList<>();

    private Slot(Class<?> declaredType, boolean checked) {
        this.declaredType = declaredType;
        this.checked = checked;
    }

    /** A slot in which any object that has none of the shapes is a stranger. */
    public static Slot of(Class<?> declaredType, Shape... shapes) {
        Slot slot = new Slot(declaredType, true);
        Collections.addAll(slot.shapes, shapes);
        return slot;
    }

    /** A slot that is known to hold nothing but immutable values of this type. */
    public static Slot ofValue(Class<?> type) {
        Slot slot = new Slot(type, false);
        slot.shapes.add(new Shape(type, null));
        return slot;
    }

    public Class<?> declaredType() {
        return declaredType;
    }

    /** False if the slot cannot hold a stranger. */
    public boolean isChecked() {
        return checked;
    }

    public List<Shape> shapes() {
        return shapes;
    }

    /** This slot, and every shape and slot that can be reached from it. */
    public List<Object> parts() {
        List<Object> parts = new ArrayList<>();
        parts.add(this);
        for (Shape position : positions()) {
            parts.add(position);
            parts.addAll(position.slots().values());
        }
        return parts;
    }

    /** Every position that can be reached from this slot. */
    public Set<Shape> positions() {
        Set<Shape> found = new LinkedHashSet<>();
        Deque<Shape> pending = new ArrayDeque<>(shapes);
        while (!pending.isEmpty()) {
            Shape shape = pending.remove();
            if (found.add(shape)) {
                shape.slots().values().forEach(slot -> pending.addAll(slot.shapes));
            }
        }
        return found;
    }
}
