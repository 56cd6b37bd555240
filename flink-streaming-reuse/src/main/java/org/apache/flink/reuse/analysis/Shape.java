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

    /** The setting of a value that a copy by serialization gives back as it is. */
    public static final String NORMAL = "normal";

    private final Class<?> type;
    private final Map<String, Slot> slots = new LinkedHashMap<>();
    private final Set<String> blankFields = new LinkedHashSet<>();
    private final Set<String> sharedFields = new LinkedHashSet<>();
    private final Set<String> checkedFields = new LinkedHashSet<>();
    @Nullable private final Object region;
    @Nullable private Object setting;
    @Nullable private Class<?> standsFor;
    @Nullable private Set<String> marks;
    @Nullable private Shape twinFinder;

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
        return isValue(type);
    }

    public static boolean isValue(Class<?> type) {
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

    /** The fields on which the setting depends. Once one is assigned, it takes a guard to know. */
    public Set<String> checkedFields() {
        return checkedFields;
    }

    /** Says that a new struct has the setting if its constructor marks these numbers as set. */
    public void acceptNewWith(Set<String> upperCaseNames) {
        this.marks = upperCaseNames;
    }

    boolean acceptsNew(Node node) {
        return marks != null && node.marked != null && node.marked.containsAll(marks);
    }

    /** Whether summaries describe this class, in the version at hand. */
    public boolean isDescribed() {
        return Summaries.get().isDescribed(type) || isValue();
    }

    /** Lets this class take the place of the one that a copy gives, for code that only reads it. */
    public void standFor(Class<?> classOfCopy) {
        this.standsFor = classOfCopy;
    }

    @Nullable
    Class<?> standsFor() {
        return standsFor;
    }

    /** Says that the guard of {@code top} takes an object that occurs twice here for a stranger. */
    public void findTwinsAt(Shape top) {
        this.twinFinder = top;
    }

    @Nullable
    Shape twinFinder() {
        return twinFinder;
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
