package org.apache.flink.reuse.explain;

import org.apache.commons.lang3.StringUtils;

import javax.annotation.Nullable;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The report for a terminal. */
final class TextReport {
    /** Controls, line breaks, and what reorders or hides text. */
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    private final Explanation job;
    private final Map<Integer, String> names = new HashMap<>();
    private final StringBuilder text = new StringBuilder();

    private TextReport(Explanation job) {
        this.job = job;
        job.chains.forEach(chain -> chain.operators.forEach(node -> names.put(node.id, node.name)));
    }

    static String of(Explanation job) {
        return new TextReport(job).write();
    }

    /** Spells out what a terminal would act on, so that a name cannot forge or hide a line. */
    static String printable(String line) {
        StringBuffer result = new StringBuffer();
        Matcher unprintable = UNPRINTABLE.matcher(line);
        while (unprintable.find()) {
            unprintable.appendReplacement(
                    result, String.format("\\\\u%04x", unprintable.group().codePointAt(0)));
        }
        return unprintable.appendTail(result).toString();
    }

    private String write() {
        line("\"" + job.job + "\" (" + job.api + ") in mode " + job.mode);
        int number = 0;
        for (Explanation.Chain chain : job.chains) {
            line("");
            line(
                    "Chain "
                            + ++number
                            + (chain.parallelism > 0 ? ", parallelism " + chain.parallelism : ""));
            if (chain.edges.isEmpty()) {
                line("  " + chain.operators.get(0).name);
            }
            chain.edges.forEach(this::edge);
        }
        line("");
        summary(job.summary);
        return text.toString();
    }

    private void edge(Explanation.Edge edge) {
        line(
                "  "
                        + names.get(edge.from)
                        + (edge.sideOutput == null ? "" : "[" + edge.sideOutput + "]")
                        + (edge.chained ? " -> " : " => ")
                        + names.get(edge.to)
                        + ": "
                        + edge.recordType
                        + " ("
                        + edge.serializer
                        + ")");
        detail(label(edge), edge.reason != null ? edge.reason : partitioning(edge));
        detail("needed", edge.neededBecause);
        detail("to drop it", edge.remedy);
        edge.kryoFallbacks.forEach(type -> detail("Kryo", type));
        detail("BREACH", edge.breach);
        detail("cannot tell", edge.cannotTell);
    }

    private static String label(Explanation.Edge edge) {
        if (edge.chained) {
            return edge.copies() ? "COPIED" : "not copied";
        }
        if (edge.cannotReuse) {
            return "cannot reuse";
        }
        return edge.handOver.equals("READ_REUSING") ? "reuses" : "reads fresh";
    }

    private static String partitioning(Explanation.Edge edge) {
        return "from the network"
                + (edge.partitioning == null
                        ? ""
                        : " (" + edge.partitioning.toLowerCase(Locale.ROOT) + ")");
    }

    private void summary(Explanation.Summary sum) {
        line(
                "Chained edges that copy: "
                        + sum.copies
                        + " of "
                        + sum.chainedEdges
                        + "."
                        + (sum.kryoFallbacks == 0
                                ? ""
                                : " Edges with Kryo: " + sum.kryoFallbacks + ".")
                        + (sum.cannotReuse == 0
                                ? ""
                                : " Inputs that cannot reuse: " + sum.cannotReuse + "."));
        if (Explanation.hasContract(job.mode) || sum.breaches + sum.cannotTell > 0) {
            line(
                    "Proven breaches of the contract: "
                            + sum.breaches
                            + ". Edges where explain cannot tell: "
                            + sum.cannotTell
                            + ".");
        }
    }

    private void detail(String label, @Nullable String value) {
        if (value != null) {
            line("    " + StringUtils.rightPad(label, 13) + value);
        }
    }

    private void line(String line) {
        text.append(printable(line)).append(System.lineSeparator());
    }
}
