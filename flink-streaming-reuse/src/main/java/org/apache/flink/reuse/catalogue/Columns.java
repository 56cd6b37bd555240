package org.apache.flink.reuse.catalogue;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.table.runtime.typeutils.ArrayDataSerializer;
import org.apache.flink.table.runtime.typeutils.DecimalDataSerializer;
import org.apache.flink.table.runtime.typeutils.MapDataSerializer;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.apache.flink.table.runtime.typeutils.StringDataSerializer;
import org.apache.flink.table.runtime.typeutils.TimestampDataSerializer;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

import org.apache.commons.lang3.reflect.FieldUtils;

import java.util.Arrays;
import java.util.List;

/** What the serializer of SQL's internal rows says about their columns. */
public final class Columns {
    private Columns() {}

    /** Whether the records are rows whose copy is deep and runs no code of the job. */
    public static boolean arePlain(TypeSerializer<?> serializer) {
        return serializer.getClass() == RowDataSerializer.class
                && isFlinksOwn(serializer)
                && !hasAny(typesOf(serializer), LogicalTypeRoot.DISTINCT_TYPE);
    }

    /** The types of the columns of a {@code RowDataSerializer}. */
    public static List<LogicalType> typesOf(TypeSerializer<?> serializer) {
        return Arrays.asList((LogicalType[]) read(serializer, "types"));
    }

    /** Whether one of the types, or a part of one, has one of these roots. */
    public static boolean hasAny(List<LogicalType> types, LogicalTypeRoot... roots) {
        return types.stream()
                .anyMatch(type -> LogicalTypeChecks.hasNested(type, part -> part.isAnyOf(roots)));
    }

    /** The copy turns a map into its binary form, which other values keep or lack. */
    static boolean haveMaps(TypeSerializer<?> rows) {
        return hasAny(typesOf(rows), LogicalTypeRoot.MAP, LogicalTypeRoot.MULTISET);
    }

    /** False for a RAW type, which has a serializer of the job's. */
    static boolean isFlinksOwn(TypeSerializer<?> serializer) {
        Class<?> kind = serializer.getClass();
        if (kind == RowDataSerializer.class) {
            return Arrays.stream((TypeSerializer<?>[]) read(serializer, "fieldSerializers"))
                    .allMatch(Columns::isFlinksOwn);
        } else if (kind == ArrayDataSerializer.class) {
            return isFlinksOwn(((ArrayDataSerializer) serializer).getEleSer());
        } else if (kind == MapDataSerializer.class) {
            return isFlinksOwn(((MapDataSerializer) serializer).getKeySerializer())
                    && isFlinksOwn(((MapDataSerializer) serializer).getValueSerializer());
        }
        return kind == StringDataSerializer.class
                || kind == DecimalDataSerializer.class
                || kind == TimestampDataSerializer.class
                || kind == BytePrimitiveArraySerializer.class
                || RecordTypes.isImmutable(serializer);
    }

    private static Object read(TypeSerializer<?> serializer, String field) {
        try {
            return FieldUtils.readField(serializer, field, true);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
