package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;

import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;

import javax.annotation.Nullable;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** The sections of one summaries file. It refers to no class. docs/summaries.md has the format. */
final class SummaryFile {
    /** The headers whose sections have lines for methods. */
    static final List<String> WITH_METHODS =
            Arrays.asList("class", "value", "inherited", "trusted", "decoded");

    private static final List<String> LISTS =
            Arrays.asList(
                    "opaque",
                    "readable",
                    "framework",
                    "leaf",
                    "refused",
                    "literal",
                    "constant",
                    "inert",
                    "tree",
                    "tool",
                    "generated",
                    "import");

    private static final Pattern CLASS_NAME = Pattern.compile("(?U)\\+?[\\w.$]+\\*?");
    private static final Pattern SELECTOR =
            Pattern.compile("(?U)(<init>|[\\w$*]+)(/\\d+|\\([\\w$,\\[\\]]*\\))?");

    /** Says where a file is wrong, and how. */
    static final class Malformed extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Malformed(String origin, String problem) {
            super(origin + ": " + problem);
        }
    }

    /** A header with the lines below it. */
    static final class Section {
        final String origin;
        final String kind;
        final List<String> names = new ArrayList<>();
        final List<Line> lines = new ArrayList<>();
        @Nullable final LibraryVersion version;

        Section(String origin, String kind, @Nullable LibraryVersion version) {
            this.origin = origin;
            this.kind = kind;
            this.version = version;
        }

        boolean lists(Class<?> type) {
            String name = type.getName();
            Class<?> base = type.getSuperclass();
            for (String entry : names) {
                if (entry.endsWith("*")
                        ? name.regionMatches(0, entry, 0, entry.length() - 1)
                        : entry.startsWith("+")
                                ? base != null
                                        && !Modifier.isAbstract(type.getModifiers())
                                        && entry.substring(1).equals(base.getName())
                                : name.equals(entry)) {
                    return true;
                }
            }
            return false;
        }
    }

    /** The methods that a line is for, and their steps, which are parsed on first use. */
    static final class Line {
        final String origin;
        final List<String> selectors;
        final String steps;
        final Map<String, String> imports;

        Line(String origin, List<String> selectors, String steps, Map<String, String> imports) {
            this.origin = origin;
            this.selectors = selectors;
            this.steps = steps;
            this.imports = imports;
        }
    }

    final List<Section> sections = new ArrayList<>();

    private final Map<String, String> imports = new HashMap<>();
    @Nullable private LibraryVersion version;
    @Nullable private Section current;

    /**
     * @throws Malformed at the first line that is neither a header nor a line for methods
     */
    SummaryFile(String name, String text) {
        int number = 0;
        for (String line : text.split("\\R", -1)) {
            number++;
            String content =
                    line.replaceAll("[\\h\\uFEFF]+", " ").replaceFirst("(^| )#.*", "").trim();
            if (content.contains(":")) {
                addMethods(name + ":" + number, content);
            } else if (!content.isEmpty()) {
                addHeader(name + ":" + number, Arrays.asList(StringUtils.split(content, ", ")));
            }
        }
    }

    static String textAt(URL url) throws IOException {
        try (InputStream in = open(url)) {
            return IOUtils.toString(in, StandardCharsets.UTF_8);
        }
    }

    static InputStream open(URL url) throws IOException {
        URLConnection connection = url.openConnection();
        // A cached connection would hold the job's jar open for good.
        connection.setUseCaches(false);
        return connection.getInputStream();
    }

    private void addHeader(String origin, List<String> words) {
        String first = words.isEmpty() ? "" : words.get(0).toLowerCase(Locale.ROOT);
        List<String> names = words;
        if (first.equals("version")) {
            version = LibraryVersion.parse(origin, words);
            current = null;
            return;
        } else if (WITH_METHODS.contains(first) || LISTS.contains(first)) {
            current = new Section(origin, first, version);
            sections.add(current);
            names = words.subList(1, words.size());
        } else if (current == null || !current.lines.isEmpty()) {
            throw new Malformed(origin, "expected a header, or method names and a colon");
        }
        for (String word : names) {
            String sign = word.startsWith("+") ? "+" : "";
            String name = sign + qualify(word.substring(sign.length()), imports);
            if (!CLASS_NAME.matcher(name).matches() || !name.contains(".")) {
                throw new Malformed(origin, "expected a class with its package, not " + word);
            } else if (current.kind.equals("import")) {
                imports.put(StringUtils.substringAfterLast(name, "."), name);
            } else {
                current.names.add(name);
            }
        }
    }

    private void addMethods(String origin, String content) {
        if (current == null || !WITH_METHODS.contains(current.kind) || current.names.isEmpty()) {
            throw new Malformed(origin, "methods must follow one of the headers " + WITH_METHODS);
        }
        String left = StringUtils.substringBefore(content, ":").replaceAll(" (?=[^(]*\\))", "");
        List<String> selectors = Arrays.asList(left.trim().split(",? ", -1));
        for (String selector : selectors) {
            if (!SELECTOR.matcher(selector).matches()) {
                throw new Malformed(origin, "\"" + selector + "\" does not select a method");
            }
        }
        current.lines.add(
                new Line(origin, selectors, StringUtils.substringAfter(content, ":"), imports));
    }

    /** The full name of an imported class, or of a class nested in one. Any other name stays. */
    static String qualify(String name, Map<String, String> imports) {
        String outer = StringUtils.substringBefore(name, "$");
        return imports.getOrDefault(outer, outer) + name.substring(outer.length());
    }

    /**
     * All lines that name a method apply to it. Failing those, all whose pattern fits, such as
     * {@code get*}. A lone star is for the rest.
     */
    @Nullable
    static Summary combine(List<Line> lines, String name, String descriptor, Class<?> described) {
        Summary[] byRank = new Summary[3];
        for (Line line : lines) {
            int rank = byRank.length;
            for (String selector : line.selectors) {
                if (selects(selector, name, descriptor)) {
                    rank =
                            Math.min(
                                    rank,
                                    selector.equals("*") ? 2 : selector.contains("*") ? 1 : 0);
                }
            }
            if (rank < byRank.length) {
                if (byRank[rank] == null || rank == 2) {
                    byRank[rank] = new Summary();
                }
                byRank[rank].add(SummaryParser.parse(line, described));
            }
        }
        return byRank[0] != null ? byRank[0] : byRank[1] != null ? byRank[1] : byRank[2];
    }

    /** A selector is {@code name}, {@code name/arity} or {@code name(Simple,names,int[])}. */
    static boolean selects(String selector, String name, String descriptor) {
        int end = StringUtils.indexOfAny(selector, '/', '(');
        String pattern = end < 0 ? selector : selector.substring(0, end);
        int star = pattern.indexOf('*');
        boolean named =
                star < 0
                        ? name.equals(pattern)
                        : name.startsWith(pattern.substring(0, star))
                                && name.substring(star).endsWith(pattern.substring(star + 1));
        if (!named || end < 0) {
            return named;
        }
        Type[] parameters = Type.getArgumentTypes(descriptor);
        StringJoiner simpleNames = new StringJoiner(",", "(", ")");
        for (Type parameter : parameters) {
            String className = parameter.getClassName();
            simpleNames.add(className.substring(className.lastIndexOf('.') + 1));
        }
        String rest = selector.substring(end);
        return rest.equals("/" + parameters.length) || rest.equals(simpleNames.toString());
    }
}
