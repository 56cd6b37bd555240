package org.apache.flink.reuse.plan;

import org.apache.flink.reuse.catalogue.Bean;
import org.apache.flink.reuse.catalogue.Conversion;
import org.apache.flink.reuse.catalogue.Conversion.Kind;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.types.Row;

import javax.annotation.Nullable;

import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * The copy of a record from {@code toDataStream} converts it to a row and back. This knows when
 * that gives the record as it was, which has just been converted from a row itself.
 */
final class RoundTrip {
    private static final int MAX_YEAR = 9999;

    private RoundTrip() {}

    /** How the copy may be noticed on a record that passes the guard; null if it cannot. */
    @Nullable
    static String visibleEffect(Conversion conversion) {
        Conversion changed = conversion.find(Kind.LOSSY, Kind.CONTAINER, Kind.UNKNOWN);
        if (changed != null) {
            return "it converts a value of type " + changed + " to SQL's form and back";
        }
        for (Bean bean : conversion.beans()) {
            String effect = Claims.first(bean.effectOfReading(), bean.effectOfMaking());
            if (effect != null) {
                return "it makes the record anew, and " + effect;
            }
        }
        return null;
    }

    /** Null if every record passes. */
    @Nullable
    static Predicate<Object> guardOf(Conversion conversion) {
        switch (conversion.kind()) {
            case DECIMAL:
                // A connector or an expression can give a decimal that the copy then rounds.
                int precision = ((DecimalType) conversion.type()).getPrecision();
                int scale = ((DecimalType) conversion.type()).getScale();
                return value ->
                        value == null
                                || (((BigDecimal) value).scale() == scale
                                        && ((BigDecimal) value).precision() <= precision);
            case DATE:
                return value ->
                        value == null
                                || (((LocalDate) value).getYear() >= 0
                                        && ((LocalDate) value).getYear() <= MAX_YEAR);
            case SHARED_ARRAY:
                // The first copy of a columnar array is an Object[], and only the second is typed.
                return value -> value == null || value.getClass() != Object[].class;
            default:
                return guardOfFields(conversion);
        }
    }

    @Nullable
    private static Predicate<Object> guardOfFields(Conversion conversion) {
        Predicate<Object> all = null;
        for (int i = 0; i < conversion.parts().size(); i++) {
            Predicate<Object> part = guardOf(conversion.parts().get(i));
            if (part != null) {
                UnaryOperator<Object> getter = getterOf(conversion, i);
                Predicate<Object> field = row -> row == null || part.test(getter.apply(row));
                all = all == null ? field : all.and(field);
            }
        }
        return all;
    }

    private static UnaryOperator<Object> getterOf(Conversion conversion, int column) {
        if (conversion.bean() == null) {
            return row -> ((Row) row).getField(column);
        }
        Field field = conversion.bean().field(column);
        field.setAccessible(true);
        return bean -> RowGuard.read(field, bean);
    }
}
