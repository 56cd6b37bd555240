package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;

import org.apache.commons.io.IOUtils;

import javax.annotation.Nullable;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What the analysis is told, rather than reads: the resource files of this package. */
final class Summaries {
    static final List<String> FILES =
            Collections.unmodifiableList(
                    Arrays.asList(
                            "script",
                            "java-lang",
                            "java-collections",
                            "java-streams",
                            "slf4j",
                            "flink"));

    private static final String[] HEADERS = {
        "class",
        "value",
        "inherited",
        "trusted",
        "opaque",
        "framework",
        "leaf",
        "refused",
        "literal"
    };

    private static final Summaries INSTANCE = new Summaries();

    /** One line of a section: the methods that it is for, and their steps, parsed on first use. */
    static final class Line {
        final String origin;
        final List<String> selectors;
        final String steps;

        Line(String origin, List<String> selectors, String steps) {
            this.origin = origin;
            this.selectors = selectors;
            this.steps = steps;
        }
    }

    /** Lines by the kind of section and the name of the class. */
    private final Map<String, Map<String, List<Line>>> sections = new HashMap<>();

    /** The words of each kind of header. */
    private final Map<String, Set<String>> names = new HashMap<>();

    private final Map<String, Optional<Summary>> parsed = new ConcurrentHashMap<>();

    private Summaries() {
        for (String kind : HEADERS) {
            sections.put(kind, new HashMap<>());
            names.put(kind, new LinkedHashSet<>());
        }
        FILES.forEach(file -> read(file + ".summaries"));
    }

    static Summaries get() {
        return INSTANCE;
    }

    private void read(String file) {
        String text;
        try (InputStream in = Summaries.class.getResourceAsStream(file)) {
            text = IOUtils.toString(in, StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        List<List<Line>> section = new ArrayList<>();
        int number = 0;
        String kind = "";
        boolean inHeader = false;
        for (String line : text.split("\n", -1)) {
            number++;
            String content = line.trim();
            int colon = content.indexOf(':');
            if (content.isEmpty() || content.startsWith("#")) {
                continue;
            }
            List<String> words =
                    Arrays.asList(
                            (colon < 0 ? content : content.substring(0, colon)).split(" ", -1));
            if (colon >= 0) {
                Line entry = new Line(file + ":" + number, words, content.substring(colon + 1));
                section.forEach(lines -> lines.add(entry));
                inHeader = false;
                continue;
            }
            if (!line.startsWith(" ")) {
                kind = words.get(0);
                words = words.subList(1, words.size());
                section.clear();
            } else if (!inHeader) {
                throw new IllegalStateException(file + ":" + number + ": expected a colon");
            }
            inHeader = true;
            names.get(kind).addAll(words);
            for (String name : words) {
                section.add(
                        sections.get(kind.equals("value") ? "class" : kind)
                                .computeIfAbsent(name, key -> new ArrayList<>()));
            }
        }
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
        Summary summary = exact == null ? null : find("class", exact, call);
        if (summary == null && target != null) {
            summary = find("inherited", target.owner, call);
        }
        return summary == null && unknownReceiver ? find("trusted", call.owner, call) : summary;
    }

    @Nullable
    private Summary find(String kind, Class<?> type, Call call) {
        List<Line> lines = sections.get(kind).get(type.getName());
        if (lines == null) {
            return null;
        }
        String key = kind + " " + type.getName() + " " + call.name + call.descriptor;
        return parsed.computeIfAbsent(
                        key, k -> Optional.ofNullable(combine(lines, call.name, call.descriptor)))
                .orElse(null);
    }

    /** All lines that name a method apply to it. A star is for the methods that none names. */
    @Nullable
    static Summary combine(List<Line> lines, String name, String descriptor) {
        Summary named = null;
        Summary star = null;
        for (Line line : lines) {
            if (line.selectors.contains("*")) {
                star = SummaryParser.parse(line.steps);
            } else if (line.selectors.stream()
                    .anyMatch(selector -> selects(selector, name, descriptor))) {
                named = named == null ? new Summary() : named;
                named.add(SummaryParser.parse(line.steps));
            }
        }
        return named != null ? named : star;
    }

    /** A selector is {@code name}, {@code name/arity} or {@code name(Simple,names,int[])}. */
    static boolean selects(String selector, String name, String descriptor) {
        if (!selector.startsWith(name)) {
            return false;
        }
        Type[] parameters = Type.getArgumentTypes(descriptor);
        List<String> simpleNames = new ArrayList<>();
        for (Type parameter : parameters) {
            simpleNames.add(
                    parameter
                            .getClassName()
                            .substring(parameter.getClassName().lastIndexOf('.') + 1));
        }
        String rest = selector.substring(name.length());
        return rest.isEmpty()
                || rest.equals("/" + parameters.length)
                || rest.equals("(" + String.join(",", simpleNames) + ")");
    }

    Map<String, List<Line>> section(String kind) {
        return sections.get(kind);
    }

    Set<String> names(String kind) {
        return names.get(kind);
    }

    /** An enum counts as a value, since no copy makes another. Its fields count as static ones. */
    boolean isValue(Class<?> type) {
        return names.get("value").contains(type.getName())
                || (type != Enum.class && Enum.class.isAssignableFrom(type));
    }

    /** Whether the summaries' fields say what this object contains. */
    boolean isModelled(Node node) {
        return node.kind == Node.Kind.MODEL
                || (node.kind == Node.Kind.EXACT
                        && node.lambda == null
                        && (node.type.isArray()
                                || names.get("class").contains(node.type.getName())));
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
        return names.get("trusted").contains(className);
    }

    boolean isOpaque(Class<?> type) {
        return listed("opaque", type);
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

    private boolean listed(String kind, Class<?> type) {
        String name = type.getName();
        for (String entry : names.get(kind)) {
            if (entry.endsWith("*")
                    ? name.regionMatches(0, entry, 0, entry.length() - 1)
                    : name.equals(entry)) {
                return true;
            }
        }
        return false;
    }
}
