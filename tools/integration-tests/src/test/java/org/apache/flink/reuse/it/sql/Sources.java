package org.apache.flink.reuse.it.sql;

import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.util.function.SerializableSupplier;

import static org.apache.flink.reuse.it.sql.Nexmark.fill;

/** The tables {@code t} that hazards read. */
final class Sources {
    /** Sorts after U+FF5A by its bytes, and before it by its chars. */
    static final String EMOJI = "\uD83D\uDE00";

    private static final String COLUMNS =
            "id INT, name STRING, bin BYTES, numbers ARRAY<INT NOT NULL>";

    private Sources() {}

    /** One row, whose string, bytes and array are overwritten for each record and at the end. */
    static Tables reusing(Tables tables) {
        return tables.source(
                "t",
                COLUMNS,
                out -> {
                    GenericRowData row = new GenericRowData(4);
                    byte[] name = {'-', 0};
                    byte[] bin = new byte[1];
                    int[] numbers = new int[2];
                    for (int id = 0; id <= 4; id++) {
                        name[1] = (byte) ('a' + id);
                        bin[0] = (byte) id;
                        numbers[0] = id;
                        fill(
                                row,
                                id,
                                StringData.fromBytes(name, 1, 1),
                                bin,
                                new GenericArrayData(numbers));
                        if (id < 4) {
                            out.accept(row);
                        }
                    }
                });
    }

    /** A string that has not been decoded, in two columns. */
    static Tables emoji(Tables tables) {
        return tables.source(
                "t",
                "name STRING, same STRING",
                out -> {
                    StringData text = StringData.fromBytes(StringData.fromString(EMOJI).toBytes());
                    out.accept(GenericRowData.of(text, text));
                });
    }

    /** Leaves each row where the rest of the job can find it. */
    static Tables publishing(Tables tables, SerializableSupplier<GenericRowData> holder) {
        return tables.source(
                "t",
                COLUMNS,
                out -> {
                    for (int id = 0; id < 3; id++) {
                        out.accept(
                                fill(
                                        holder.get(),
                                        id,
                                        StringData.fromString("row " + id),
                                        new byte[] {1},
                                        new GenericArrayData(new int[] {1, 2})));
                    }
                });
    }
}
