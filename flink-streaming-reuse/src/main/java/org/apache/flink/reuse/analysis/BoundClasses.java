package org.apache.flink.reuse.analysis;

import org.apache.commons.lang3.ClassUtils;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.Objects;

/** The classes that data binding handles by their fields, constructors, getters and setters. */
final class BoundClasses {
    private static final List<String> NEUTRAL_SUPERTYPES =
            Arrays.asList(
                    "java.lang.Object",
                    "java.lang.Record",
                    "java.lang.Enum",
                    "java.lang.Comparable",
                    "java.lang.Cloneable",
                    "java.lang.constant.Constable",
                    "java.io.Serializable");

    private static final ClassValue<Boolean> PLAIN =
            new ClassValue<Boolean>() {
                @Override
                protected Boolean computeValue(Class<?> type) {
                    return !ClassFiles.isSummarized(type) && hasPlainSupertypes(type);
                }
            };

    private BoundClasses() {}

    /** Whether neither a supertype nor an annotation makes a library treat the class specially. */
    static boolean isPlain(Class<?> type) {
        return PLAIN.get(type);
    }

    static boolean isDate(Class<?> type) {
        return Date.class.isAssignableFrom(type) && ClassFiles.isPlatform(type);
    }

    private static boolean hasPlainSupertypes(Class<?> type) {
        for (Class<?> level : ClassUtils.hierarchy(type, ClassUtils.Interfaces.INCLUDE)) {
            if (!NEUTRAL_SUPERTYPES.contains(level.getName())
                    && (ClassFiles.read(level) == null || !hasInertAnnotations(level))) {
                return false;
            }
        }
        return true;
    }

    private static boolean hasInertAnnotations(Class<?> level) {
        List<AnnotatedElement> elements = new ArrayList<>(Arrays.asList(level.getDeclaredFields()));
        List<Executable> code = new ArrayList<>(Arrays.asList(level.getDeclaredMethods()));
        Collections.addAll(code, level.getDeclaredConstructors());
        elements.add(level);
        elements.addAll(code);
        code.forEach(each -> Collections.addAll(elements, each.getParameters()));
        return elements.stream()
                .flatMap(element -> Arrays.stream(element.getDeclaredAnnotations()))
                .allMatch(BoundClasses::isInert);
    }

    /** A user's annotation may be a bundle of a library's. */
    private static boolean isInert(Annotation annotation) {
        Class<?> type = annotation.annotationType();
        if (!isOfLibrary(annotation)) {
            return !isAnnotated(type);
        }
        try {
            for (Method attribute : type.getDeclaredMethods()) {
                // A class in an attribute is a filter or the like, which the library then runs.
                if (attribute.getReturnType() == Class.class
                        && !Objects.equals(
                                attribute.invoke(annotation), attribute.getDefaultValue())) {
                    return false;
                }
                // Jackson makes an instance, and compares each property with that one's.
                if (attribute.getReturnType().isEnum()
                        && attribute.invoke(annotation).toString().equals("NON_DEFAULT")) {
                    return false;
                }
            }
        } catch (ReflectiveOperationException e) {
            return false;
        }
        return Summaries.get().isInert(type);
    }

    private static boolean isOfLibrary(Annotation annotation) {
        return Summaries.get().isOpaque(annotation.annotationType());
    }

    /** Whether a library is told to use this member, whatever its name. */
    static boolean isAnnotated(AnnotatedElement member) {
        return Arrays.stream(member.getDeclaredAnnotations()).anyMatch(BoundClasses::isOfLibrary);
    }

    /** The methods that users' classes give the type, those of any visibility included. */
    static List<Method> methodsOf(Class<?> type) {
        List<Method> methods = new ArrayList<>();
        for (Class<?> level : ClassUtils.hierarchy(type, ClassUtils.Interfaces.INCLUDE)) {
            if (!ClassFiles.isPlatform(level)) {
                Collections.addAll(methods, level.getDeclaredMethods());
            }
        }
        methods.removeIf(Method::isSynthetic);
        // Reflection's order may vary, and verdicts must not.
        methods.sort((first, second) -> first.toString().compareTo(second.toString()));
        return methods;
    }

    static boolean isGetter(Method method) {
        return !Modifier.isStatic(method.getModifiers())
                && method.getParameterCount() == 0
                && method.getReturnType() != void.class
                && (method.getName().startsWith("get")
                        || method.getName().startsWith("is")
                        || isAnnotated(method)
                        || isComponent(method));
    }

    private static boolean isComponent(Method method) {
        Class<?> owner = method.getDeclaringClass();
        return Constructors.isRecord(owner)
                && Arrays.stream(owner.getDeclaredFields())
                        .anyMatch(field -> field.getName().equals(method.getName()));
    }
}
