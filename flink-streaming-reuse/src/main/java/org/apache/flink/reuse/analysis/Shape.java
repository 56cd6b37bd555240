package org.apache.flink.reuse.analysis;

import javax.annotation.Nullable;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * One position in a record, with the exact class of the object there. Shapes compare by identity:
 * two fields of one class are two positions.
 */
public final class Shape {
    /** The slot for the elements of an array or a collection, or the values of a map. */
    public static final String ITEMS = "[items";

    /** The slot for the keys of a map. */
    public static final String KEYS = "[keys";

    private final Class<?> type;
    private final Map<String, Slot> slots = new LinkedHashMap<>();
    private final Set<String> blankFields = new LinkedHashSet<>();
    private final Set<String> sharedFields = new LinkedHashSet<>();
    @Nullable private final Object region;
    @Nullable private Object setting;

    /**
     * Shapes with the same non-null {@code region} describe a graph, in which an object may occur
     * twice. A region has one shape per class. Outside regions, a record is a tree.
     */
    public Shape(Class<?> type, @Nullable Object region) {
        this.type = type;
        this.region = region;
    }

    public Class<?> type() {
        return type;
    }

    /** Whether objects of this class never change. */
    public boolean isValue() {
        return Summaries.get().isValue(type);
    }

    /** What the object refers to, by field name. */
    public Map<String, Slot> slots() {
        return slots;
    }

    /** The fields that hold null or zero. */
    public Set<String> blankFields() {
        return blankFields;
    }

    /** The fields that refer to objects which are no part of the record, and which all share. */
    public Set<String> sharedFields() {
        return sharedFields;
    }

    /**
     * Says that a copy gives the object more than its shape shows, which no code can then change.
     * Only an object from a position with an equal setting is known to have it.
     */
    public void requireSetting(Object required) {
        this.setting = required;
    }

    @Nullable
    Object setting() {
        return setting;
    }

    @Nullable
    public Object region() {
        return region;
    }
}
