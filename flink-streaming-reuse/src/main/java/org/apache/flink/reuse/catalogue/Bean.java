package org.apache.flink.reuse.catalogue;

import org.apache.flink.reuse.analysis.Accessors;
import org.apache.flink.reuse.analysis.Constructors;
import org.apache.flink.table.types.logical.StructuredType;

import javax.annotation.Nullable;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

import static org.apache.flink.table.types.extraction.ExtractionUtils.getStructuredField;
import static org.apache.flink.table.types.extraction.ExtractionUtils.getStructuredFieldGetter;
import static org.apache.flink.table.types.extraction.ExtractionUtils.getStructuredFieldSetter;
import static org.apache.flink.table.types.extraction.ExtractionUtils.isStructuredFieldDirectlyReadable;
import static org.apache.flink.table.types.extraction.ExtractionUtils.isStructuredFieldDirectlyWritable;

/** The class of a structured type, with the members that its generated converter calls. */
public final class Bean {
    private final Class<?> type;
    private final List<Field> fields;
    private final boolean usesDefaultConstructor;

    Bean(StructuredType structured, String converterSource) {
        this.type = structured.getImplementationClass().orElseThrow(IllegalStateException::new);
        this.fields =
                structured.getAttributes().stream()
                        .map(attribute -> getStructuredField(type, attribute.getName()))
                        .collect(Collectors.toList());
        this.usesDefaultConstructor =
                converterSource.contains(" = new " + type.getCanonicalName() + "();");
    }

    Class<?> type() {
        return type;
    }

    /** The field behind a column. */
    public Field field(int column) {
        return fields.get(column);
    }

    /** What taking an object apart does beyond reading its fields; null if nothing. */
    @Nullable
    public String effectOfReading() {
        for (Field field : fields) {
            if (!isStructuredFieldDirectlyReadable(field)) {
                Method getter = getStructuredFieldGetter(type, field).orElse(null);
                if (getter == null || !Accessors.gets(getter, field)) {
                    return describe("getter", field) + " does more than return it";
                }
            }
        }
        return null;
    }

    /** What making an object does beyond assigning its fields; null if nothing. */
    @Nullable
    public String effectOfMaking() {
        if (!usesDefaultConstructor) {
            for (Constructor<?> constructor : type.getConstructors()) {
                if (constructor.getParameterCount() == fields.size()
                        && !Accessors.assigns(constructor, fields)) {
                    return "the constructor of "
                            + type.getSimpleName()
                            + " does more than assign its parameters";
                }
            }
            return null;
        }
        for (Field field : fields) {
            if (!isStructuredFieldDirectlyWritable(field)) {
                Method setter = getStructuredFieldSetter(type, field).orElse(null);
                if (setter == null || !Accessors.sets(setter, field)) {
                    return describe("setter", field) + " does more than assign it";
                }
            }
        }
        return Objects.toString(Constructors.effectOfDefault(type, Collections.emptySet()), null);
    }

    private String describe(String accessor, Field field) {
        return "the " + accessor + " of " + type.getSimpleName() + "." + field.getName();
    }
}
