package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.ClassWriter;
import org.apache.flink.shaded.asm9.org.objectweb.asm.commons.ClassRemapper;
import org.apache.flink.shaded.asm9.org.objectweb.asm.commons.Remapper;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.ClassNode;

import org.apache.commons.lang3.StringUtils;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/**
 * Tells one release of some classes from another by their code. A job's jar seldom says which
 * versions it contains, and a patched build keeps its version number.
 */
public final class Fingerprint {
    private static final int BYTES = 8;

    private Fingerprint() {}

    /**
     * A hash of the classes that {@code referrer} gets for these names, and their nested ones.
     *
     * @param shading a prefix that makes no difference in the names and strings that they use
     */
    public static String of(Class<?> referrer, Iterable<String> classNames, String shading) {
        MessageDigest digest;
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
        for (String name : classNames) {
            add(ClassFiles.load(name, referrer), without(shading), digest);
        }
        return org.apache.flink.util.StringUtils.byteToHexString(digest.digest(), 0, BYTES);
    }

    private static Remapper without(String shading) {
        return new Remapper() {
            @Override
            public String map(String name) {
                return StringUtils.removeStart(name, shading.replace('.', '/'));
            }

            @Override
            public Object mapValue(Object value) {
                return value instanceof String
                        ? StringUtils.removeStart((String) value, shading)
                        : super.mapValue(value);
            }
        };
    }

    private static void add(Class<?> type, Remapper names, MessageDigest digest) {
        ClassNode file = ClassFiles.parse(type);
        if (file == null) {
            throw new Unprovable("the class file of " + type.getName() + " cannot be read");
        }
        // Written anew, since packing a job's jar may reorder the constant pool.
        ClassWriter writer = new ClassWriter(0);
        file.accept(new ClassRemapper(writer, names));
        digest.update(writer.toByteArray());
        file.innerClasses.stream()
                .map(inner -> inner.name)
                .filter(name -> name.startsWith(file.name + "$"))
                .sorted()
                .forEach(name -> add(ClassFiles.load(name, type), names, digest));
    }
}
