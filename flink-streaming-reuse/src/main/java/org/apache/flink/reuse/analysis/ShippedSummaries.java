package org.apache.flink.reuse.analysis;

import org.apache.flink.reuse.analysis.SummaryFile.Line;
import org.apache.flink.reuse.analysis.SummaryFile.Malformed;
import org.apache.flink.reuse.analysis.SummaryFile.Section;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;

import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.StringUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * The summaries that users and libraries put on the class path, each named after a package. A class
 * is described only by files that its own loader sees, so no job's file bears on another job.
 */
final class ShippedSummaries {
    static final String FOLDER = "META-INF/flink-reuse/";

    private static final Logger LOG = LoggerFactory.getLogger(ShippedSummaries.class);

    private static final Map<ClassLoader, Map<String, List<Section>>> BY_PACKAGE =
            new WeakHashMap<>();

    private ShippedSummaries() {}

    /** The sections of the files for the class's package and for the packages around it. */
    static synchronized List<Section> around(Class<?> type) {
        List<Section> sections = new ArrayList<>();
        if (!ClassFiles.isPlatform(type) && !type.isArray()) {
            Map<String, List<Section>> known =
                    BY_PACKAGE.computeIfAbsent(type.getClassLoader(), key -> new HashMap<>());
            for (String name = type.getName(); name.contains("."); ) {
                name = StringUtils.substringBeforeLast(name, ".");
                sections.addAll(known.computeIfAbsent(name, key -> readAll(key, type)));
            }
        }
        return sections;
    }

    private static List<Section> readAll(String packageName, Class<?> neighbour) {
        String path = FOLDER + packageName + ".summaries";
        List<Section> sections = new ArrayList<>();
        try {
            for (URL url : Collections.list(neighbour.getClassLoader().getResources(path))) {
                try {
                    SummaryFile file = new SummaryFile(url.toString(), SummaryFile.textAt(url));
                    file.sections.forEach(section -> check(section, packageName, neighbour));
                    sections.addAll(file.sections);
                } catch (Malformed e) {
                    LOG.warn("{}. No summary in this file is used.", e.getMessage());
                }
            }
        } catch (IOException e) {
            LOG.warn("Could not read {}, so its summaries are not used.", path, e);
        }
        return sections;
    }

    /** A mistyped name must not pass: its line may be the one that says what a method changes. */
    private static void check(Section section, String packageName, Class<?> neighbour) {
        List<Executable> members = new ArrayList<>();
        boolean openEnded = false;
        for (String entry : section.names) {
            String name = StringUtils.removeStart(entry, "+");
            if (!name.startsWith(packageName + ".")) {
                throw new Malformed(section.origin, name + " is not in " + packageName);
            }
            openEnded |= entry.startsWith("+") || entry.endsWith("*");
            if (!name.endsWith("*") && !section.kind.equals("constant")) {
                try {
                    Class<?> type = Class.forName(name, false, neighbour.getClassLoader());
                    if (section.version != null && !section.version.holdsFor(type)) {
                        return;
                    }
                    members.addAll(membersOf(type));
                } catch (ClassNotFoundException | LinkageError e) {
                    if (section.version == null || section.version.holdsFor(neighbour)) {
                        throw new Malformed(section.origin, "cannot load " + name + " (" + e + ")");
                    }
                    return;
                }
            }
        }
        for (Line line : section.lines) {
            Summary summary = SummaryParser.parse(line, neighbour);
            if (!openEnded) {
                line.selectors.forEach(selector -> check(line, selector, summary, members));
            }
        }
    }

    private static void check(Line line, String selector, Summary steps, List<Executable> members) {
        boolean found = false;
        for (Executable member : members) {
            if (SummaryFile.selects(selector, nameOf(member), descriptorOf(member))) {
                found = true;
                if (!steps.fits(member.getParameterCount())) {
                    throw new Malformed(line.origin, member + " has too few parameters");
                }
            }
        }
        if (!found) {
            throw new Malformed(line.origin, "there is no method " + selector);
        }
    }

    /** The constructors and methods of a class, inherited methods included. */
    static List<Executable> membersOf(Class<?> type) {
        List<Executable> members = new ArrayList<>();
        Collections.addAll(members, type.getDeclaredConstructors());
        Collections.addAll(members, Object.class.getMethods());
        for (Class<?> level : ClassUtils.hierarchy(type, ClassUtils.Interfaces.INCLUDE)) {
            Collections.addAll(members, level.getDeclaredMethods());
        }
        return members;
    }

    static String nameOf(Executable member) {
        return member instanceof Method ? member.getName() : "<init>";
    }

    static String descriptorOf(Executable member) {
        return member instanceof Method
                ? Type.getMethodDescriptor((Method) member)
                : Type.getConstructorDescriptor((Constructor<?>) member);
    }
}
