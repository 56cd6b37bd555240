package org.apache.flink.reuse.serialization.avro;

import org.apache.avro.Conversion;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalType;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.io.Decoder;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificRecordBase;

import javax.annotation.Nullable;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;

/** Turns a schema into a source of nodes that read the values Avro's own datum reader would. */
final class NodePlanner {

    private final GenericData data;
    private final IdentityHashMap<Schema, Supplier<Node>> records = new IdentityHashMap<>();
    private boolean metCustomString;

    NodePlanner(GenericData data) {
        this.data = data;
    }

    /**
     * If so, the plan is of no use: only Avro may decide which classes a schema can instantiate.
     */
    boolean metCustomString() {
        return metCustomString;
    }

    Supplier<Node> plan(Schema schema) {
        LogicalType type = schema.getLogicalType();
        return plan(schema, type == null ? null : data.getConversionFor(type));
    }

    private Supplier<Node> plan(Schema schema, @Nullable Conversion<?> conversion) {
        Supplier<Node> raw = planUnconverted(schema);
        if (conversion == null) {
            return raw;
        }
        // A conversion may keep its argument, so that comes from a new node each time.
        LogicalType type = schema.getLogicalType();
        return shared(
                in ->
                        Conversions.convertToLogicalType(
                                raw.get().read(in), schema, type, conversion));
    }

    private Supplier<Node> planUnconverted(Schema schema) {
        switch (schema.getType()) {
            case RECORD:
                return planRecord(schema);
            case ARRAY:
                Supplier<Node> elements = plan(schema.getElementType());
                return () -> new Nodes.ArrayNode(schema, elements);
            case MAP:
                Node keys = string(schema, SpecificData.KEY_CLASS_PROP);
                Supplier<Node> values = plan(schema.getValueType());
                return () -> new Nodes.MapNode(keys, values);
            case UNION:
                List<Supplier<Node>> branches = new ArrayList<>();
                schema.getTypes().forEach(branch -> branches.add(plan(branch)));
                return () -> new Nodes.UnionNode(branches);
            case BYTES:
                return Nodes.BytesNode::new;
            default:
                return shared(leaf(schema));
        }
    }

    private Node leaf(Schema schema) {
        switch (schema.getType()) {
            case STRING:
                return string(schema, SpecificData.CLASS_PROP);
            case ENUM:
                Object[] symbols =
                        schema.getEnumSymbols().stream()
                                .map(name -> data.createEnum(name, schema))
                                .toArray();
                return in -> symbols[in.readEnum()];
            case FIXED:
                return in -> {
                    GenericFixed fixed = (GenericFixed) data.createFixed(null, schema);
                    in.readFixed(fixed.bytes(), 0, schema.getFixedSize());
                    return fixed;
                };
            case INT:
                return Decoder::readInt;
            case LONG:
                return Decoder::readLong;
            case FLOAT:
                return Decoder::readFloat;
            case DOUBLE:
                return Decoder::readDouble;
            case BOOLEAN:
                return Decoder::readBoolean;
            case NULL:
                return in -> null;
            default:
                throw new IllegalArgumentException("Unknown Avro type: " + schema);
        }
    }

    /**
     * A {@code Utf8} is never reused. It is handed out as a CharSequence, and kept like a String.
     */
    private Node string(Schema schema, String classProperty) {
        metCustomString |= data instanceof SpecificData && schema.getProp(classProperty) != null;
        if (GenericData.StringType.String.name().equals(schema.getProp(GenericData.STRING_PROP))) {
            return Decoder::readString;
        }
        return in -> in.readString(null);
    }

    private Supplier<Node> planRecord(Schema schema) {
        Supplier<Node> known = records.get(schema);
        if (known != null) {
            return known;
        }
        Object sample = data.newRecord(null, schema);
        boolean reusable = hasOnlySchemaFields(sample, schema);
        List<Supplier<Node>> fields = new ArrayList<>();
        Supplier<Node> plan = () -> new Nodes.RecordNode(data, schema, fields, reusable);
        // Registered first, as a field may refer back to this record.
        records.put(schema, plan);
        for (Schema.Field field : schema.getFields()) {
            fields.add(
                    sample instanceof SpecificRecordBase
                            ? plan(
                                    field.schema(),
                                    ((SpecificRecordBase) sample).getConversion(field.pos()))
                            : plan(field.schema()));
        }
        return plan;
    }

    /** A class that was not generated can hold more than its schema, which would go stale. */
    private static boolean hasOnlySchemaFields(Object record, Schema schema) {
        Class<?> type = record.getClass();
        return type == GenericData.Record.class
                || (type.getSuperclass() == SpecificRecordBase.class
                        && Arrays.stream(type.getDeclaredFields())
                                        .filter(field -> !Modifier.isStatic(field.getModifiers()))
                                        .count()
                                == schema.getFields().size());
    }

    private static Supplier<Node> shared(Node stateless) {
        return () -> stateless;
    }
}
