package org.apache.flink.reuse.catalogue;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.reuse.analysis.Accessors;
import org.apache.flink.reuse.analysis.Script;
import org.apache.flink.reuse.analysis.Shape;
import org.apache.flink.reuse.analysis.Slot;
import org.apache.flink.reuse.analysis.Unprovable;
import org.apache.flink.table.runtime.operators.sink.OutputConversionOperator;
import org.apache.flink.table.runtime.typeutils.ExternalSerializer;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;

import javax.annotation.Nullable;

import java.lang.reflect.Method;
import java.util.Set;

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

    /**
     * The script of {@code fromDataStream}, for records of the given shape.
     *
     * @throws Unprovable unless it only reads them
     */
    public static Script scriptOf(OperatorSite site, @Nullable Slot input)
            throws ReflectiveOperationException {
        Conversion conversion = fromDataStream(site);
        if (conversion == null || input == null) {
            throw new Unprovable("it converts a RAW value or a type that is not known");
        } else if (conversion.sharedPart() != null) {
            throw new Unprovable(
                    "it passes on a value of type "
                            + conversion.sharedPart()
                            + " without converting it");
        }
        Set<String> getters = conversion.getters();
        for (Shape position : input.positions()) {
            for (Method method : position.type().getMethods()) {
                if (!position.isValue()
                        && getters.contains(method.getName())
                        && method.getParameterCount() == 0
                        && !Accessors.isGetter(method)) {
                    throw new Unprovable(
                            position.type().getSimpleName()
                                    + "."
                                    + method.getName()
                                    + " does more than return a field");
                }
            }
        }
        return (in, none) -> Script.emit(Script.unknown());
    }

    static RowType rowTypeOf(TypeSerializer<?> rows) {
        return RowType.of(Columns.typesOf(rows).toArray(new LogicalType[0]));
    }
}
