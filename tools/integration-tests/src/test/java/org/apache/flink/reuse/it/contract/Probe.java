package org.apache.flink.reuse.it.contract;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.tuple.Tuple;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A sink that takes every liberty the contract gives it: it reports each record, changes all of it,
 * keeps it, and reports it again at the end. If anyone else still uses the record, either their
 * results or the second report will show it.
 */
@SuppressWarnings("deprecation")
final class Probe<T> implements org.apache.flink.streaming.api.functions.sink.SinkFunction<T> {
    private static final long serialVersionUID = 1L;

    private final String output;
    private final TypeSerializer<T> serializer;
    private final boolean changes;
    private final ArrayList<T> kept = new ArrayList<>();

    Probe(String output, TypeSerializer<T> serializer, boolean changes) {
        this.output = output;
        this.serializer = serializer;
        this.changes = changes;
    }

    @Override
    public void invoke(T value, Context context) {
        report(value, " at " + context.timestamp());
        if (changes) {
            changed(value);
        }
        kept.add(Run.mayKeepInput() ? value : serializer.copy(value));
    }

    @Override
    public void finish() {
        kept.forEach(value -> report(value, " kept"));
    }

    /** Folds a changelog, whose intermediate rows depend on timing. */
    private void report(T value, String suffix) {
        if (value instanceof Row row) {
            boolean retracts =
                    List.of(RowKind.UPDATE_BEFORE, RowKind.DELETE).contains(row.getKind());
            String fields = row.toString().substring(row.getKind().shortString().length());
            Run.report(output, fields + suffix, retracts ? -1 : 1);
        } else {
            Run.report(output, value + suffix, 1);
        }
    }

    private static Object changed(Object value) {
        if (value instanceof Long number) {
            return number + 1000;
        } else if (value instanceof Item item) {
            item.add(1000).group += "!";
            changed(item.key);
        } else if (value instanceof Item.Key key) {
            key.id += 100;
        } else if (value instanceof byte[] bytes) {
            bytes[0] += 100;
        } else if (value instanceof long[] numbers) {
            numbers[0] += 1000;
        } else if (value instanceof Object[] array) {
            Arrays.setAll(array, i -> changed(array[i]));
        } else if (value instanceof Tuple tuple) {
            for (int i = 0; i < tuple.getArity(); i++) {
                tuple.setField(changed(tuple.getField(i)), i);
            }
        } else if (value instanceof Row row) {
            for (int i = 0; i < row.getArity(); i++) {
                row.setField(i, changed(row.getField(i)));
            }
        }
        return value;
    }
}
