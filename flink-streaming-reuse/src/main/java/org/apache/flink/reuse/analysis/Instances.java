package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Handle;

import javax.annotation.Nullable;

import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;

/**
 * Puts the real objects that a script captures on the abstract heap, without running their code.
 */
final class Instances {
    private static final int MAX_OBJECTS = 200_000;
    private static final Set<String> SERIALIZATION_HOOKS =
            new HashSet<>(
                    Arrays.asList(
                            "readObject",
                            "readObjectNoData",
                            "readResolve",
                            "readExternal",
                            "writeReplace"));
    static final Finding GIVEN = Finding.of("it is part of the function");

    private final Heap heap;
    private final Summaries summaries = Summaries.get();
    private final IdentityHashMap<Object, Node> nodes = new IdentityHashMap<>();
    private final Map<Object, Node> nodesByOrigin = new LinkedHashMap<>();
    private final Map<Class<?>, List<Field>> fieldsByClass = new HashMap<>();
    private final Set<Node> inspected = new HashSet<>();
    private final Deque<Object> pending = new ArrayDeque<>();

    /** An object whose references cannot be seen, and which may thus share any of the others. */
    @Nullable private Class<?> hidden;

    private boolean hiddenArray;
    private boolean deserializationCode;

    Instances(Heap heap) {
        this.heap = heap;
    }

    Refs add(Object root) {
        Refs refs = refer(root, "");
        while (!pending.isEmpty()) {
            visit(pending.remove());
        }
        for (Node node : nodesByOrigin.values()) {
            if (hidden != null) {
                share(node, "holds a " + hidden.getName());
            } else if (hiddenArray && node.type.isArray()) {
                share(node, "holds a list that is backed by an array");
            }
        }
        heap.keep(refs, GIVEN);
        return refs;
    }

    boolean sawDeserializationCode() {
        return deserializationCode;
    }

    /** Objects of one class in one field share a node, which keeps a large table small. */
    private Refs refer(@Nullable Object object, Object origin) {
        if (object == null) {
            return Refs.NONE;
        }
        Class<?> type = object.getClass();
        if (summaries.isValue(type)) {
            return type == Class.class ? heap.value(type, object) : heap.value(type);
        }
        if (type == MethodRef.class) {
            return Refs.of(nodes.computeIfAbsent(object, ref -> ((MethodRef) ref).addTo(heap)));
        }
        if (isLambda(type) && !isPlainLambda(type)) {
            hidden = type;
            return heap.outside;
        }
        Node node = nodes.get(object);
        if (node == null) {
            if (nodes.size() == MAX_OBJECTS) {
                throw new Unprovable("its function holds more than " + MAX_OBJECTS + " objects");
            }
            node = nodesByOrigin.computeIfAbsent(Arrays.asList(origin, type), key -> create(type));
            nodes.put(object, node);
            pending.add(object);
        }
        return Refs.of(node);
    }

    private Node create(Class<?> type) {
        if (isLambda(type)) {
            return heap.add(Node.Kind.EXACT, type.getInterfaces()[0]);
        }
        Class<?> model = summaries.modelOf(type);
        return model != null ? heap.add(Node.Kind.MODEL, model) : heap.add(Node.Kind.EXACT, type);
    }

    private void visit(Object object) {
        Node node = nodes.get(object);
        Class<?> type = object.getClass();
        try {
            if (summaries.isLeaf(type)) {
                heap.makeForeign(node);
                share(node, "holds a " + type.getName());
            } else if (type.isArray()) {
                if (object instanceof Object[]) {
                    linkAll(node, Shape.ITEMS, Arrays.asList((Object[]) object));
                }
            } else if (isLambda(type)) {
                visitLambda(object, node);
            } else if (ClassFiles.isPlatform(type) && type != Object.class) {
                visitContainer(object, node);
            } else {
                if (summaries.isDescribed(type) && ClassFiles.isSummarized(type)) {
                    // Its summaries speak of other fields than its real ones.
                    heap.makeForeign(node);
                    share(node, "holds a " + type.getName());
                }
                for (Field field : fieldsOf(type, node)) {
                    heap.link(node, field.getName(), refer(field.get(object), field), null);
                }
            }
        } catch (ReflectiveOperationException | SecurityException e) {
            hide(node, type);
        }
    }

    private void visitContainer(Object object, Node node) {
        if (!summaries.isModelled(node)
                || !(object instanceof Collection || object instanceof Map)) {
            hide(node, object.getClass());
            return;
        }
        if (object instanceof Map) {
            linkAll(node, Shape.KEYS, ((Map<?, ?>) object).keySet());
            linkAll(node, Shape.ITEMS, ((Map<?, ?>) object).values());
        } else {
            linkAll(node, Shape.ITEMS, (Collection<?>) object);
        }
        Object order = null;
        if (object instanceof SortedMap) {
            order = ((SortedMap<?, ?>) object).comparator();
        } else if (object instanceof SortedSet) {
            order = ((SortedSet<?>) object).comparator();
        } else if (object instanceof PriorityQueue) {
            order = ((PriorityQueue<?>) object).comparator();
        }
        linkAll(node, "[order", Collections.singleton(order));
        if (object.getClass() == Arrays.asList().getClass()) {
            hiddenArray = true;
            share(node, "holds a list that is backed by an array");
        }
    }

    private void linkAll(Node holder, String field, Collection<?> objects) {
        Object origin = Arrays.asList(holder.type, field);
        for (Object object : objects) {
            heap.link(holder, field, refer(object, origin), null);
        }
    }

    private void visitLambda(Object object, Node node) throws ReflectiveOperationException {
        Class<?> type = object.getClass();
        Method writeReplace = type.getDeclaredMethod("writeReplace");
        writeReplace.setAccessible(true);
        SerializedLambda form = (SerializedLambda) writeReplace.invoke(object);
        if (node.lambda == null) {
            Handle implementation =
                    new Handle(
                            form.getImplMethodKind(),
                            form.getImplClass(),
                            form.getImplMethodName(),
                            form.getImplMethodSignature(),
                            false);
            node.lambda =
                    new Lambda(
                            type,
                            form.getFunctionalInterfaceMethodName(),
                            form.getFunctionalInterfaceMethodSignature(),
                            implementation,
                            form.getCapturedArgCount());
        }
        for (int i = 0; i < form.getCapturedArgCount(); i++) {
            Refs captured = refer(form.getCapturedArg(i), Arrays.asList(type, i));
            heap.link(node, Lambda.capture(i), captured, null);
        }
    }

    /** Also notes where deserializing ran code, which may have shared the object with anyone. */
    private List<Field> fieldsOf(Class<?> type, Node node) {
        if (!inspected.add(node)) {
            return fieldsByClass.get(type);
        }
        List<Field> fields = new ArrayList<>();
        for (Class<?> level = type; level != Object.class; level = level.getSuperclass()) {
            if (ClassFiles.isPlatform(level)) {
                if (!level.getName().equals("java.lang.Record")) {
                    hide(node, level);
                }
                break;
            }
            if (runsCodeWhenDeserialized(level)) {
                deserializationCode |= !summaries.isFramework(level);
                share(node, "holds a " + type.getName() + ", whose deserialization runs code");
            }
            for (Field field : level.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !field.getType().isPrimitive()) {
                    field.setAccessible(true);
                    fields.add(field);
                }
            }
        }
        fieldsByClass.put(type, fields);
        return fields;
    }

    /** A hook, or a constructor: that of a record, or of a base that is not serializable. */
    private static boolean runsCodeWhenDeserialized(Class<?> level) {
        for (Method method : level.getDeclaredMethods()) {
            if (SERIALIZATION_HOOKS.contains(method.getName())) {
                return true;
            }
        }
        return !Serializable.class.isAssignableFrom(level) || Constructors.isRecord(level);
    }

    private void hide(Node node, Class<?> type) {
        heap.makeForeign(node);
        hidden = type;
    }

    private void share(Node node, String why) {
        heap.escape(Refs.of(node), Finding.of("its function " + why));
    }

    private static boolean isLambda(Class<?> type) {
        return type.isSynthetic() && type.getName().contains("$$Lambda");
    }

    /** Whether a serialized form describes the lambda in full. */
    private static boolean isPlainLambda(Class<?> type) {
        List<Class<?>> interfaces = Arrays.asList(type.getInterfaces());
        return Serializable.class.isAssignableFrom(type)
                && !ClassFiles.isPlatform(type)
                && interfaces.size() == (interfaces.indexOf(Serializable.class) == 1 ? 2 : 1);
    }
}
