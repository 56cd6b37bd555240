package org.apache.flink.reuse.serialization;

import org.apache.flink.api.java.tuple.Tuple;
import org.apache.flink.types.Either;
import org.apache.flink.types.Row;

import java.lang.reflect.Array;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * All that a user can see of a value. It tells apart more than equals: classes, names and order.
 */
final class Described {

    private Described() {}

    static String of(Object value) {
        if (value == null) {
            return "null";
        }
        String own;
        if (value instanceof Row row) {
            own = row.getKind() + " " + row.getFieldNames(true);
        } else if (value instanceof Timestamp timestamp) {
            own = timestamp.getTime() + "." + timestamp.getNanos();
        } else if (value instanceof Date date) {
            own = Long.toString(date.getTime());
        } else if (value instanceof Map<?, ?> map) {
            own = map.keySet().toString();
        } else {
            own = parts(value) == null ? value.toString() : "";
        }
        List<?> parts = parts(value);
        return value.getClass().getSimpleName()
                + ":"
                + own
                + (parts == null ? "" : parts.stream().map(Described::of).toList());
    }

    /** What a value contains, or null if it is no container. */
    static List<?> parts(Object value) {
        if (value instanceof Tuple tuple) {
            return IntStream.range(0, tuple.getArity()).mapToObj(tuple::<Object>getField).toList();
        } else if (value instanceof Row row) {
            Set<String> names = row.getFieldNames(false);
            return names == null
                    ? IntStream.range(0, row.getArity()).mapToObj(row::getField).toList()
                    : names.stream().map(row::getField).toList();
        } else if (value instanceof List<?> list) {
            return new ArrayList<>(list);
        } else if (value instanceof Map<?, ?> map) {
            return new ArrayList<>(map.values());
        } else if (value instanceof Either<?, ?> either) {
            return Arrays.asList(either.isLeft() ? either.left() : either.right());
        } else if (value instanceof Shapes.Visit visit) {
            Date paid = visit instanceof Shapes.PaidVisit paidVisit ? paidVisit.paid : null;
            return Arrays.asList(
                    visit.first, visit.last, visit.path, visit.page, visit.cached, paid);
        } else if (value != null && value.getClass().isArray()) {
            return IntStream.range(0, Array.getLength(value))
                    .mapToObj(i -> Array.get(value, i))
                    .toList();
        }
        return null;
    }
}
