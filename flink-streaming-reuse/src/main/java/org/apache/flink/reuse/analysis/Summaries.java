package org.apache.flink.reuse.analysis;

import org.apache.flink.reuse.analysis.SummaryFile.Line;
import org.apache.flink.reuse.analysis.SummaryFile.Section;

import javax.annotation.Nullable;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What the analysis is told, rather than reads: the files that this package's {@code index.txt}
 * lists, and {@link ShippedSummaries}.
 */
final class Summaries {
    private static final Summaries INSTANCE = new Summaries();

    /** What all files say of one class. */
    private static final class Description {
        /** The headers that list it. */
        final Set<String> kinds = new HashSet<>();

        final Set<String> constants = new HashSet<>();
        @Nullable List<String> tree;
        final Map<String, List<Line>> linesByKind = new HashMap<>();
        final Map<String, Optional<Summary>> parsed = new ConcurrentHashMap<>();
    }

    private final List<Section> builtIn = new ArrayList<>();
    private final Set<String> trusted = new HashSet<>();
    private final Set<String> tools = new HashSet<>();

    private final ClassValue<Description> descriptions =
            new ClassValue<Description>() {
                @Override
                protected Description computeValue(Class<?> type) {
                    return describe(type);
                }
            };

    private Summaries() {
        for (String entry : resource("index.txt").split("\\R", -1)) {
            String[] words = entry.split(" ", -1);
            if (!entry.isEmpty() && !entry.startsWith("#")) {
                String text = resource(words[0]);
                for (int i = 1; i < words.length; i += 2) {
                    text = text.replace(words[i], words[i + 1]);
                }
                builtIn.addAll(new SummaryFile(words[0], text).sections);
            }
        }
        builtIn.stream()
                .filter(section -> section.kind.equals("trusted"))
                .forEach(section -> trusted.addAll(section.names));
        builtIn.stream()
                .filter(section -> section.kind.equals("tool"))
                .flatMap(section -> section.names.stream())
                .forEach(name -> tools.add("L" + name.replace('.', '/') + ";"));
    }

    static Summaries get() {
        return INSTANCE;
    }

    private static String resource(String name) {
        try {
            return SummaryFile.textAt(Summaries.class.getResource(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<Section> builtIn() {
        return Collections.unmodifiableList(builtIn);
    }

    private Description describe(Class<?> type) {
        Set<Section> sections = new LinkedHashSet<>(builtIn);
        sections.addAll(ShippedSummaries.around(type));
        if (type.getSuperclass() != null) {
            sections.addAll(ShippedSummaries.around(type.getSuperclass()));
        }
        Description description = new Description();
        for (Section section : sections) {
            if (section.kind.equals("constant")) {
                for (String name : section.names) {
                    if (name.startsWith(type.getName() + ".") && holds(section, type)) {
                        description.constants.add(name.substring(type.getName().length() + 1));
                    }
                }
            } else if (section.lists(type) && holds(section, type)) {
                description.kinds.add(section.kind);
                if (section.kind.equals("tree") && !ClassFiles.isPlatform(type)) {
                    description.tree = section.names;
                }
                description
                        .linesByKind
                        .computeIfAbsent(
                                section.kind.equals("value") ? "class" : section.kind,
                                key -> new ArrayList<>())
                        .addAll(section.lines);
            }
        }
        return description;
    }

    /** The version of a generated class is that of the library whose class it extends. */
    private static boolean holds(Section section, Class<?> type) {
        Class<?> base = type.getSuperclass();
        boolean generated = base != null && section.names.contains("+" + base.getName());
        return section.version == null
                || (!ClassFiles.isPlatform(type)
                        && section.version.holdsFor(generated ? base : type));
    }

    /** The summary for a call whose target, if it is known, has no bytecode to analyse. */
    @Nullable
    Summary find(Call call, @Nullable Target target, @Nullable Node receiver) {
        boolean unknownReceiver = receiver != null && receiver.kind == Node.Kind.OUTSIDE;
        Class<?> exact = null;
        if (receiver == null) {
            exact = target == null ? null : target.owner;
        } else if (!unknownReceiver) {
            exact = receiver.lambda == null ? receiver.type : null;
        } else if (Modifier.isFinal(call.owner.getModifiers())) {
            exact = call.owner;
        }
        Summary summary = exact == null ? null : find("class", exact, call.name, call.descriptor);
        if (receiver != null && receiver.decodedBy != null) {
            summary = find("decoded", receiver.decodedBy, call.name, call.descriptor);
        }
        if (summary == null && target != null) {
            summary = find("inherited", target.owner, call.name, call.descriptor);
        }
        return summary == null && unknownReceiver
                ? find("trusted", call.owner, call.name, call.descriptor)
                : summary;
    }

    @Nullable
    Summary find(String kind, Class<?> type, String name, String descriptor) {
        Description description = descriptions.get(type);
        List<Line> lines = description.linesByKind.get(kind);
        if (lines == null) {
            return null;
        }
        try {
            return description
                    .parsed
                    .computeIfAbsent(
                            kind + " " + name + descriptor,
                            key ->
                                    Optional.ofNullable(
                                            SummaryFile.combine(lines, name, descriptor, type)))
                    .orElse(null);
        } catch (SummaryFile.Malformed e) {
            // A step names a class that this job's class path lacks.
            throw new Unprovable(e.getMessage());
        }
    }

    /** An enum counts as a value, since no copy makes another. Its fields count as static ones. */
    boolean isValue(Class<?> type) {
        return listed("value", type) || (type != Enum.class && Enum.class.isAssignableFrom(type));
    }

    /** Whether the summaries' fields say what this object contains. */
    boolean isModelled(Node node) {
        return node.kind == Node.Kind.MODEL
                || (node.kind == Node.Kind.EXACT
                        && node.lambda == null
                        && (node.type.isArray() || isDescribed(node.type)));
    }

    /** Whether a {@code class} header lists the class, in this version. */
    boolean isDescribed(Class<?> type) {
        return listed("class", type);
    }

    /** Whether the static field holds an object that never changes, of exactly the field's type. */
    boolean isConstant(Class<?> owner, String field) {
        return descriptions.get(owner).constants.contains(field);
    }

    /** The interface whose summaries describe one of the JDK's unnamed containers, or null. */
    @Nullable
    Class<?> modelOf(Class<?> type) {
        if (!listed("literal", type)) {
            return null;
        }
        return Map.class.isAssignableFrom(type)
                ? Map.class
                : Set.class.isAssignableFrom(type) ? Set.class : List.class;
    }

    boolean isTrusted(String className) {
        return trusted.contains(className);
    }

    /** Whether objects of the type with this descriptor hold settings and never a record. */
    boolean isTool(String descriptor) {
        return tools.contains(descriptor);
    }

    /** The names in the {@code tree} header that lists this class of a library. */
    @Nullable
    List<String> treeOf(Class<?> type) {
        return descriptions.get(type).tree;
    }

    /** Whether a decoder makes objects of just this class, and of no subclass. */
    boolean isGenerated(Class<?> type) {
        return listed("generated", type);
    }

    boolean isOpaque(Class<?> type) {
        return listed("opaque", type) && !listed("readable", type);
    }

    boolean isFramework(Class<?> type) {
        return listed("framework", type);
    }

    boolean isLeaf(Class<?> type) {
        return listed("leaf", type);
    }

    boolean isRefused(Class<?> type) {
        return listed("refused", type);
    }

    /** Whether the annotation makes data binding run no code but the annotated member. */
    boolean isInert(Class<?> annotation) {
        return listed("inert", annotation);
    }

    private boolean listed(String kind, Class<?> type) {
        return descriptions.get(type).kinds.contains(kind);
    }
}
