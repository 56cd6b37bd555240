package org.apache.flink.reuse.plan;

import org.apache.commons.lang3.reflect.MethodUtils;

import javax.annotation.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** One of Avro's schemas, read by reflection since Avro comes with the job. */
final class AvroSchema {
    private final Object schema;

    AvroSchema(Object schema) {
        this.schema = schema;
    }

    /** The schema in one of Flink's SerializableAvroSchemas. */
    static AvroSchema heldBy(Object holder) {
        Object schema = RecordForm.read(holder, "schema");
        if (schema == null) {
            throw new UnknownForm("its Avro serializer has no schema");
        }
        return new AvroSchema(schema);
    }

    /** The name of a constant of {@code Schema.Type}. */
    String type() throws ReflectiveOperationException {
        return ((Enum<?>) call("getType")).name();
    }

    String fullName() throws ReflectiveOperationException {
        return (String) call("getFullName");
    }

    AvroSchema items() throws ReflectiveOperationException {
        return new AvroSchema(call("getElementType"));
    }

    AvroSchema values() throws ReflectiveOperationException {
        return new AvroSchema(call("getValueType"));
    }

    List<AvroSchema> fields() throws ReflectiveOperationException {
        List<AvroSchema> fields = new ArrayList<>();
        for (Object field : (List<?>) call("getFields")) {
            fields.add(new AvroSchema(MethodUtils.invokeMethod(field, "schema")));
        }
        return fields;
    }

    /** The branches of a union, or else the schema itself. */
    List<AvroSchema> branches() throws ReflectiveOperationException {
        List<?> types =
                type().equals("UNION")
                        ? (List<?>) call("getTypes")
                        : Collections.singletonList(schema);
        List<AvroSchema> branches = new ArrayList<>();
        types.forEach(branch -> branches.add(new AvroSchema(branch)));
        return branches;
    }

    @Nullable
    Object logicalType() throws ReflectiveOperationException {
        return call("getLogicalType");
    }

    boolean namesJavaClass() throws ReflectiveOperationException {
        Map<?, ?> properties = (Map<?, ?>) call("getObjectProps");
        return properties.containsKey("java-class") || properties.containsKey("java-key-class");
    }

    /** Compares schemas by their text, since equals overlooks docs and aliases. */
    Predicate<Object> matcher() {
        String text = toString();
        return new Predicate<Object>() {
            private Object accepted = schema;
            @Nullable private Object refused;

            @Override
            public boolean test(@Nullable Object other) {
                if (other != accepted && other != refused && other != null) {
                    if (other.getClass() == schema.getClass() && text.equals(other.toString())) {
                        accepted = other;
                    } else {
                        refused = other;
                    }
                }
                return other == accepted;
            }
        };
    }

    private Object call(String getter) throws ReflectiveOperationException {
        Class<?> api =
                Class.forName("org.apache.avro.Schema", false, schema.getClass().getClassLoader());
        return api.getMethod(getter).invoke(schema);
    }

    @Override
    public String toString() {
        return schema.toString();
    }
}
