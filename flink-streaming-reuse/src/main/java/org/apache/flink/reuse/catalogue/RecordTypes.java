package org.apache.flink.reuse.catalogue;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;

import java.util.Arrays;
import java.util.List;

import static org.apache.flink.reuse.catalogue.PrivateFields.call;

/** What a serializer says about the records of its type. */
public final class RecordTypes {
    private static final String BASIC = "org.apache.flink.api.common.typeutils.base.";
    private static final String TABLE = "org.apache.flink.table.runtime.typeutils.";

    private RecordTypes() {}

    /**
     * Whether no one can change a value of this type. Only Flink's basic serializers are believed:
     * {@code StringData} calls itself immutable and can point into reused memory.
     */
    public static boolean isImmutable(TypeSerializer<?> serializer) {
        return serializer.getClass().getName().startsWith(BASIC) && serializer.isImmutableType();
    }

    /** Whether the records are SQL's internal rows. */
    public static boolean isRowData(TypeSerializer<?> serializer) {
        String name = serializer.getClass().getName();
        return name.equals(TABLE + "RowDataSerializer")
                || name.equals(TABLE + "BinaryRowDataSerializer");
    }

    /** Whether the serializer is one of flink-table-runtime. */
    public static boolean isTableType(TypeSerializer<?> serializer) {
        return serializer.getClass().getName().startsWith(TABLE);
    }

    static boolean mayHaveBinaryColumn(TypeSerializer<?> serializer)
            throws ReflectiveOperationException {
        if (!serializer.getClass().getName().equals(TABLE + "RowDataSerializer")) {
            return true;
        }
        return Arrays.stream((Object[]) PrivateFields.read(serializer, "fieldSerializers"))
                .anyMatch(BytePrimitiveArraySerializer.class::isInstance);
    }

    /** Whether a record converted from SQL to this type shares nothing mutable with the row. */
    static boolean isConvertedAfresh(TypeSerializer<?> serializer)
            throws ReflectiveOperationException {
        return serializer.getClass().getName().equals(TABLE + "ExternalSerializer")
                && isMadeAfresh(PrivateFields.read(serializer, "dataType"));
    }

    private static boolean isMadeAfresh(Object dataType) throws ReflectiveOperationException {
        Class<?> external = (Class<?>) call(dataType, "getConversionClass");
        if (external.getName().startsWith("org.apache.flink.table.data.")) {
            return false;
        }
        switch (call(call(dataType, "getLogicalType"), "getTypeRoot").toString()) {
            case "ROW":
            case "STRUCTURED_TYPE":
                for (Object field : (List<?>) call(dataType, "getChildren")) {
                    if (!isMadeAfresh(field)) {
                        return false;
                    }
                }
                return true;
            case "ARRAY":
            case "MAP":
            case "MULTISET":
            case "RAW":
            case "DISTINCT_TYPE":
                return false;
            default:
                return !external.isArray();
        }
    }
}
