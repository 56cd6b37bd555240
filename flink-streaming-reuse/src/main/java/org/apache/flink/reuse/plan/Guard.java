package org.apache.flink.reuse.plan;

import org.apache.flink.reuse.analysis.Shape;
import org.apache.flink.types.Row;

import org.apache.commons.lang3.reflect.FieldUtils;

import javax.annotation.Nullable;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Tests at run time that a record already has the form that its copy would have. An object of a
 * class that the form does not name trips the wire. Public only for its generated subclasses.
 */
public abstract class Guard implements Predicate<Object> {
    static final Field ROW_NAMES = FieldUtils.getDeclaredField(Row.class, "positionByName", true);

    private Tripwire tripwire;
    private String where;
    private RecordForm.RowFields[] rows;
    private boolean[] rowIsChangeable;

    /** A guard that checks every part. */
    static Guard of(RecordForm form, Predicate<Shape> changeable, Tripwire tripwire, String where) {
        return of(form, form.root.parts(), changeable, tripwire, where);
    }

    /**
     * @param doubts the slots and shapes that are not proven to be in form
     * @param changeable the positions whose objects no one sees anywhere else
     * @param where the edge or input, for the log
     */
    static Guard of(
            RecordForm form,
            List<Object> doubts,
            Predicate<Shape> changeable,
            Tripwire tripwire,
            String where) {
        List<Shape> rowShapes = new ArrayList<>(form.rows.keySet());
        Guard guard = GuardCompiler.compile(form, doubts, rowShapes);
        guard.tripwire = tripwire;
        guard.where = where;
        guard.rows = new RecordForm.RowFields[rowShapes.size()];
        guard.rowIsChangeable = new boolean[rowShapes.size()];
        for (int i = 0; i < rowShapes.size(); i++) {
            guard.rows[i] = form.rows.get(rowShapes.get(i));
            guard.rowIsChangeable[i] = changeable.test(rowShapes.get(i));
        }
        return guard;
    }

    /** Looks for strangers in a record that is not going to be shared. */
    @SuppressWarnings("ReturnValueIgnored")
    final void observe(@Nullable Object record) {
        test(record);
    }

    /** Whether no stranger has been seen in the chain. */
    public final boolean isIntact() {
        return tripwire.test(null);
    }

    /** Trips the wire, and returns false. */
    public final boolean meetStranger(Object stranger) {
        tripwire.trip(where, stranger.getClass());
        return false;
    }

    /** Whether iterating over the object is safe, and a copy would turn it into the usual class. */
    public static boolean isJdkContainer(Object object, Class<?> declared) {
        return declared.isInstance(object) && object.getClass().getClassLoader() == null;
    }

    /** Whether a boxed field has the value that it has before any assignment. */
    public static boolean isZero(Object box) {
        if (box instanceof Number) {
            return Double.doubleToRawLongBits(((Number) box).doubleValue()) == 0;
        }
        return box instanceof Boolean ? !(Boolean) box : (Character) box == 0;
    }

    /** Whether these are the fields of a positional row with the right arity. */
    public final boolean areRowFields(@Nullable Object fields, int row) {
        return fields != null
                && fields.getClass() == Object[].class
                && ((Object[]) fields).length == rows[row].slots.size();
    }

    /** The copy gives a row its type's field names. A row that is moved can be given them too. */
    public final boolean hasRowNames(Object record, @Nullable Object names, int row)
            throws IllegalAccessException {
        Map<?, ?> expected = rows[row].names;
        if (names == expected) {
            return true;
        }
        if (rowIsChangeable[row]) {
            ROW_NAMES.set(record, expected);
            return true;
        }
        if (names == null || expected == null || ((Map<?, ?>) names).size() != expected.size()) {
            return false;
        }
        Iterator<?> actual = ((Map<?, ?>) names).entrySet().iterator();
        for (Object entry : expected.entrySet()) {
            if (!entry.equals(actual.next())) {
                return false;
            }
        }
        return true;
    }
}
