package org.apache.flink.reuse.plan;

import org.apache.flink.reuse.analysis.Shape;

import org.apache.commons.lang3.reflect.MethodUtils;

import javax.annotation.Nullable;

import java.math.BigDecimal;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Collection;
import java.util.function.Predicate;

/** Avro's copy converts a logical value to its raw type and back, which drops excess digits. */
final class AvroLogicalTypes {
    private AvroLogicalTypes() {}

    /** The converted value; null if the model has no conversion for this schema. */
    @Nullable
    static Shape shapeOf(AvroSchema schema, Object model, RecordForm form)
            throws ReflectiveOperationException {
        Object logical = schema.logicalType();
        if (logical == null) {
            return null;
        }
        String name = (String) MethodUtils.invokeMethod(logical, "getName");
        Shape shape = null;
        for (Object conversion :
                (Collection<?>) MethodUtils.invokeMethod(model, "getConversions")) {
            if (!conversion.getClass().getName().startsWith("org.apache.avro.")) {
                throw new UnknownForm("Avro's copy runs " + conversion.getClass().getName());
            } else if (name.equals(MethodUtils.invokeMethod(conversion, "getLogicalTypeName"))) {
                shape =
                        new Shape(
                                (Class<?>) MethodUtils.invokeMethod(conversion, "getConvertedType"),
                                null);
            }
        }
        if (shape != null) {
            form.recreated.add(shape.type());
            if (!name.equals("date") && !name.equals("uuid")) {
                shape.requireSetting(schema.toString());
                form.internalsOf(shape).require(hasNoExcessDigits(name, logical));
            }
        }
        return shape;
    }

    private static Predicate<Object> hasNoExcessDigits(String name, Object logical)
            throws ReflectiveOperationException {
        if (name.equals("decimal")) {
            int scale = (Integer) MethodUtils.invokeMethod(logical, "getScale");
            return value -> ((BigDecimal) value).scale() == scale;
        } else if (!name.matches("(time|timestamp|local-timestamp)-(millis|micros)")) {
            throw new UnknownForm("how Avro copies a " + name + " is not known");
        }
        int unit = name.endsWith("millis") ? 1_000_000 : 1_000;
        return value -> ((TemporalAccessor) value).get(ChronoField.NANO_OF_SECOND) % unit == 0;
    }
}
