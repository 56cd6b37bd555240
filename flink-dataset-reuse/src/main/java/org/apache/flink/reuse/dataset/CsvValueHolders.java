package org.apache.flink.reuse.dataset;

import org.apache.flink.types.Value;
import org.apache.flink.types.parser.FieldParser;

import javax.annotation.Nullable;

import java.util.stream.IntStream;

/**
 * The CSV formats parse each {@link Value} column into one holder and put that into every record.
 * This renews the holders for a caller that passes a new record each time, and so wants no reuse.
 */
public final class CsvValueHolders {
    private final FieldParser<?>[] parsers;
    private final int[] valueColumns;
    @Nullable private Object previousTarget;

    public CsvValueHolders(FieldParser<?>[] parsers) {
        this.parsers = parsers;
        this.valueColumns =
                IntStream.range(0, parsers.length)
                        .filter(column -> parsers[column].createValue() instanceof Value)
                        .toArray();
    }

    /** Call before parsing a line into {@code holders} to fill {@code target}. */
    public void prepare(Object[] holders, @Nullable Object target) {
        if (valueColumns.length == 0 || (target != null && target == previousTarget)) {
            return;
        }
        previousTarget = target;
        for (int column : valueColumns) {
            holders[column] = parsers[column].createValue();
        }
    }
}
