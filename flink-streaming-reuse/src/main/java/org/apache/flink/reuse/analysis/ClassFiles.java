package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.ClassReader;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.ClassNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.InnerClassNode;

import javax.annotation.Nullable;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Loads classes without initialising them, and reads the bytes from which they were defined. */
final class ClassFiles {
    /** Held by the class itself, so it goes when the job's class loader goes. */
    private static final ClassValue<Optional<ClassNode>> PARSED =
            new ClassValue<Optional<ClassNode>>() {
                @Override
                protected Optional<ClassNode> computeValue(Class<?> type) {
                    return Optional.ofNullable(parse(type));
                }
            };

    private ClassFiles() {}

    /** The class that {@code referrer} gets for this name. */
    static Class<?> load(Type type, Class<?> referrer) {
        return load(type.getInternalName(), referrer);
    }

    static Class<?> load(String internalName, Class<?> referrer) {
        String name = internalName.replace('/', '.');
        try {
            return Class.forName(name, false, referrer.getClassLoader());
        } catch (ClassNotFoundException | LinkageError e) {
            throw new Unprovable(referrer.getName() + " uses " + name + ", which is missing");
        }
    }

    /** Whether the class is part of the JDK. */
    static boolean isPlatform(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader == ClassLoader.getSystemClassLoader().getParent();
    }

    /** The class file; null for a class that is known only by summaries or cannot be read. */
    @Nullable
    static ClassNode read(Class<?> type) {
        return isSummarized(type) ? null : PARSED.get(type).orElse(null);
    }

    static boolean isSummarized(Class<?> type) {
        return type.isArray() || isPlatform(type) || Summaries.get().isOpaque(type);
    }

    /** The classes of those constants of an enum that have a body. */
    static List<Class<?>> enumBodies(Class<?> type) {
        if (!type.isEnum() || Modifier.isFinal(type.getModifiers()) || isSummarized(type)) {
            return new ArrayList<>();
        }
        ClassNode file = read(type);
        if (file == null) {
            throw new Unprovable("the class file of " + type.getName() + " cannot be read");
        }
        List<Class<?>> bodies = new ArrayList<>();
        for (InnerClassNode inner : file.innerClasses) {
            if (inner.name.startsWith(file.name + "$")) {
                Class<?> candidate = load(inner.name, type);
                if (candidate.getSuperclass() == type) {
                    bodies.add(candidate);
                }
            }
        }
        return bodies;
    }

    @Nullable
    static ClassNode parse(Class<?> type) {
        try (InputStream bytes = open(type)) {
            if (bytes == null) {
                return null;
            }
            ClassNode file = new ClassNode();
            new ClassReader(bytes).accept(file, ClassReader.SKIP_FRAMES);
            return file;
        } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
            // Damaged, or newer than ASM. Calls into the class then count as unknown calls.
            return null;
        }
    }

    @Nullable
    private static InputStream open(Class<?> type) throws IOException {
        String path = Type.getInternalName(type) + ".class";
        ClassLoader loader = type.getClassLoader();
        // getResource follows the loader's delegation, and may find bytes that never run.
        URL own =
                loader instanceof URLClassLoader
                        ? ((URLClassLoader) loader).findResource(path)
                        : null;
        if (own != null) {
            URLConnection connection = own.openConnection();
            // A cached connection would hold the job's jar open for good.
            connection.setUseCaches(false);
            return connection.getInputStream();
        }
        boolean ambiguous =
                loader.getParent() != null && loader.getParent().getResource(path) != null;
        return ambiguous ? null : loader.getResourceAsStream(path);
    }
}
