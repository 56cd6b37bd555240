package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.ClassNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.LineNumberNode;

import org.apache.commons.lang3.StringUtils;

import javax.annotation.Nullable;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;

/** One thing that code does, and where: {@code Enrich.map keeps it in "last" (Enrich.java:41)}. */
public final class Finding {
    private static final int MAX_CALLERS = 2;

    @Nullable private final String method;
    private final String action;
    @Nullable private final String file;
    private final int line;

    /** Followed only for the few findings that are shown. */
    @Nullable private Site caller;

    private String related = "";

    Finding(@Nullable String method, String action, @Nullable String file, int line) {
        this.method = method;
        this.action = action;
        this.file = file;
        this.line = line;
    }

    /** A finding that belongs to no line of source. */
    public static Finding of(String statement) {
        return new Finding(null, statement, null, 0);
    }

    static Finding at(Target method, @Nullable AbstractInsnNode instruction, String action) {
        AbstractInsnNode label = instruction;
        while (label != null && !(label instanceof LineNumberNode)) {
            label = label.getPrevious();
        }
        return new Finding(
                Target.describe(method.owner, method.name),
                action,
                Objects.requireNonNull(ClassFiles.read(method.owner)).sourceFile,
                label == null ? 0 : ((LineNumberNode) label).line);
    }

    /** A finding about a whole class. For one of the user's, it gives the first method's line. */
    static Finding about(Class<?> type, String statement) {
        ClassNode file = Summaries.get().isFramework(type) ? null : ClassFiles.read(type);
        if (file == null) {
            return of(statement);
        }
        int line =
                file.methods.stream()
                        .filter(method -> !method.name.startsWith("<"))
                        .flatMap(method -> Arrays.stream(method.instructions.toArray()))
                        .filter(LineNumberNode.class::isInstance)
                        .map(insn -> ((LineNumberNode) insn).line)
                        .findFirst()
                        .orElse(0);
        return new Finding(null, statement, file.sourceFile, line);
    }

    Finding calledFrom(@Nullable Site site) {
        caller = site;
        return this;
    }

    /** This finding, with the place of another unless that is the same. */
    Finding seeAlso(String relation, @Nullable Finding other) {
        if (other == null || other.file == null || other.place().equals(place())) {
            return this;
        }
        Finding both = new Finding(method, action, file, line).calledFrom(caller);
        both.related = related + "; " + relation + " " + other.trail();
        return both;
    }

    /** The source file, or null if there is none or the class file does not name it. */
    @Nullable
    public String file() {
        return file;
    }

    /** The source line, or 0 if it is not known. */
    public int line() {
        return line;
    }

    private String place() {
        return file + (line > 0 ? ":" + line : "");
    }

    /** A setter or a helper is rarely the line to change, so its callers follow. */
    private String trail() {
        Set<String> places = new LinkedHashSet<>();
        for (Finding at = this;
                at != null && at.file != null && places.size() <= MAX_CALLERS;
                at = at.caller == null ? null : at.caller.caller()) {
            places.add(at.place());
        }
        return String.join(", from ", places);
    }

    @Override
    public String toString() {
        String places = StringUtils.removeStart(trail() + related, "; ");
        return (method == null ? "" : method + " ")
                + action
                + (places.isEmpty() ? "" : " (" + places + ")");
    }
}
