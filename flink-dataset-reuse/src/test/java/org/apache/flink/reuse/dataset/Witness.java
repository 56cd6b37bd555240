package org.apache.flink.reuse.dataset;

import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.DataSet;
import org.apache.flink.api.java.tuple.Tuple;
import org.apache.flink.types.LongValue;
import org.apache.flink.types.StringValue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A map function that does all that its mode's contract allows: it changes every mutable object in
 * its input, and keeps the input unless objects are reused. It fails if a kept record changes.
 */
final class Witness<T> extends RichMapFunction<T, T> {
    private static final long serialVersionUID = 1L;

    private final TypeInformation<T> type;
    private transient TypeSerializer<T> serializer;
    private transient boolean mayKeep;
    private transient List<Map.Entry<T, String>> kept;

    private Witness(TypeInformation<T> type) {
        this.type = type;
    }

    /** Chains a witness to the operator that produces {@code records}. */
    static <T> DataSet<T> behind(DataSet<T> records) {
        return records.map(new Witness<>(records.getType())).returns(records.getType());
    }

    @Override
    public void open(OpenContext context) {
        serializer = getRuntimeContext().createSerializer(type);
        mayKeep = !getRuntimeContext().isObjectReuseEnabled();
        kept = new ArrayList<>();
    }

    @Override
    public T map(T record) {
        change(record);
        if (mayKeep) {
            kept.add(Map.entry(record, render(record)));
        }
        return serializer.copy(record);
    }

    @Override
    public void close() {
        for (Map.Entry<T, String> entry : kept) {
            if (!render(entry.getKey()).equals(entry.getValue())) {
                throw new KeptRecordChanged(entry.getValue());
            }
        }
    }

    /** No change is idempotent, so an object that comes by twice shows in the result. */
    private static void change(Object value) {
        if (value instanceof Tuple tuple) {
            fields(tuple).forEach(Witness::change);
        } else if (value instanceof Item item) {
            List.of(item.key, item.amount, item.day).forEach(Witness::change);
        } else if (value instanceof StringValue text) {
            text.append('+');
        } else if (value instanceof LongValue number) {
            number.setValue(number.getValue() + 1);
        } else if (value instanceof Date date) {
            date.setTime(date.getTime() + 1000);
        } else if (value instanceof int[] numbers) {
            numbers[0] += 1000;
        }
    }

    static String render(Object value) {
        if (value instanceof Tuple tuple) {
            return fields(tuple).stream().map(Witness::render).toList().toString();
        } else if (value instanceof Date date) {
            return String.valueOf(date.getTime());
        } else if (value instanceof int[] numbers) {
            return Arrays.toString(numbers);
        }
        return String.valueOf(value);
    }

    private static List<Object> fields(Tuple tuple) {
        return IntStream.range(0, tuple.getArity()).mapToObj(tuple::<Object>getField).toList();
    }

    /** Flink wrote to a record that it had given away. */
    static final class KeptRecordChanged extends RuntimeException {
        private static final long serialVersionUID = 1L;

        KeptRecordChanged(String record) {
            super("A kept record changed: " + record);
        }
    }
}
