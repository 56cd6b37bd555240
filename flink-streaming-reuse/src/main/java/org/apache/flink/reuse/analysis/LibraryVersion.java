package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.ClassReader;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.ClassNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.LdcInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodNode;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import javax.annotation.Nullable;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.WeakHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A line {@code version 1.2 to 1.4 from SOURCE}: the releases for which summaries hold. */
final class LibraryVersion {
    private static final Logger LOG = LoggerFactory.getLogger(LibraryVersion.class);

    private static final String NUMBER = "\\d+(?:\\.\\d+)*";
    private static final Pattern LINE =
            Pattern.compile(
                    "(?i)version (" + NUMBER + ")(?: to (" + NUMBER + "))? from ([\\w.$/-]+)");
    private static final Pattern RELEASE = Pattern.compile("(\\d+(?:\\.\\d+)+)([-._+].*)?");

    private final String origin;
    private final String oldest;
    private final String newest;

    /** Maven's {@code group/artifact}, or a class that has the version as a string constant. */
    private final String source;

    /** There is one domain per jar and class loader. */
    private final Map<ProtectionDomain, Boolean> answers = new WeakHashMap<>();

    private LibraryVersion(String origin, String oldest, String newest, String source) {
        this.origin = origin;
        this.oldest = oldest;
        this.newest = newest;
        this.source = source;
    }

    static LibraryVersion parse(String origin, List<String> words) {
        Matcher line = LINE.matcher(String.join(" ", words));
        if (!line.matches()) {
            throw new SummaryFile.Malformed(
                    origin, "expected a line such as \"version 1.2 to 1.4 from group/artifact\"");
        }
        String newest = line.group(2) == null ? line.group(1) : line.group(2);
        return new LibraryVersion(origin, line.group(1), newest, line.group(3));
    }

    /** False too if the version cannot be found. */
    synchronized boolean holdsFor(Class<?> type) {
        return answers.computeIfAbsent(type.getProtectionDomain(), domain -> check(type));
    }

    private boolean check(Class<?> type) {
        String found;
        try {
            found = versionOf(type);
        } catch (IOException | ClassNotFoundException | IllegalArgumentException e) {
            LOG.debug("Could not read the version of {}.", source, e);
            found = null;
        }
        Matcher release = RELEASE.matcher(String.valueOf(found));
        if (release.matches()
                && compare(release.group(1), oldest) >= 0
                && compare(release.group(1), newest) <= 0) {
            return true;
        }
        LOG.info(
                "The summaries at {} are not used for {}: they hold for {} to {}, and its version is {}.",
                origin,
                type.getName(),
                oldest,
                newest,
                found == null ? "not stated by " + source : found);
        return false;
    }

    /** Compares as many places as the bound has, so that 1.4 takes in 1.4.7. */
    private static int compare(String version, String bound) {
        String[] actual = version.split("\\.", -1);
        String[] limit = bound.split("\\.", -1);
        int order = 0;
        for (int i = 0; i < limit.length && order == 0; i++) {
            BigInteger place = i < actual.length ? new BigInteger(actual[i]) : BigInteger.ZERO;
            order = place.compareTo(new BigInteger(limit[i]));
        }
        return order;
    }

    /** Looks in the class's own jar, since the class path may hold a second release. */
    @Nullable
    private String versionOf(Class<?> type) throws IOException, ClassNotFoundException {
        boolean maven = source.contains("/");
        Class<?> anchor = maven ? type : Class.forName(source, false, type.getClassLoader());
        CodeSource code = anchor.getProtectionDomain().getCodeSource();
        if (code == null || code.getLocation() == null) {
            return null;
        }
        String path =
                maven
                        ? "META-INF/maven/" + source + "/pom.properties"
                        : source.replace('.', '/') + ".class";
        try (URLClassLoader jar = new URLClassLoader(new URL[] {code.getLocation()}, null)) {
            URL url = jar.findResource(path);
            if (url == null) {
                return null;
            }
            try (InputStream in = SummaryFile.open(url)) {
                return maven ? versionProperty(in) : versionConstant(in);
            }
        }
    }

    @Nullable
    private static String versionProperty(InputStream in) throws IOException {
        Properties properties = new Properties();
        properties.load(in);
        return properties.getProperty("version");
    }

    @Nullable
    private static String versionConstant(InputStream in) throws IOException {
        ClassNode file = new ClassNode();
        new ClassReader(in).accept(file, ClassReader.SKIP_DEBUG);
        List<Object> constants = new ArrayList<>();
        file.fields.forEach(field -> constants.add(field.value));
        for (MethodNode method : file.methods) {
            for (AbstractInsnNode insn : method.instructions) {
                if (insn instanceof LdcInsnNode) {
                    constants.add(((LdcInsnNode) insn).cst);
                }
            }
        }
        for (Object constant : constants) {
            if (constant instanceof String && RELEASE.matcher((String) constant).matches()) {
                return (String) constant;
            }
        }
        return null;
    }
}
