package org.apache.flink.reuse.analysis;

import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.TypeUtils;

import javax.annotation.Nullable;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The word {@code bind}: what a JSON library does to make an object of a given type. It makes all
 * parts anew, and runs every constructor and setter that the library might choose.
 */
final class Binding {
    private static final int MAX_OBJECTS = 500;

    private static final List<Class<?>> NUMBERS =
            Arrays.asList(
                    Byte.class,
                    Short.class,
                    Integer.class,
                    Long.class,
                    Float.class,
                    Double.class,
                    BigInteger.class,
                    BigDecimal.class);

    private final SummaryRun run;

    /** The class of the library's maps; null if that is one of its own. */
    @Nullable private final Class<?> mapClass;

    /** The objects being filled. A recursive type leads back to one of them. */
    private final Map<Type, Refs> open = new HashMap<>();

    private int objects;

    private Binding(SummaryRun run, @Nullable Class<?> mapClass) {
        this.run = run;
        this.mapClass = mapClass;
    }

    /** A token is a class literal, or an instance of a subclass such as a TypeReference's. */
    static Refs bind(SummaryRun run, Refs tokens, @Nullable Class<?> mapClass) {
        Refs made = Refs.NONE;
        for (Node token : tokens) {
            Type base = token.type.getGenericSuperclass();
            if (token.detail instanceof Class) {
                Type type = (Type) token.detail;
                made = made.plus(new Binding(run, mapClass).make(type, type));
            } else if (token.kind == Node.Kind.MODEL) {
                made = made.plus(bind(run, run.load(Refs.of(token), "[token"), mapClass));
            } else if (token.kind == Node.Kind.EXACT
                    && token.type.getDeclaredMethods().length == 0
                    && base instanceof ParameterizedType
                    && ClassFiles.isSummarized(token.type.getSuperclass())) {
                Type type = ((ParameterizedType) base).getActualTypeArguments()[0];
                made = made.plus(new Binding(run, mapClass).make(type, type));
            } else {
                run.giveUp();
            }
        }
        return made;
    }

    /** The word {@code tree}: a new tree of the JSON library, whose top has this type. */
    static Refs tree(SummaryRun run, Class<?> type, Object path) {
        JsonTree tree = JsonTree.of(type);
        if (tree == null) {
            return run.giveUp();
        }
        Refs all = Refs.NONE;
        for (Class<?> member : tree.members()) {
            all =
                    all.plus(
                            !Summaries.get().isValue(member)
                                    ? Refs.of(run.allocateAt(Arrays.asList(path, member), member))
                                    : JsonTree.openField(member) == null
                                            ? run.value(member)
                                            : run.normal(member));
        }
        for (Node container : all.filter(Node::isTracked)) {
            run.store(Refs.of(container), Shape.ITEMS, all, true);
            run.store(Refs.of(container), Shape.KEYS, run.value(String.class), true);
        }
        return all.filter(node -> type.isAssignableFrom(node.type));
    }

    private Refs make(Type declared, Object path) {
        if (declared instanceof WildcardType) {
            return make(((WildcardType) declared).getUpperBounds()[0], path);
        } else if (declared instanceof TypeVariable) {
            // The library may resolve it further than this class does.
            return run.giveUp();
        } else if (open.containsKey(declared)) {
            return open.get(declared);
        }
        Class<?> type = TypeUtils.getRawType(declared, null);
        JsonTree tree = type == null ? null : JsonTree.of(type);
        if (type == null || objects > MAX_OBJECTS || type == Class.class) {
            return run.giveUp();
        } else if (type.isPrimitive()) {
            return Refs.NONE;
        } else if (type.isEnum()) {
            return constant(type, path);
        } else if (tree != null) {
            boolean own = tree.base().getPackage() == run.calledClass().getPackage();
            return own ? tree(run, type, path) : run.giveUp();
        } else if (type.isArray()) {
            return container(type, TypeUtils.getArrayComponentType(declared), path);
        } else if (ClassFiles.isPlatform(type)) {
            return platformObject(declared, type, path);
        }
        return bean(declared, type, path);
    }

    private Refs platformObject(Type declared, Class<?> type, Object path) {
        if (Summaries.get().isValue(type)) {
            return run.value(type);
        } else if (BoundClasses.isDate(type)) {
            return Refs.of(allocate(type, path));
        } else if (type == List.class || type == Collection.class || type == ArrayList.class) {
            return container(ArrayList.class, argument(declared, 0), path);
        } else if (type == Set.class || type == HashSet.class || type == LinkedHashSet.class) {
            Refs sets =
                    Refs.of(allocate(LinkedHashSet.class, path))
                            .plus(Refs.of(allocate(HashSet.class, path)))
                            .filter(set -> type.isAssignableFrom(set.type));
            return add(sets, make(argument(declared, 0), below(path, Shape.ITEMS)));
        } else if (mapClass == null) {
            return run.giveUp();
        } else if (type == Map.class || type == HashMap.class || type == LinkedHashMap.class) {
            Refs map = container(type == Map.class ? mapClass : type, argument(declared, 1), path);
            run.store(map, Shape.KEYS, keys(argument(declared, 0), path), true);
            return map;
        }
        return type == Object.class ? anything(path) : run.giveUp();
    }

    private Refs keys(Type declared, Object path) {
        Refs keys =
                declared == Object.class
                        ? run.value(String.class)
                        : make(declared, below(path, Shape.KEYS));
        return keys.filter(Node::isTracked).isEmpty() ? keys : run.giveUp();
    }

    /** Which of these an untyped value becomes depends on the input and on the features. */
    private Refs anything(Object path) {
        Refs all = run.value(String.class).plus(run.value(Boolean.class));
        for (Class<?> number : NUMBERS) {
            all = all.plus(run.value(number));
        }
        Refs map = Refs.of(allocate(mapClass, path));
        Refs containers =
                map.plus(Refs.of(allocate(ArrayList.class, path)))
                        .plus(Refs.of(allocate(Object[].class, path)));
        all = all.plus(containers).plus(Refs.of(allocate(byte[].class, path)));
        run.store(containers, Shape.ITEMS, all, true);
        run.store(map, Shape.KEYS, run.value(String.class), true);
        return all;
    }

    private Refs container(Class<?> type, Type items, Object path) {
        Refs container = Refs.of(allocate(type, path));
        run.store(container, Shape.ITEMS, make(items, below(path, Shape.ITEMS)), true);
        return container;
    }

    private Refs add(Refs collections, Refs items) {
        run.invoke(Call.of(Collection.class, "add", "(Ljava/lang/Object;)Z", collections, items));
        return collections;
    }

    private Refs constant(Class<?> type, Object path) {
        if (!BoundClasses.isPlain(type)) {
            return ClassFiles.isPlatform(type) ? run.value(type) : run.giveUp();
        }
        Refs constants = run.value(type);
        open.put(type, constants);
        Printing.print(run, constants);
        for (Method method : BoundClasses.methodsOf(type)) {
            if (BoundClasses.isAnnotated(method) && Modifier.isStatic(method.getModifiers())) {
                call(method, Refs.NONE, Collections.emptyMap(), path);
            }
        }
        return constants;
    }

    private Refs bean(Type declared, Class<?> type, Object path) {
        List<Method> methods = BoundClasses.methodsOf(type);
        if (!BoundClasses.isPlain(type)
                || Modifier.isAbstract(type.getModifiers())
                || methods.stream().anyMatch(Binding::isFactory)) {
            return run.giveUp();
        }
        Map<TypeVariable<?>, Type> variables = TypeUtils.getTypeArguments(declared, Object.class);
        Node node = allocate(type, path);
        Refs bean = Refs.of(node);
        open.put(declared, bean);
        Constructor<?>[] constructors = type.getDeclaredConstructors();
        Arrays.sort(constructors, Comparator.comparing(Constructor::toString));
        for (Constructor<?> constructor : constructors) {
            if (mayBeCreator(constructor)) {
                call(constructor, bean, variables, path);
            }
        }
        if (!Constructors.isRecord(type)) {
            for (Field field : FieldUtils.getAllFieldsList(type)) {
                assign(field, node, variables, path);
            }
        }
        for (Method method : methods) {
            if (isSetter(method)) {
                call(method, bean, variables, path);
            } else if (BoundClasses.isGetter(method) && hasNoSetter(method, methods)) {
                fillThrough(method, bean, variables, path);
            }
        }
        open.remove(declared);
        return bean;
    }

    private static boolean isFactory(Method method) {
        return Modifier.isStatic(method.getModifiers())
                && (BoundClasses.isAnnotated(method)
                        || method.getName().equals("valueOf")
                        || method.getName().equals("fromString"));
    }

    /**
     * Jackson also takes a constructor for one scalar, and one whose parameters are named, be it by
     * the JDK's {@code ConstructorProperties}, which Lombok adds.
     */
    private static boolean mayBeCreator(Constructor<?> constructor) {
        Class<?>[] types = constructor.getParameterTypes();
        return types.length == 0
                || (types.length == 1
                        && (types[0].isPrimitive() || Summaries.get().isValue(types[0])))
                || Constructors.isRecord(constructor.getDeclaringClass())
                || constructor.getDeclaredAnnotations().length > 0
                || Arrays.stream(constructor.getParameters()).anyMatch(BoundClasses::isAnnotated);
    }

    private static boolean isSetter(Method method) {
        return !Modifier.isStatic(method.getModifiers())
                && method.getParameterCount() == 1
                && (method.getName().startsWith("set") || BoundClasses.isAnnotated(method));
    }

    private static boolean hasNoSetter(Method getter, List<Method> methods) {
        String name = getter.getName().replaceFirst("^get", "set");
        return BoundClasses.isAnnotated(getter)
                || methods.stream()
                        .filter(method -> isSetter(method) && !BoundClasses.isAnnotated(method))
                        .filter(method -> Modifier.isPublic(method.getModifiers()))
                        .noneMatch(method -> method.getName().equals(name));
    }

    private void assign(Field field, Node bean, Map<TypeVariable<?>, Type> variables, Object path) {
        if (field.isSynthetic() && !Modifier.isStatic(field.getModifiers())) {
            run.giveUp();
        } else if (!Modifier.isStatic(field.getModifiers())) {
            Refs value = make(resolve(field.getGenericType(), variables), below(path, field));
            run.store(Refs.of(bean), field.getName(), value, true);
            if (Modifier.isTransient(field.getModifiers())) {
                bean.assigned.add(field.getName());
            }
        }
    }

    /** Without a setter, Jackson adds to the collection or map that a getter returns. */
    private void fillThrough(
            Method getter, Refs bean, Map<TypeVariable<?>, Type> variables, Object path) {
        boolean isMap = Map.class.isAssignableFrom(getter.getReturnType());
        if (isMap || Collection.class.isAssignableFrom(getter.getReturnType())) {
            Refs target = run.invoke(Call.of(getter, Collections.singletonList(bean)));
            Refs made =
                    make(resolve(getter.getGenericReturnType(), variables), below(path, getter));
            if (isMap) {
                run.invoke(Call.of(Map.class, "putAll", "(Ljava/util/Map;)V", target, made));
            } else {
                add(target, run.load(made, Shape.ITEMS));
            }
        }
    }

    private void call(
            Executable member, Refs receiver, Map<TypeVariable<?>, Type> variables, Object path) {
        List<Refs> arguments = new ArrayList<>();
        if (!Modifier.isStatic(member.getModifiers())) {
            arguments.add(receiver);
        }
        for (Parameter parameter : member.getParameters()) {
            Type type = resolve(parameter.getParameterizedType(), variables);
            arguments.add(make(type, below(path, parameter)));
        }
        run.invoke(Call.of(member, arguments));
    }

    private Node allocate(Class<?> type, Object path) {
        objects++;
        Node node = run.allocateAt(Arrays.asList(path, type), type);
        node.holdsDistinctParts = true;
        return node;
    }

    private static Type resolve(Type type, Map<TypeVariable<?>, Type> variables) {
        Type resolved = variables.isEmpty() ? type : TypeUtils.unrollVariables(variables, type);
        return resolved == null ? type : resolved;
    }

    private static Type argument(Type declared, int index) {
        return declared instanceof ParameterizedType
                ? ((ParameterizedType) declared).getActualTypeArguments()[index]
                : Object.class;
    }

    private static Object below(Object path, Object step) {
        return Arrays.asList(path, step);
    }
}
