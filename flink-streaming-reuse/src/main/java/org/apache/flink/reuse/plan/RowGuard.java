package org.apache.flink.reuse.plan;

import org.apache.flink.reuse.catalogue.Columns;
import org.apache.flink.reuse.catalogue.RowUse.Decoding;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.BoxedWrapperRowData;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.binary.BinaryArrayData;
import org.apache.flink.table.data.binary.BinaryMapData;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.data.binary.BinaryStringData;
import org.apache.flink.table.data.binary.NestedRowData;
import org.apache.flink.table.data.utils.JoinedRowData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;

import org.apache.commons.lang3.reflect.FieldUtils;

import javax.annotation.Nullable;

import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Tests that one of SQL's internal rows reads like its copy. It must be made of Flink's own
 * classes, whose getters run no code of the job. The copy of any other row is.
 */
final class RowGuard implements Predicate<Object> {
    private static final Field LEFT = FieldUtils.getField(JoinedRowData.class, "row1", true);
    private static final Field RIGHT = FieldUtils.getField(JoinedRowData.class, "row2", true);
    private static final Field ENTRIES = FieldUtils.getField(GenericMapData.class, "map", true);

    private final Decoding decoding;
    private final int arity;
    private final int[] withStrings;

    /** The columns whose values need a test. */
    private final int[] tested;

    private final RowData.FieldGetter[] getters;
    private final Predicate<?>[] tests;

    /**
     * A string compares by its bytes until it is decoded, and by its chars from then on. So a
     * consumer that decodes in place only gets strings for which that changes nothing.
     */
    RowGuard(List<LogicalType> types, Decoding decoding) {
        this.decoding = decoding;
        this.arity = types.size();
        this.tests = types.stream().map(this::testOf).toArray(Predicate<?>[]::new);
        this.withStrings =
                IntStream.range(0, arity)
                        .filter(i -> hasStrings(types.subList(i, i + 1)))
                        .toArray();
        this.tested = IntStream.range(0, arity).filter(i -> tests[i] != null).toArray();
        this.getters =
                IntStream.range(0, arity)
                        .mapToObj(i -> RowData.createFieldGetter(types.get(i), i))
                        .toArray(RowData.FieldGetter[]::new);
    }

    static boolean hasStrings(List<LogicalType> types) {
        return Columns.hasAny(types, LogicalTypeRoot.CHAR, LogicalTypeRoot.VARCHAR);
    }

    @Override
    public boolean test(@Nullable Object row) {
        if (row == null) {
            return false;
        }
        Class<?> type = row.getClass();
        if (type == BinaryRowData.class || type == NestedRowData.class) {
            return true;
        }
        return fits(row, (RowData) row, 0) == arity;
    }

    /** Tests the side of a row that starts at a column. Returns where it ends, or -1. */
    private int fits(@Nullable Object side, RowData whole, int start) {
        Class<?> type = side == null ? null : side.getClass();
        if (type == JoinedRowData.class) {
            int middle = fits(read(LEFT, side), whole, start);
            return middle < 0 ? -1 : fits(read(RIGHT, side), whole, middle);
        }
        boolean isBinary = type == BinaryRowData.class || type == NestedRowData.class;
        if (!isBinary && type != GenericRowData.class && type != BoxedWrapperRowData.class) {
            return -1;
        }
        int end = start + ((RowData) side).getArity();
        return (isBinary ? fitsAsBinarySide(start, end) : valuesFit(whole, start, end)) ? end : -1;
    }

    /** In the copy of a joined row, a string stays decoded. A binary side forgets that. */
    private boolean fitsAsBinarySide(int start, int end) {
        if (decoding == Decoding.PASSED_ON) {
            for (int column : withStrings) {
                if (column >= start && column < end) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean valuesFit(RowData row, int start, int end) {
        for (int column : tested) {
            if (column >= start
                    && column < end
                    && !passes(tests[column], getters[column].getFieldOrNull(row))) {
                return false;
            }
        }
        return true;
    }

    /** Null where every value will do. */
    @Nullable
    private Predicate<Object> testOf(LogicalType type) {
        if (type.is(LogicalTypeFamily.CHARACTER_STRING)) {
            return decoding == Decoding.NONE ? null : RowGuard::isDecoded;
        } else if (type.isAnyOf(LogicalTypeRoot.ROW, LogicalTypeRoot.STRUCTURED_TYPE)) {
            RowGuard fields = new RowGuard(type.getChildren(), decoding);
            return row -> row.getClass() != JoinedRowData.class && fields.test(row);
        } else if (type.is(LogicalTypeRoot.ARRAY)) {
            Predicate<Object> elements = testOf(type.getChildren().get(0));
            return array -> arrayFits((ArrayData) array, elements);
        } else if (type.isAnyOf(LogicalTypeRoot.MAP, LogicalTypeRoot.MULTISET)) {
            // No consumer that decodes looks into a map.
            boolean isFlat =
                    type.getChildren().stream().allMatch(part -> part.getChildren().isEmpty());
            return map -> map.getClass() == BinaryMapData.class || (isFlat && isHashMap(map));
        }
        return null;
    }

    private static boolean isDecoded(Object string) {
        return ((BinaryStringData) string).getJavaObject() != null;
    }

    private static boolean arrayFits(ArrayData array, @Nullable Predicate<Object> elements) {
        if (array.getClass() != GenericArrayData.class) {
            return array.getClass() == BinaryArrayData.class;
        }
        if (elements != null) {
            for (Object element : ((GenericArrayData) array).toObjectArray()) {
                if (!passes(elements, element)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean isHashMap(Object map) {
        if (map.getClass() != GenericMapData.class) {
            return false;
        }
        Map<?, ?> entries = (Map<?, ?>) read(ENTRIES, map);
        return entries.getClass() == HashMap.class || entries.getClass() == LinkedHashMap.class;
    }

    @SuppressWarnings("unchecked") // All tests take any object.
    private static boolean passes(Predicate<?> test, @Nullable Object value) {
        return value == null || ((Predicate<Object>) test).test(value);
    }

    static Object read(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
