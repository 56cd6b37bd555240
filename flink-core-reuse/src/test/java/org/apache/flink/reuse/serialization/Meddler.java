package org.apache.flink.reuse.serialization;

import org.apache.flink.api.java.tuple.Tuple;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;

import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;

import static org.assertj.core.api.Assertions.assertThat;

/** A function that changes its input: it drops parts, and swaps in look-alikes of other classes. */
final class Meddler {

    private final Random random;
    private final boolean shares;
    private final Map<Class<?>, Object> lastOfClass = new HashMap<>();
    private final IdentityHashMap<Object, String> attached = new IdentityHashMap<>();

    /**
     * @param shares also puts one object in two places, and attaches objects that it goes on using
     */
    Meddler(Random random, boolean shares) {
        this.random = random;
        this.shares = shares;
    }

    void meddle(Object record) {
        lastOfClass.clear();
        replaceParts(record, this::replace);
    }

    void assertAttachedObjectsUnchanged() {
        attached.forEach((object, before) -> assertThat(Described.of(object)).isEqualTo(before));
    }

    private Object replace(Object part) {
        if (part == null) {
            return null;
        }
        replaceParts(part, this::replace);
        Object twin = lastOfClass.put(part.getClass(), part);
        return switch (random.nextInt(shares ? 6 : 4)) {
            case 0 -> null;
            case 1 -> lookAlike(part);
            case 4 -> twin == null || Described.parts(twin) != null ? part : twin;
            case 5 -> attach(part);
            default -> part;
        };
    }

    private Object lookAlike(Object part) {
        if (part instanceof List<?> list) {
            return Collections.unmodifiableList(list);
        } else if (part instanceof Map<?, ?>) {
            return Map.of();
        } else if (part instanceof Row row) {
            return random.nextBoolean()
                    ? Row.withNames()
                    : new Row(row.getArity() + random.nextInt(2));
        } else if (part.getClass() == Date.class) {
            return new Timestamp(1);
        }
        return part;
    }

    private Object attach(Object part) {
        Object own;
        if (part.getClass() == Date.class) {
            own = new Date(7);
        } else if (part instanceof long[] array) {
            own = new long[array.length];
        } else if (part instanceof Tuple tuple) {
            own = Tuple.newInstance(tuple.getArity());
        } else if (part instanceof List<?>) {
            own = new ArrayList<>(List.of("mine"));
        } else {
            return part;
        }
        attached.put(own, Described.of(own));
        return own;
    }

    @SuppressWarnings("unchecked")
    private void replaceParts(Object value, UnaryOperator<Object> replacer) {
        if (value instanceof Tuple tuple) {
            for (int i = 0; i < tuple.getArity(); i++) {
                tuple.setField(replacer.apply(tuple.getField(i)), i);
            }
        } else if (value instanceof Row row && row.getFieldNames(false) == null) {
            row.setKind(RowKind.DELETE);
            for (int i = 0; i < row.getArity(); i++) {
                row.setField(i, replacer.apply(row.getField(i)));
            }
        } else if (value instanceof List<?> list) {
            ((List<Object>) list).replaceAll(replacer);
            ((List<Object>) list).add(null);
        } else if (value instanceof Map<?, ?> map) {
            ((Map<Object, Object>) map).replaceAll((key, entry) -> replacer.apply(entry));
        } else if (value instanceof Object[] array) {
            Arrays.setAll(array, i -> replacer.apply(array[i]));
        } else if (value instanceof Shapes.Visit visit) {
            visit.first = (Date) replacer.apply(visit.first);
            visit.last = (Date) replacer.apply(visit.last);
            visit.path = (long[]) replacer.apply(visit.path);
            visit.cached = 42;
        }
    }
}
