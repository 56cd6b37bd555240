package org.apache.flink.reuse.catalogue;

import org.apache.flink.table.data.conversion.DataStructureConverter;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.StructuredType;

import javax.annotation.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A converter between a value of SQL and its Java form, with the converters of its parts. */
public final class Conversion {
    /** How the Java form relates to the internal one. */
    public enum Kind {
        /** Converted by value, and a second round trip changes nothing. */
        EXACT,
        /** The same, for a {@code BigDecimal} that fits its type. */
        DECIMAL,
        /** The same, for a {@code LocalDate} of the usual years. */
        DATE,
        /** Converted by value, but perhaps with a loss. */
        LOSSY,
        /** Both forms are one array of numbers or bytes, or wrap it. */
        SHARED_ARRAY,
        ROW,
        STRUCTURED,
        /** An array, a list or a map whose elements are converted one by one. */
        CONTAINER,
        UNKNOWN
    }

    private static final String PACKAGE = DataStructureConverter.class.getPackage().getName() + ".";

    private static final Pattern EXACT =
            Pattern.compile(
                    "(StringString|TimeLocalTime|TimestampLocalDateTime|LocalZonedTimestampInstant"
                            + "|DayTimeIntervalDuration)Converter");

    private static final Pattern LOSSY =
            Pattern.compile(
                    "(DateDate|TimeTime|TimeLong|TimestampTimestamp|YearMonthIntervalPeriod"
                            + "|LocalZonedTimestamp(Int|Long|Timestamp))Converter");

    private static final Pattern PRIMITIVE_ARRAY =
            Pattern.compile("Array(Boolean|Byte|Short|Int|Long|Float|Double)ArrayConverter");

    private static final Pattern GETTER_CALL = Pattern.compile(" external\\.([^ .(]+)\\(\\)");

    private final Object converter;
    private final LogicalType type;
    private final List<Conversion> parts = new ArrayList<>();
    private final Kind kind;

    @Nullable private Bean bean;

    /** Of the class that the converter of a structured type generates. */
    private String source = "";

    private Conversion(Object converter, LogicalType type) throws ReflectiveOperationException {
        this.converter = converter;
        this.type = type;
        this.kind = classify();
    }

    /** Also takes the wrapper that a connector is given. */
    static Conversion of(Object converter, LogicalType type) throws ReflectiveOperationException {
        boolean isWrapper =
                converter
                        .getClass()
                        .getName()
                        .matches(
                                "org\\.apache\\.flink\\.table\\.runtime\\.connector\\."
                                        + "(source|sink)\\.DataStructureConverterWrapper");
        return new Conversion(
                isWrapper ? PrivateFields.read(converter, "structureConverter") : converter, type);
    }

    private Kind classify() throws ReflectiveOperationException {
        String name = converter.getClass().getName().replace(PACKAGE, "");
        switch (name) {
            case "IdentityConverter":
                return identity();
            case "DecimalBigDecimalConverter":
                return Kind.DECIMAL;
            case "DateLocalDateConverter":
                return Kind.DATE;
            case "RowRowConverter":
                addFields();
                return Kind.ROW;
            case "StructuredObjectConverter":
                addFields();
                source = (String) PrivateFields.read(converter, "generatedCode");
                // The type of a whole record from a DataStream is known only as that of a row.
                bean =
                        type instanceof StructuredType
                                ? new Bean((StructuredType) type, source)
                                : null;
                return Kind.STRUCTURED;
            case "ArrayObjectArrayConverter":
                return addElements(converter);
            case "ArrayListConverter":
                return addElements(PrivateFields.read(converter, "elementsConverter"));
            case "MapMapConverter":
                // The copy of a map rounds and re-encodes its entries.
                return Kind.UNKNOWN;
            default:
                if (PRIMITIVE_ARRAY.matcher(name).matches()) {
                    return Kind.SHARED_ARRAY;
                }
                return EXACT.matcher(name).matches()
                        ? Kind.EXACT
                        : LOSSY.matcher(name).matches() ? Kind.LOSSY : Kind.UNKNOWN;
        }
    }

    private Kind identity() {
        if (type.is(LogicalTypeFamily.BINARY_STRING)) {
            return Kind.SHARED_ARRAY;
        }
        boolean isImmutable =
                type.is(LogicalTypeRoot.BOOLEAN)
                        || type.isAnyOf(
                                LogicalTypeFamily.NUMERIC,
                                LogicalTypeFamily.DATETIME,
                                LogicalTypeFamily.INTERVAL);
        return isImmutable ? Kind.EXACT : Kind.UNKNOWN;
    }

    /** The type may have more columns than the converter: metadata comes last. */
    private void addFields() throws ReflectiveOperationException {
        Object[] fields = (Object[]) PrivateFields.read(converter, "fieldConverters");
        for (int i = 0; i < fields.length; i++) {
            parts.add(new Conversion(fields[i], type.getChildren().get(i)));
        }
    }

    private Kind addElements(Object arrayConverter) throws ReflectiveOperationException {
        Object element = PrivateFields.read(arrayConverter, "elementConverter");
        Conversion elements = new Conversion(element, type.getChildren().get(0));
        if (((DataStructureConverter<?, ?>) element).isIdentityConversion()) {
            return elements.kind == Kind.EXACT ? Kind.SHARED_ARRAY : Kind.UNKNOWN;
        }
        parts.add(elements);
        return Kind.CONTAINER;
    }

    public Kind kind() {
        return kind;
    }

    public LogicalType type() {
        return type;
    }

    public List<Conversion> parts() {
        return Collections.unmodifiableList(parts);
    }

    /** Null unless the Java form is a structured type's class. */
    @Nullable
    public Bean bean() {
        return bean;
    }

    /** The structured types in the whole. */
    public List<Bean> beans() {
        List<Bean> beans = new ArrayList<>();
        if (bean != null) {
            beans.add(bean);
        }
        parts.forEach(part -> beans.addAll(part.beans()));
        return beans;
    }

    /** The names of the methods that are called to take the structured types apart. */
    Set<String> getters() {
        Set<String> names = new TreeSet<>();
        for (Matcher call = GETTER_CALL.matcher(source); call.find(); ) {
            names.add(call.group(1));
        }
        parts.forEach(part -> names.addAll(part.getters()));
        return names;
    }

    /** The first part, or the whole, that is of one of these kinds; null if there is none. */
    @Nullable
    public Conversion find(Kind... kinds) {
        for (Kind wanted : kinds) {
            if (kind == wanted) {
                return this;
            }
        }
        return parts.stream()
                .map(part -> part.find(kinds))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** A part through which the two forms may share something mutable; null if there is none. */
    @Nullable
    Conversion sharedPart() {
        return find(Kind.SHARED_ARRAY, Kind.UNKNOWN);
    }

    /** Whether both make the same objects of the same value. */
    boolean isLike(Conversion other) throws ReflectiveOperationException {
        if (converter.getClass() != other.converter.getClass()
                || parts.size() != other.parts.size()
                || !getters().equals(other.getters())
                || (kind == Kind.ROW && !names().equals(other.names()))) {
            return false;
        }
        for (int i = 0; i < parts.size(); i++) {
            if (!parts.get(i).isLike(other.parts.get(i))) {
                return false;
            }
        }
        return true;
    }

    private Object names() throws ReflectiveOperationException {
        return PrivateFields.read(converter, "positionByName");
    }

    @Override
    public String toString() {
        return type.copy(true).asSummaryString();
    }
}
