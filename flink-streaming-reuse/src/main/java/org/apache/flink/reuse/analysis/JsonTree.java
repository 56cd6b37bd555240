package org.apache.flink.reuse.analysis;

import org.apache.commons.lang3.reflect.FieldUtils;

import javax.annotation.Nullable;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The classes that a JSON library's trees consist of, as a {@code tree} header lists them. */
public final class JsonTree {
    private final List<Class<?>> classes = new ArrayList<>();

    private JsonTree(List<String> names, Class<?> referrer) {
        names.forEach(name -> classes.add(ClassFiles.load(name, referrer)));
    }

    /** The tree that this class of a library is the base or a member of; null if there is none. */
    @Nullable
    public static JsonTree of(Class<?> type) {
        List<String> names = ClassFiles.isPlatform(type) ? null : Summaries.get().treeOf(type);
        return names == null ? null : new JsonTree(names, type);
    }

    /** The type of what an object or an array holds. */
    Class<?> base() {
        return classes.get(0);
    }

    /** The classes of the containers and of the values in them. */
    public List<Class<?>> members() {
        return classes.subList(1, classes.size());
    }

    public static List<Field> fieldsOf(Class<?> member) {
        return FieldUtils.getAllFieldsList(member).stream()
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .filter(field -> !ClassFiles.isPlatform(field.getDeclaringClass()))
                .filter(field -> !field.getType().isPrimitive())
                .collect(Collectors.toList());
    }

    /** The field in which a value may hold any object, even a mutable one; null if it has none. */
    @Nullable
    public static Field openField(Class<?> value) {
        return fieldsOf(value).stream()
                .filter(field -> field.getType() == Object.class)
                .findFirst()
                .orElse(null);
    }
}
