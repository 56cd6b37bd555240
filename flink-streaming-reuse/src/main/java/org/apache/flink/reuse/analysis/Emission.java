package org.apache.flink.reuse.analysis;

import javax.annotation.Nullable;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** What a script emits to one output, position by position. */
public final class Emission {
    /** The objects that are emitted at one position. */
    public static final class Part {
        private final Set<Shape> origins = new LinkedHashSet<>();
        final Set<Shape> mergedOrigins = new LinkedHashSet<>();
        boolean splitByCopy;
        private boolean repeats;
        private boolean seenElsewhere;
        private Hold hold = Hold.OWNED;
        @Nullable private Finding reason;

        /** The hold that the script allows, provided that it owns its input. */
        public Hold hold() {
            return hold;
        }

        /** Why the part is not owned; null if it is. */
        @Nullable
        public Finding reason() {
            return reason;
        }

        /** The positions of the script's input that it passes on at this position. */
        public Set<Shape> origins() {
            return origins;
        }

        /** Whether the script may put one object here and elsewhere in the same record. */
        public boolean mayRepeat() {
            return repeats || hold == Hold.SHARED;
        }

        /** Whether these objects can be reached other than at this position of this record. */
        public boolean isSeenElsewhere() {
            return seenElsewhere;
        }

        /**
         * Whether Kryo meets several maps or arrays here, of which its copy would split aliases.
         */
        public boolean isSplitByCopy() {
            return splitByCopy;
        }

        /** The origins of which Kryo shows whether they are aliases, where no copy split them. */
        public Set<Shape> mergedOrigins() {
            return mergedOrigins;
        }

        void repeat(Finding why) {
            repeats = true;
            limit(Hold.LENT, why);
        }

        /** For an object that may occur several times, but only at this position. */
        void repeatInPlace(Finding why) {
            repeats = true;
            weaken(Hold.LENT, why);
        }

        void limit(Hold limit, @Nullable Finding why) {
            if (why != null) {
                seenElsewhere = true;
                weaken(limit, why);
            }
        }

        private void weaken(Hold limit, Finding why) {
            if (limit.compareTo(hold) > 0) {
                hold = limit;
                reason = why;
            }
        }
    }

    private final Map<Shape, Part> parts = new HashMap<>();

    /** The slots that may hold a stranger, and the shapes whose objects may not be in form. */
    private final Set<Object> doubts = new HashSet<>();

    final Set<Shape> carried = new HashSet<>();

    /** The emission of code of which nothing is known. */
    public static Emission unknown(Slot record, Finding why) {
        Emission emission = new Emission();
        if (record.isChecked()) {
            emission.doubtAll(record);
        }
        for (Shape position : record.positions()) {
            emission.part(position).limit(Hold.SHARED, why);
            emission.part(position).splitByCopy = Regions.isSplitByCopy(position);
        }
        return emission;
    }

    public Part part(Shape position) {
        return parts.computeIfAbsent(position, key -> new Part());
    }

    /** Whether a record may lead to this part of the input, be it by a transient or a view. */
    public boolean carries(Shape input) {
        return carried.contains(input);
    }

    /** Whether every record is proven to have the output's shape, blank fields included. */
    public boolean conforms() {
        return doubts.isEmpty();
    }

    /** Whether it takes a guard to know that this slot or shape holds what it should. */
    public boolean doubts(Object slotOrShape) {
        return doubts.contains(slotOrShape);
    }

    void doubt(Object slotOrShape) {
        doubts.add(slotOrShape);
    }

    void doubtAll(Slot slot) {
        doubts.addAll(slot.parts());
    }
}
