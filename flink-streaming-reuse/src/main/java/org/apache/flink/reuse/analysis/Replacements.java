package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;

import java.io.ObjectStreamConstants;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Finds what {@code readResolve} methods may have put into a deserialized function. Such an object
 * may be anyone's, and nothing in the function shows it, since the replaced object is gone.
 */
public final class Replacements {
    private static final int MAX_DEPTH = 8;
    private static final int MAX_NAME_LENGTH = 1000;

    private Replacements() {}

    /** The types of the objects that reading these bytes may give in place of others. */
    public static Set<Class<?>> in(byte[] serialized, ClassLoader loader) {
        Set<Class<?>> types = new LinkedHashSet<>();
        ByteBuffer bytes = ByteBuffer.wrap(serialized);
        // Every class is named once after this tag. Other bytes may look alike, but name no class.
        for (int at = 0; at + 3 < serialized.length; at++) {
            int length =
                    serialized[at] == ObjectStreamConstants.TC_CLASSDESC
                            ? bytes.getShort(at + 1)
                            : 0;
            if (length > 0 && length <= Math.min(MAX_NAME_LENGTH, serialized.length - at - 3)) {
                addResults(
                        new String(serialized, at + 3, length, StandardCharsets.UTF_8),
                        loader,
                        types);
            }
        }
        return types;
    }

    private static void addResults(String name, ClassLoader loader, Set<Class<?>> types) {
        if (!name.chars().allMatch(c -> c == '.' || Character.isJavaIdentifierPart(c))) {
            return;
        }
        Class<?> type;
        try {
            type = Class.forName(name, false, loader);
        } catch (ClassNotFoundException | LinkageError e) {
            return;
        }
        if (ClassFiles.isSummarized(type) || Summaries.get().isFramework(type)) {
            return;
        }
        Target hook = Target.resolve(type, "readResolve", "()Ljava/lang/Object;");
        if (hook != null) {
            addResults(type, hook, types);
        }
    }

    private static void addResults(Class<?> type, Target hook, Set<Class<?>> types) {
        Machine machine = new Machine(MAX_DEPTH);
        Node replaced = machine.heap.add(Node.Kind.EXACT, type);
        machine.heap.makeForeign(replaced);
        Call call =
                new Call(
                        Opcodes.INVOKESPECIAL,
                        hook.owner,
                        hook.name,
                        hook.descriptor,
                        Collections.singletonList(Refs.of(replaced)));
        try {
            machine.runToFixpoint(
                    root -> machine.invoke(call, root).forEach(node -> types.add(node.type)));
        } catch (Unprovable e) {
            types.add(Object.class);
        }
    }
}
