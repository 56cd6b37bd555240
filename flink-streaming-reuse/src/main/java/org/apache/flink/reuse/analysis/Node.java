package org.apache.flink.reuse.analysis;

import javax.annotation.Nullable;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** An abstract object. It stands for all the real objects that have the same origin. */
final class Node {
    enum Kind {
        /** Any object that the analysis has not seen being made, or that has escaped. */
        OUTSIDE,
        /** Every instance of one immutable class. */
        VALUE,
        /** Instances of exactly this class. */
        EXACT,
        /** Instances of some class of this type, known only through the type's summaries. */
        MODEL
    }

    final int id;
    final Kind kind;
    final Class<?> type;

    /** What each field may refer to, at any time. Fields of one name are one field. */
    final Map<String, Refs> fields = new LinkedHashMap<>();

    /** The fields that the analysed code assigns, primitive ones included. */
    final Set<String> assigned = new HashSet<>();

    /** Where the analysed code first made this object refer to another. */
    final Map<Node, Finding> links = new HashMap<>();

    /** Where it last did. The second store is the one that makes an alias. */
    final Map<Node, Finding> lastLinks = new HashMap<>();

    /** The position in an input record that this object is at. */
    @Nullable Shape position;

    @Nullable Lambda lambda;

    /** What more is known of a value: the class of a literal, or a {@link Shape}'s setting. */
    @Nullable Object detail;

    /**
     * The library that decoded these objects, whose classes are not known. Their fields are not
     * told apart, and a {@code decoded} section describes their methods.
     */
    @Nullable Class<?> decodedBy;

    /** What its constructor surely marks; see {@link ThriftMarks}. */
    @Nullable Set<String> marked;

    /** Whether it was made with a separate object for each element and field. */
    boolean holdsDistinctParts;

    /** Whether the object began with blank fields. */
    boolean allocated;

    /** Whether the watched static initialiser made it, so that it is in no record yet. */
    boolean watched;

    /** Whether code that was not analysed filled the object, its final fields included. */
    boolean foreign;

    /** Why unknown code may hold the object, and so do anything with it at any time. */
    @Nullable Finding escaped;

    @Nullable Finding written;
    @Nullable Finding compared;

    /** A use that shows whether the object occurs twice, but nothing else of its identity. */
    @Nullable Finding showsTwins;

    /** A write that may happen while the object is on loan. */
    @Nullable Finding writtenAtAnyTime;

    Node(int id, Kind kind, Class<?> type) {
        this.id = id;
        this.kind = kind;
        this.type = type;
    }

    boolean hasExactType() {
        return kind == Kind.EXACT || kind == Kind.VALUE;
    }

    /** Whether the heap records what is stored in this object. */
    boolean isTracked() {
        return kind == Kind.EXACT || kind == Kind.MODEL;
    }

    Refs field(String name) {
        return fields.getOrDefault(keyOf(name), Refs.NONE);
    }

    String keyOf(String field) {
        return decodedBy == null || field.equals(Shape.KEYS) ? field : Shape.ITEMS;
    }

    /** Ids make the order of every hash container, and with it each verdict, repeat. */
    @Override
    public int hashCode() {
        return id;
    }
}
