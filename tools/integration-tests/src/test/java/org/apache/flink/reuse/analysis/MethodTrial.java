package org.apache.flink.reuse.analysis;

import com.google.gson.JsonObject;
import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.util.Utf8;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One call, made for real and on the abstract heap, where each mutable object has a twin. The heap
 * must allow all that really happened: each change, each reference and each part of the result.
 */
final class MethodTrial {
    /** For the objects that earlier calls made. A later call must not give one as new. */
    private final Set<Object> madeEarlier;

    private final Set<Object> madeNow = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Machine machine = new Machine(16);
    private final Map<Object, Node> twins = new IdentityHashMap<>();
    private final Map<Object, List<Object>> before = new IdentityHashMap<>();
    private final Set<List<Object>> visited = new HashSet<>();
    private final List<String> faults = new ArrayList<>();

    MethodTrial(Set<Object> madeEarlier) {
        this.madeEarlier = madeEarlier;
    }

    /** The faults; null if the real call throws. An instance method's receiver comes first. */
    List<String> run(Executable member, List<Object> operands) throws Exception {
        List<Refs> arguments = new ArrayList<>();
        for (Object operand : operands) {
            arguments.add(twinOf(operand));
        }
        Object result;
        try {
            result = invoke(member, operands);
        } catch (InvocationTargetException e) {
            return null;
        }
        Refs[] returned = {Refs.NONE};
        if (member instanceof Constructor) {
            Class<?> type = member.getDeclaringClass();
            returned[0] =
                    Shape.isValue(type)
                            ? machine.heap.value(type)
                            : Refs.of(machine.heap.add(Node.Kind.EXACT, type));
            arguments.add(0, returned[0]);
        }
        machine.runToFixpoint(
                root ->
                        returned[0] =
                                returned[0].plus(machine.invoke(Call.of(member, arguments), root)));

        for (Object object : new ArrayList<>(twins.keySet())) {
            Node twin = twins.get(object);
            if (twin.escaped == null) {
                if (twin.written == null && !same(before.get(object), stateOf(object))) {
                    faults.add("changes a " + twin.type.getName());
                }
                checkParts(object, Refs.of(twin));
            }
        }
        if (!(member instanceof Method method) || !method.getReturnType().isPrimitive()) {
            check(result, returned[0]);
        }
        madeEarlier.addAll(madeNow);
        return faults;
    }

    private static Object invoke(Executable member, List<Object> operands) throws Exception {
        member.setAccessible(true);
        if (member instanceof Constructor<?> constructor) {
            return constructor.newInstance(operands.toArray());
        }
        boolean isStatic = Modifier.isStatic(member.getModifiers());
        return ((Method) member)
                .invoke(
                        isStatic ? null : operands.get(0),
                        operands.subList(isStatic ? 0 : 1, operands.size()).toArray());
    }

    private Refs twinOf(Object object) throws Exception {
        if (object == null) {
            return Refs.NONE;
        } else if (object instanceof Class) {
            return machine.heap.value(Class.class, object);
        } else if (isValue(object)) {
            return machine.heap.value(
                    object instanceof ByteString ? ByteString.class : object.getClass());
        } else if (!twins.containsKey(object)) {
            Node twin = machine.heap.add(Node.Kind.EXACT, object.getClass());
            twins.put(object, twin);
            before.put(object, stateOf(object));
            for (Map.Entry<String, List<Object>> field : partsOf(object).entrySet()) {
                for (Object part : field.getValue()) {
                    machine.heap.link(twin, field.getKey(), twinOf(part), null);
                }
            }
            if (twin.type.getSimpleName().equals("ObjectReader")) {
                machine.heap.link(
                        twin,
                        "[token",
                        twinOf(
                                MethodUtils.invokeMethod(
                                        MethodUtils.invokeMethod(object, "getValueType"),
                                        "getRawClass")),
                        null);
            }
        }
        return Refs.of(twins.get(object));
    }

    private static boolean isValue(Object object) {
        return Shape.isValue(object.getClass()) || object instanceof ByteString;
    }

    private void check(Object object, Refs refs) throws Exception {
        if (object == null) {
            return;
        }
        Node twin = twins.get(object);
        if (twin != null) {
            if (refs.filter(node -> node == twin).isEmpty()
                    && !(refs.hasOutside() && twin.escaped != null)) {
                faults.add("gives away a " + twin.type.getName());
            }
            return;
        }
        Refs fitting =
                refs.filter(
                        node ->
                                !twins.containsValue(node)
                                        && (node.kind == Node.Kind.EXACT
                                                ? node.type == object.getClass()
                                                : node.type.isInstance(object)));
        if (fitting.isEmpty()) {
            faults.add("gives a " + object.getClass().getName());
        } else if (!isValue(object)
                && visited.add(List.of(System.identityHashCode(object), fitting))) {
            boolean claimedNew =
                    fitting.filter(node -> !node.isTracked() || node.escaped != null).isEmpty();
            if (claimedNew && madeEarlier.contains(object) && !isEmptyView(object)) {
                faults.add("gives the same " + object.getClass().getName() + " twice");
            }
            madeNow.add(object);
            checkParts(object, fitting);
        }
    }

    /** The JDK has constants for these, which nothing can change. */
    private static boolean isEmptyView(Object object) {
        return object.getClass().getName().startsWith("java.util.Collections$Empty")
                || object.equals(Optional.empty());
    }

    private void checkParts(Object object, Refs holders) throws Exception {
        for (Map.Entry<String, List<Object>> field : partsOf(object).entrySet()) {
            Refs parts = Refs.NONE;
            for (Node holder : holders) {
                parts = parts.plus(machine.heap.load(holder, field.getKey(), false));
            }
            for (Object part : field.getValue()) {
                check(part, parts);
            }
        }
    }

    /** What the object holds, by the names that the heap has for it. */
    private static Map<String, List<Object>> partsOf(Object object) throws Exception {
        Map<String, List<Object>> parts = new LinkedHashMap<>();
        List<Object> items = new ArrayList<>();
        if (object instanceof Map<?, ?> map) {
            parts.put(Shape.KEYS, new ArrayList<>(map.keySet()));
            items.addAll(map.values());
        } else if (object instanceof Map.Entry<?, ?> entry) {
            parts.put(Shape.KEYS, List.of(entry.getKey()));
            items.add(entry.getValue());
        } else if (object instanceof Iterable<?> iterable) {
            iterable.forEach(items::add);
        } else if (object instanceof Iterator<?> iterator) {
            iterator.forEachRemaining(items::add);
        } else if (object instanceof Stream<?> stream) {
            stream.forEach(items::add);
        } else if (object instanceof Optional<?> optional) {
            optional.ifPresent(items::add);
        } else if (object instanceof JsonObject tree) {
            tree.entrySet().forEach(entry -> items.add(entry.getValue()));
        } else if (object instanceof Object[] array) {
            Collections.addAll(items, array);
        } else if (object instanceof GenericData.Record) {
            Collections.addAll(items, (Object[]) FieldUtils.readField(object, "values", true));
        } else if (object instanceof GenericRecordBuilder) {
            return partsOf(FieldUtils.readField(object, "record", true));
        } else if (!ClassFiles.isSummarized(object.getClass())) {
            for (Field field : JsonTree.fieldsOf(object.getClass())) {
                if (!ClassFiles.isSummarized(field.getDeclaringClass())) {
                    parts.put(
                            field.getName(),
                            Collections.singletonList(FieldUtils.readField(field, object, true)));
                }
            }
        }
        parts.put(Shape.ITEMS, items);
        return parts;
    }

    /** Its own parts, and its text where that shows no part's state. */
    private static List<Object> stateOf(Object object) throws Exception {
        List<Object> state = new ArrayList<>();
        partsOf(object).values().forEach(state::addAll);
        if (object instanceof byte[] bytes) {
            state.add(Arrays.toString(bytes));
        } else if (object instanceof Utf8
                || object instanceof Message.Builder
                || object instanceof ByteBuffer) {
            state.add(object.toString());
        } else if (!ClassFiles.isSummarized(object.getClass())) {
            for (Field field : FieldUtils.getAllFieldsList(object.getClass())) {
                if (field.getType().isPrimitive() && !Modifier.isStatic(field.getModifiers())) {
                    state.add(FieldUtils.readField(field, object, true));
                }
            }
        }
        return state;
    }

    private static boolean same(List<Object> first, List<Object> second) {
        boolean same = first.size() == second.size();
        for (int i = 0; same && i < first.size(); i++) {
            Object part = first.get(i);
            same =
                    part == second.get(i)
                            || (part != null && isValue(part) && part.equals(second.get(i)));
        }
        return same;
    }
}
