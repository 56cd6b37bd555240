package org.apache.flink.reuse.catalogue;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.table.functions.UserDefinedFunction;

import org.apache.commons.lang3.ClassUtils;

import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What is known of the objects that generated code is given, SQL functions above all. */
final class SqlFunctions {
    /** Built-in functions, and converters, which run only as part of a function's call. */
    private static final Pattern FLINKS =
            Pattern.compile(
                    "org\\.apache\\.flink\\.table\\.(runtime\\.functions\\.(scalar|table)\\."
                            + "|data\\.conversion\\.|data\\.util\\.DataFormatConverters\\$).*");

    /** Immutable, or converted to and from a row's column by value. */
    private static final List<Class<?>> DETACHED =
            Arrays.asList(
                    String.class,
                    String[].class,
                    BigDecimal.class,
                    LocalDate.class,
                    LocalTime.class,
                    LocalDateTime.class,
                    Instant.class,
                    Duration.class,
                    Period.class,
                    java.sql.Date.class,
                    java.sql.Time.class,
                    java.sql.Timestamp.class);

    private SqlFunctions() {}

    static boolean isUserCode(Object reference) {
        if (reference instanceof TypeSerializer) {
            return !Columns.isFlinksOwn((TypeSerializer<?>) reference);
        }
        return !FLINKS.matcher(reference.getClass().getName()).matches();
    }

    static String describe(Object userCode) {
        return (userCode instanceof UserDefinedFunction ? "the function " : "")
                + Owners.shortName(userCode.getClass().getName());
    }

    /** Whether the function can get hold of no part of a row through its arguments. */
    static boolean takesOnlyValues(Object function) {
        return (function instanceof ScalarFunction || function instanceof TableFunction)
                && evalMethods(function).stream()
                        .flatMap(method -> Arrays.stream(method.getParameterTypes()))
                        .allMatch(SqlFunctions::isDetached);
    }

    /** Whether the function neither gets hold of a part of a row nor makes one. */
    static boolean exchangesOnlyValues(Object function) {
        return function instanceof ScalarFunction
                && takesOnlyValues(function)
                && evalMethods(function).stream()
                        .map(Method::getReturnType)
                        .allMatch(SqlFunctions::isDetached);
    }

    /** A table function that emits at the end is joined with the last row, long after its call. */
    static boolean mayEmitAtTheEnd(Object function) throws NoSuchMethodException {
        return function instanceof TableFunction
                && (function.getClass().getMethod("finish").getDeclaringClass()
                                != TableFunction.class
                        || function.getClass().getMethod("close").getDeclaringClass()
                                != UserDefinedFunction.class);
    }

    /** Generated code can call any of these overloads. */
    static List<Method> evalMethods(Object function) {
        return Arrays.stream(function.getClass().getMethods())
                .filter(method -> method.getName().equals("eval"))
                .collect(Collectors.toList());
    }

    static boolean isDetached(Class<?> type) {
        return ClassUtils.isPrimitiveOrWrapper(type) || DETACHED.contains(type);
    }
}
