package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Handle;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;

import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;

import javax.annotation.Nullable;

import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The objects of one {@link TrialPath}, and the deeds that touching them amounts to. */
final class TrialHeap {
    private static final Pattern COLLECTIONS =
            Pattern.compile(
                    "java\\.util\\.(Array(List|Deque)|LinkedList|PriorityQueue"
                            + "|(Linked|concurrent\\.Concurrent)?Hash(Set|Map)|Tree(Set|Map))");

    final Set<Deed> deeds = new LinkedHashSet<>();

    /** What outlives a call: the function and its state. */
    final List<TrialValue> roots = new ArrayList<>();

    private final TrialPath path;
    private final IdentityHashMap<Object, TrialValue> reals = new IdentityHashMap<>();
    private final Map<String, TrialValue> statics = new HashMap<>();
    private int records;

    TrialHeap(TrialPath path) {
        this.path = path;
    }

    TrialValue nextRecord() {
        TrialValue record = TrialValue.data(1);
        record.isNull = false;
        record.inputPath = ++records == 1 ? Collections.emptyList() : null;
        return record;
    }

    static TrialValue allocate(Class<?> type) {
        TrialValue object = TrialValue.object(type);
        object.contents = TrialValue.Contents.BLANK;
        if (COLLECTIONS.matcher(type.getName()).matches()) {
            object.items = new ArrayList<>();
            object.itemsAreAll = true;
        }
        return object;
    }

    /** An object that the function was deserialized with. */
    TrialValue valueOf(@Nullable Object real) {
        if (real == null) {
            return TrialValue.ofNull();
        }
        TrialValue value = reals.get(real);
        if (value == null) {
            Class<?> type = real.getClass();
            value = allocate(type);
            reals.put(real, value);
            value.real = real;
            value.contents =
                    ClassFiles.isPlatform(type) || type.isArray()
                            ? TrialValue.Contents.UNKNOWN
                            : TrialValue.Contents.REAL;
            value.sources = Summaries.get().isValue(type) ? Collections.emptySet() : null;
            value.itemsAreAll =
                    value.itemsAreAll
                            && real instanceof Collection
                            && ((Collection<?>) real).isEmpty();
            if (type.isSynthetic() && real instanceof Serializable) {
                readLambda(real, value);
            }
        }
        return value;
    }

    private void readLambda(Object real, TrialValue value) {
        SerializedLambda form;
        try {
            form = (SerializedLambda) MethodUtils.invokeMethod(real, true, "writeReplace");
        } catch (ReflectiveOperationException e) {
            throw new Unprovable(e.toString());
        }
        value.lambdaHost = real.getClass();
        value.lambda =
                new Handle(
                        form.getImplMethodKind(),
                        form.getImplClass(),
                        form.getImplMethodName(),
                        form.getImplMethodSignature(),
                        false);
        for (int i = 0; i < form.getCapturedArgCount(); i++) {
            value.fields.put(Lambda.capture(i), valueOf(form.getCapturedArg(i)));
        }
    }

    /** A box of the function's, as the primitive that the code takes it for. */
    static TrialValue unboxed(@Nullable Object box, Type type) {
        if (box instanceof Boolean) {
            return TrialValue.ofInt((Boolean) box ? 1 : 0);
        }
        return box instanceof Integer && type.getSort() == Type.INT
                ? TrialValue.ofInt((Integer) box)
                : TrialValue.constant(type.getSize());
    }

    /** Others may assign a static at any time, so only its identity as a state's name counts. */
    TrialValue loadStatic(String name, Type type) {
        return type.getClassName().endsWith("StateDescriptor")
                ? statics.computeIfAbsent(name, key -> TrialValue.unknown(1))
                : TrialValue.unknown(type.getSize());
    }

    TrialValue load(TrialValue holder, String field, Type type) {
        dereference(holder);
        TrialValue value = holder.fields.get(field);
        if (value == null) {
            value = initial(holder, field, type);
            holder.fields.put(field, value);
        }
        return value.getSize() == type.getSize() ? value : TrialValue.unknown(type.getSize());
    }

    private TrialValue initial(TrialValue holder, String field, Type type) {
        boolean primitive = type.getSort() < Type.ARRAY;
        TrialValue value;
        switch (holder.contents) {
            case BLANK:
                return primitive
                        ? unboxed(type.getSort() == Type.BOOLEAN ? (Object) false : 0, type)
                        : TrialValue.ofNull();
            case REAL:
                Object real = readField(holder.real, field);
                value = primitive ? unboxed(real, type) : valueOf(real);
                break;
            case DATA:
                value = TrialValue.data(type.getSize());
                break;
            default:
                return TrialValue.unknown(type.getSize());
        }
        if (!primitive && value.outputPath == null) {
            value.inputPath = below(holder.inputPath, field);
            value.outputPath = below(holder.outputPath, field);
            value.keptAt = holder.keptAt;
        }
        return value;
    }

    @Nullable
    private static Object readField(Object real, String field) {
        try {
            Field only =
                    FieldUtils.getAllFieldsList(real.getClass()).stream()
                            .filter(each -> each.getName().equals(field))
                            .reduce(
                                    (one, other) -> {
                                        throw new Unprovable("two fields are named " + field);
                                    })
                            .orElseThrow(() -> new Unprovable("no field is named " + field));
            return FieldUtils.readField(only, real, true);
        } catch (IllegalAccessException | RuntimeException e) {
            throw new Unprovable(e.toString());
        }
    }

    void store(TrialValue holder, String field, TrialValue value, boolean isReference) {
        boolean named = field.charAt(0) != '[';
        change(holder, named ? "writes field \"" + field + "\" of" : "writes an element of");
        holder.fields.put(field, value);
        if (isReference) {
            holder.rearranged = true;
            link(holder, value, named ? "field \"" + field + "\"" : "an array");
        }
    }

    void link(TrialValue holder, TrialValue value, String place) {
        holder.links.put(value, path.finding(holder, "keeps it in " + place));
    }

    /** {@code action} is followed by what the object is to the function. */
    void change(TrialValue object, String action) {
        if (object.inputPath != null) {
            note(Deed.Kind.CHANGES_INPUT, object.inputPath, object, action + " its input");
        }
        if (object.outputPath != null) {
            String emitted = action + " a record that it has emitted";
            note(Deed.Kind.CHANGES_OUTPUT, object.outputPath, object, emitted);
            note(Deed.Kind.USES_OUTPUT, object.outputPath, object, emitted);
        }
        dereference(object);
    }

    void dereference(TrialValue object) {
        if (Boolean.TRUE.equals(object.isNull)) {
            throw path.thrown();
        }
        object.isNull = false;
        use(object);
    }

    void use(TrialValue object) {
        use(object, "uses a record after emitting it");
    }

    private void use(TrialValue object, String action) {
        if (object.outputPath != null) {
            note(Deed.Kind.USES_OUTPUT, object.outputPath, object, action);
        }
        if (object.inputPath != null && object.keptAt != null && records > 1) {
            deeds.add(new Deed(Deed.Kind.KEEPS_INPUT, object.inputPath, object.keptAt));
        }
    }

    /** Unknown code has had the object, and may have changed all that it leads to. */
    void forget(TrialValue object) {
        List<TrialValue> parts = object.parts();
        object.fields.clear();
        object.lambda = null;
        object.items = object.items == null ? null : new ArrayList<>();
        object.itemsAreAll = false;
        object.contents = TrialValue.Contents.UNKNOWN;
        object.rearranged = true;
        parts.forEach(this::forget);
    }

    void emit(TrialValue record) {
        emit(record, Collections.emptyList(), new HashSet<>());
    }

    /** Returns whether all the object's parts are those that it came with. */
    private boolean emit(TrialValue object, List<String> at, Set<TrialValue> visited) {
        if (Boolean.TRUE.equals(object.isNull) || !visited.add(object)) {
            return true;
        }
        use(object, "emits one object twice");
        if (object.outputPath == null) {
            object.outputPath = at;
        }
        boolean whole = !object.rearranged;
        for (Map.Entry<String, TrialValue> field : object.fields.entrySet()) {
            whole &= emit(field.getValue(), below(at, field.getKey()), visited);
        }
        if (object.inputPath != null) {
            Finding where = path.finding(object, "passes it on");
            deeds.add(new Deed(Deed.Kind.PASSES, object.inputPath, at, where));
            if (whole) {
                deeds.add(new Deed(Deed.Kind.PASSES_WHOLE, object.inputPath, at, where));
            }
        }
        return whole;
    }

    /** A field may be only scratch space, but what is in state or a collection is there for use. */
    void endCall() {
        Set<TrialValue> visited = new HashSet<>();
        roots.forEach(root -> outlive(root, null, false, visited));
    }

    private void outlive(
            TrialValue object,
            @Nullable Finding keptAt,
            boolean collected,
            Set<TrialValue> visited) {
        if (!visited.add(object)) {
            return;
        }
        object.keptAt = keptAt;
        if (collected && keptAt != null && object.inputPath != null) {
            deeds.add(new Deed(Deed.Kind.KEEPS_INPUT, object.inputPath, keptAt));
        }
        if (collected && keptAt != null && object.outputPath != null) {
            deeds.add(new Deed(Deed.Kind.USES_OUTPUT, object.outputPath, keptAt));
        }
        for (TrialValue part : object.parts()) {
            Finding link = collected ? keptAt : object.links.getOrDefault(part, keptAt);
            outlive(part, link, collected || object.items != null, visited);
        }
    }

    private void note(Deed.Kind kind, List<String> at, TrialValue object, String action) {
        deeds.add(new Deed(kind, at, path.finding(object, action)));
    }

    @Nullable
    private static List<String> below(@Nullable List<String> at, String field) {
        if (at == null) {
            return null;
        }
        List<String> longer = new ArrayList<>(at);
        longer.add(field);
        return longer;
    }
}
