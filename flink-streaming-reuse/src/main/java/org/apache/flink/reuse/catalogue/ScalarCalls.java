package org.apache.flink.reuse.catalogue;

import org.apache.flink.reuse.analysis.Effects;
import org.apache.flink.reuse.analysis.Finding;
import org.apache.flink.reuse.analysis.MethodRef;
import org.apache.flink.reuse.analysis.Script;
import org.apache.flink.reuse.analysis.Shape;
import org.apache.flink.reuse.analysis.Slot;
import org.apache.flink.reuse.analysis.Unprovable;
import org.apache.flink.table.functions.ScalarFunction;

import javax.annotation.Nullable;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

import static org.apache.flink.reuse.catalogue.OperatorScripts.unknown;

/** What generated code does by calling one object of the job's. Its bytecode is read on demand. */
final class ScalarCalls {
    /** What a row can be changed through, beside Flink's classes, whose methods are unknown. */
    private static final Class<?>[] PARTS_OF_ROWS = {
        Object[].class,
        byte[].class,
        boolean[].class,
        short[].class,
        int[].class,
        long[].class,
        float[].class,
        double[].class,
        LinkedHashMap.class
    };

    private final Object function;
    private final Supplier<Set<Class<?>>> replaced;
    private final Shape bytes = new Shape(byte[].class, null);

    @Nullable private Effects effects;
    @Nullable private String whyUnknown;

    /** {@code replaced} gives the types that a {@code readResolve} of the operator may return. */
    ScalarCalls(Object function, Supplier<Set<Class<?>>> replaced) {
        this.function = function;
        this.replaced = replaced;
    }

    /** Why the function must own the binary columns that it is handed; null if it need not. */
    @Nullable
    String claimOnBytes() {
        if (SqlFunctions.takesOnlyValues(function)) {
            return null;
        }
        return analyse() ? Objects.toString(effects.claim(bytes), null) : whyUnknown;
    }

    /** How a call may change a row that it reaches through a static, say; null if it cannot. */
    @Nullable
    String disturbance() {
        if (!analyse()) {
            return whyUnknown;
        }
        return Stream.of(PARTS_OF_ROWS)
                .map(effects::disturbance)
                .filter(Objects::nonNull)
                .findFirst()
                .map(Finding::toString)
                .orElse(null);
    }

    private boolean analyse() {
        if (effects == null && whyUnknown == null) {
            try {
                List<Slot> none = Collections.emptyList();
                List<Slot> input = Collections.singletonList(Slot.of(byte[].class, bytes));
                effects = Effects.of(script(), replaced.get(), input, none, none);
                whyUnknown = Objects.toString(effects.impostor(), null);
            } catch (Unprovable e) {
                whyUnknown =
                        SqlFunctions.describe(function) + " may do anything: " + e.getMessage();
            }
        }
        return whyUnknown == null;
    }

    private Script script() {
        if (!(function instanceof ScalarFunction)) {
            throw new Unprovable("only scalar functions are analysed");
        }
        ScalarFunction scalar = (ScalarFunction) function;
        Script[] calls =
                SqlFunctions.evalMethods(scalar).stream()
                        .map(eval -> callOf(scalar, eval))
                        .toArray(Script[]::new);
        return (in, none) -> {
            Script.betweenRecords(
                    (a, b) -> {
                        scalar.open(unknown());
                        scalar.close();
                    });
            for (Script call : calls) {
                // The cast to a parameter's type sorts out which of the two it may be.
                call.run(in != null ? in : unknown(), null);
            }
        };
    }

    /** Any other type is converted by code that is not analysed, or may wrap a byte array. */
    private static Script callOf(ScalarFunction function, Method eval) {
        if (!Stream.concat(Stream.of(eval.getParameterTypes()), Stream.of(eval.getReturnType()))
                .allMatch(type -> type == byte[].class || SqlFunctions.isDetached(type))) {
            throw new Unprovable("its eval uses more than strings, numbers, times and byte arrays");
        }
        if (Modifier.isStatic(eval.getModifiers())) {
            throw new Unprovable("its eval is static");
        }
        MethodRef ref = MethodRef.to(function.getClass(), eval);
        switch (eval.getParameterCount()) {
            case 0:
                return (x, none) -> ref.call(function);
            case 1:
                return (x, none) -> ref.call(function, x);
            case 2:
                return (x, none) -> ref.call(function, x, x);
            case 3:
                return (x, none) -> ref.call(function, x, x, x);
            case 4:
                return (x, none) -> ref.call(function, x, x, x, x);
            case 5:
                return (x, none) -> ref.call(function, x, x, x, x, x);
            default:
                throw new Unprovable("its eval has more than five parameters");
        }
    }
}
