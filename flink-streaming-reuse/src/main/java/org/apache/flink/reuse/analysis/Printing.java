package org.apache.flink.reuse.analysis;

import org.apache.commons.lang3.reflect.FieldUtils;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The words {@code print} and {@code json}: a JSON library reads all that an object leads to. It
 * runs users' getters, and gives up on anything for which it may run other code.
 */
final class Printing {
    private final SummaryRun run;
    private final boolean treesOnly;
    private final Set<Node> seen = new HashSet<>();

    private Printing(SummaryRun run, boolean treesOnly) {
        this.run = run;
        this.treesOnly = treesOnly;
    }

    static void print(SummaryRun run, Refs objects) {
        new Printing(run, false).visit(objects);
    }

    static void readTree(SummaryRun run, Refs objects) {
        new Printing(run, true).visit(objects);
    }

    private void visit(Refs objects) {
        for (Node node : objects) {
            if (seen.add(node) && !visit(node)) {
                if (node.kind == Node.Kind.VALUE) {
                    // Reflection shows what a value has cached, such as a message's size.
                    run.apply(SummaryRun.Verb.IDENTIFY, Refs.of(node));
                }
                run.giveUp();
            }
        }
    }

    private boolean visit(Node node) {
        Class<?> type = node.type;
        if (node.kind == Node.Kind.OUTSIDE || node.lambda != null) {
            return false;
        } else if (node.kind == Node.Kind.VALUE
                && (ClassFiles.isPlatform(type) || Summaries.get().treeOf(type) != null)) {
            return true;
        } else if (Summaries.get().treeOf(type) != null
                || (treesOnly ? node.decodedBy != null : isContainer(node))) {
            Refs keys = run.load(Refs.of(node), Shape.KEYS);
            visit(run.load(Refs.of(node), Shape.ITEMS));
            if (treesOnly) {
                visit(keys);
            } else {
                keys.forEach(key -> run.invoke(Call.toStringOf(Refs.of(key))));
                visit(keys.filter(key -> key.kind != Node.Kind.OUTSIDE));
            }
            return true;
        } else if (treesOnly || !BoundClasses.isPlain(type)) {
            return !treesOnly && BoundClasses.isDate(type);
        }
        visitMembers(node);
        return true;
    }

    private static boolean isContainer(Node node) {
        return node.type.isArray()
                || (ClassFiles.isPlatform(node.type)
                        && Summaries.get().isModelled(node)
                        && (Collection.class.isAssignableFrom(node.type)
                                || Map.class.isAssignableFrom(node.type)
                                || node.type == Optional.class));
    }

    private void visitMembers(Node node) {
        boolean constant = node.kind == Node.Kind.VALUE;
        if (constant) {
            run.invoke(Call.toStringOf(Refs.of(node)));
        }
        for (Field field : FieldUtils.getAllFieldsList(node.type)) {
            boolean skipped =
                    Modifier.isStatic(field.getModifiers())
                            || field.getType().isPrimitive()
                            || (Modifier.isTransient(field.getModifiers())
                                    && !BoundClasses.isAnnotated(field));
            if (!skipped && !constant) {
                visit(run.cast(run.loadField(node, field.getName()), field.getType()));
            }
        }
        for (Method method : BoundClasses.methodsOf(node.type)) {
            if (BoundClasses.isGetter(method)) {
                visit(run.invoke(Call.of(method, Collections.singletonList(Refs.of(node)))));
            }
        }
    }
}
