package org.apache.flink.reuse.catalogue;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.reuse.catalogue.RowUse.Decoding;
import org.apache.flink.streaming.api.operators.StreamFilter;
import org.apache.flink.streaming.runtime.operators.sink.SinkWriterOperatorFactory;
import org.apache.flink.streaming.runtime.partitioner.KeyGroupStreamPartitioner;
import org.apache.flink.streaming.runtime.partitioner.StreamPartitioner;
import org.apache.flink.table.runtime.generated.GeneratedClass;
import org.apache.flink.table.runtime.keyselector.BinaryRowDataKeySelector;
import org.apache.flink.table.runtime.keyselector.EmptyRowDataKeySelector;
import org.apache.flink.table.runtime.operators.CodeGenOperatorFactory;
import org.apache.flink.table.runtime.operators.aggregate.window.LocalSlicingWindowAggOperator;
import org.apache.flink.table.runtime.operators.misc.DropUpdateBeforeFunction;
import org.apache.flink.table.runtime.operators.sink.ConstraintEnforcer;
import org.apache.flink.table.runtime.operators.sink.OutputConversionOperator;
import org.apache.flink.table.runtime.operators.sink.SinkOperator;
import org.apache.flink.table.runtime.operators.sink.StreamRecordTimestampInserter;
import org.apache.flink.table.runtime.operators.source.InputConversionOperator;
import org.apache.flink.table.runtime.operators.window.tvf.operator.AlignedWindowTableFunctionOperator;
import org.apache.flink.table.runtime.operators.wmassigners.ProcTimeMiniBatchAssignerOperator;
import org.apache.flink.table.runtime.operators.wmassigners.RowTimeMiniBatchAssginerOperator;
import org.apache.flink.table.runtime.operators.wmassigners.WatermarkAssignerOperatorFactory;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;

import javax.annotation.Nullable;

import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** The operators that can borrow SQL's internal rows. Classes match exactly. */
public final class RowUses {
    private static final String UNFAMILIAR = "has generated code that is not this Flink version's";

    private RowUses() {}

    /**
     * Null for an operator that is not one of those known.
     *
     * @param replaced gives the types that a {@code readResolve} of the operator may return
     */
    @Nullable
    public static RowUse of(OperatorSite site, Supplier<Set<Class<?>>> replaced)
            throws ReflectiveOperationException {
        if (site.factory == null || site.config.getStateKeySerializer(site.classLoader) != null) {
            return null;
        }
        Object operator = OperatorScripts.operatorOf(site.factory);
        boolean takesRows =
                site.inputs.size() == 1 && site.inputs.get(0).getClass() == RowDataSerializer.class;
        if (!takesRows) {
            return operator != null && operator.getClass() == InputConversionOperator.class
                    ? fromDataStream(site)
                    : null;
        }
        Class<?> factory = site.factory.getClass();
        if (factory == CodeGenOperatorFactory.class) {
            return generated(
                    new GeneratedCode(
                            ((CodeGenOperatorFactory<?>) site.factory).getGeneratedClass()),
                    site,
                    replaced);
        } else if (factory == WatermarkAssignerOperatorFactory.class) {
            return watermarks(site.factory);
        } else if (factory == SinkWriterOperatorFactory.class) {
            return RowSinks.of(PrivateFields.read(site.factory, "sink"), site.inputs.get(0));
        }
        return operator == null ? null : instance(operator, site);
    }

    /** Whether the partitioner only reads a row, and takes any class of row alike. */
    public static boolean onlyReads(StreamPartitioner<?> partitioner)
            throws ReflectiveOperationException {
        if (partitioner.getClass() == KeyGroupStreamPartitioner.class) {
            Class<?> selector = PrivateFields.read(partitioner, "keySelector").getClass();
            return selector == BinaryRowDataKeySelector.class
                    || selector == EmptyRowDataKeySelector.class;
        }
        return OperatorScripts.BLIND_PARTITIONERS.contains(partitioner.getClass());
    }

    @Nullable
    private static RowUse instance(Object operator, OperatorSite site)
            throws ReflectiveOperationException {
        Class<?> type = operator.getClass();
        if (type == OutputConversionOperator.class) {
            return RowSinks.converting(TableBridges.toDataStream(site));
        } else if (type == ConstraintEnforcer.class) {
            BitSet pads = (BitSet) PrivateFields.read(operator, "charFieldCouldPad");
            return enforcer(pads, PrivateFields.read(operator, "binaryFieldIndices") != null);
        } else if (type == StreamRecordTimestampInserter.class
                || type == RowTimeMiniBatchAssginerOperator.class
                || (type == StreamFilter.class
                        && site.function().getClass() == DropUpdateBeforeFunction.class)) {
            return RowUse.forwarding();
        } else if (type == ProcTimeMiniBatchAssignerOperator.class) {
            RowUse use = RowUse.forwarding();
            // It emits the watermark that ends a batch before the row that starts the next.
            use.readsAfterEmitting = true;
            return use;
        } else if (type == AlignedWindowTableFunctionOperator.class) {
            return RowUse.joining();
        } else if (type == LocalSlicingWindowAggOperator.class) {
            // It serializes the row. If its buffer is full, it first aggregates and emits that.
            RowUse use = new RowUse();
            use.exposure = "an aggregate function";
            use.runs(use.exposure);
            use.isInterrupted = true;
            return use;
        } else if (type == SinkOperator.class) {
            return RowSinks.of(site.function(), site.inputs.get(0));
        }
        return null;
    }

    @Nullable
    private static RowUse generated(
            GeneratedCode code, OperatorSite site, Supplier<Set<Class<?>>> replaced)
            throws ReflectiveOperationException {
        switch (code.kind()) {
            case "StreamExecCalc":
                return projection(code, replaced);
            case "StreamExecExpand":
                RowUse use = projection(code, replaced);
                use.readsAfterEmitting = true;
                use.repeats = true;
                return use;
            case "StreamExecCorrelate":
                return correlate(code, site.inputs.get(0));
            case "SinkConversion":
                return RowUse.refused(
                        "is a legacy conversion; toDataStream and toChangelogStream need no copy");
            default:
                return null;
        }
    }

    /** The planner copies every mutable column as it reads it, except for a {@code byte[]}. */
    private static RowUse projection(GeneratedCode code, Supplier<Set<Class<?>>> replaced) {
        if (!code.onlyReadsRow() || !code.copiesWhatItReads()) {
            return RowUse.refused(UNFAMILIAR);
        }
        boolean readsBytes = code.contains("in1.getBinary(");
        RowUse use = new RowUse();
        use.passesOn = readsBytes || code.contains("replace(in1)");
        for (Object function : code.userCode()) {
            ScalarCalls calls = new ScalarCalls(function, replaced);
            String claim = readsBytes ? calls.claimOnBytes() : null;
            if (claim != null) {
                return RowUse.refused("may hand a binary column to a function, and " + claim);
            }
            if (use.exposure == null && !SqlFunctions.exchangesOnlyValues(function)) {
                use.exposure = SqlFunctions.describe(function);
            }
            use.userCode.add(calls::disturbance);
        }
        use.isInterrupted = readsBytes || !code.readsBeforeUserCode();
        return use;
    }

    /** Unlike a projection, it hands the columns themselves to its functions. */
    private static RowUse correlate(GeneratedCode code, TypeSerializer<?> input)
            throws ReflectiveOperationException {
        if (!code.onlyReadsRow()) {
            return RowUse.refused(UNFAMILIAR);
        }
        boolean readsNested =
                code.contains("in1.getMap(")
                        || code.contains("in1.getRow(")
                        || code.contains("in1.getArray(");
        if (readsNested && Columns.arePlain(input) && Columns.haveMaps(input)) {
            return RowUse.refused(RowSinks.READS_MAP);
        }
        RowUse use = RowUse.joining();
        for (Object function : code.userCode()) {
            String name = SqlFunctions.describe(function);
            if (!SqlFunctions.takesOnlyValues(function)) {
                return RowUse.refused(
                        "calls "
                                + name
                                + ", whose eval takes more than strings, numbers and times");
            }
            if (SqlFunctions.mayEmitAtTheEnd(function)) {
                return RowUse.refused(
                        "keeps its last row, since " + name + " may emit in finish or close");
            }
            use.runs(name);
            use.exposure = name;
            use.isInterrupted = true;
        }
        boolean onlyUnnests =
                code.references().length == 1
                        && code.references()[0]
                                .getClass()
                                .getName()
                                .contains(".UnnestRowsFunction$")
                        && use.userCode.isEmpty()
                        && !code.contains(".getString(");
        use.decoding = onlyUnnests ? Decoding.NONE : Decoding.PASSED_ON;
        return use;
    }

    /** Its expression copies what it reads, as a projection's does. */
    private static RowUse watermarks(Object factory) throws ReflectiveOperationException {
        GeneratedClass<?> generator =
                (GeneratedClass<?>) PrivateFields.read(factory, "generatedWatermarkGenerator");
        List<Object> functions = new GeneratedCode(generator).userCode();
        if (!functions.isEmpty()) {
            return RowUse.refused(
                    "calls "
                            + SqlFunctions.describe(functions.get(0))
                            + "; call it in a computed column instead");
        }
        RowUse use = RowUse.forwarding();
        // It tells the operators below that it is active again before it reads the row.
        use.readsAfterEmitting = (Long) PrivateFields.read(factory, "idleTimeout") > 0;
        return use;
    }

    private static RowUse enforcer(@Nullable BitSet pads, boolean trimsBinaries) {
        // Padding reads a string from the start of its memory, which is right only for a copy.
        return pads != null || trimsBinaries
                ? RowUse.refused("trims and pads (table.exec.sink.type-length-enforcer)")
                : RowUse.forwarding();
    }

    private static RowUse fromDataStream(OperatorSite site) throws ReflectiveOperationException {
        Conversion conversion = TableBridges.fromDataStream(site);
        return conversion == null || conversion.sharedPart() != null
                ? RowUse.refused("passes parts of its records on as they are")
                : new RowUse();
    }
}
