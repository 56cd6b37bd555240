package org.apache.flink.reuse.catalogue;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.table.runtime.operators.sink.OutputConversionOperator;
import org.apache.flink.table.runtime.typeutils.ExternalSerializer;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;

import javax.annotation.Nullable;

/** The conversions of the operators between a DataStream and a table. */
public final class TableBridges {
    private TableBridges() {}

    /** Whether the operator is the one behind {@code toDataStream}. */
    public static boolean leavesTable(OperatorSite site) {
        Object operator = OperatorScripts.operatorOf(site.factory);
        return operator != null && operator.getClass() == OutputConversionOperator.class;
    }

    /**
     * How {@code toDataStream} makes its records. Null unless their serializer, whose copy converts
     * them to a row and back, is known to make them in the same way.
     */
    @Nullable
    public static Conversion toDataStream(OperatorSite site) throws ReflectiveOperationException {
        TypeSerializer<?> output = site.config.getTypeSerializerOut(site.classLoader);
        if (!(output instanceof ExternalSerializer)
                || ((ExternalSerializer<?, ?>) output).isInternalInput()) {
            return null;
        }
        LogicalType type = ((ExternalSerializer<?, ?>) output).getDataType().getLogicalType();
        Conversion own = Conversion.of(PrivateFields.read(site.operator(), "converter"), type);
        Conversion copying = Conversion.of(PrivateFields.read(output, "converter"), type);
        return own.isLike(copying) ? copying : null;
    }

    /** How {@code fromDataStream} makes its rows; null if their type is not known. */
    @Nullable
    static Conversion fromDataStream(OperatorSite site) throws ReflectiveOperationException {
        TypeSerializer<?> output = site.config.getTypeSerializerOut(site.classLoader);
        if (output == null || !Columns.arePlain(output)) {
            return null;
        }
        boolean isAtomic = (Boolean) PrivateFields.read(site.operator(), "requiresWrapping");
        return Conversion.of(
                PrivateFields.read(site.operator(), "converter"),
                isAtomic ? Columns.typesOf(output).get(0) : rowTypeOf(output));
    }

    static RowType rowTypeOf(TypeSerializer<?> rows) {
        return RowType.of(Columns.typesOf(rows).toArray(new LogicalType[0]));
    }
}
