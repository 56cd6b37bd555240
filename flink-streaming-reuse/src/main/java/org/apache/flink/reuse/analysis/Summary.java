package org.apache.flink.reuse.analysis;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** What one method of a library does, in the steps of all the lines that name it. */
final class Summary {
    /** An expression, or a statement with no result. */
    interface Step {
        Refs evaluate(SummaryRun run);
    }

    final List<Step> steps = new ArrayList<>();

    /** The parameters that the steps speak of. Any other escapes. */
    final BitSet mentioned = new BitSet();

    /** Without a return step, the result is an unknown object. */
    boolean returns;

    /** Whether a step is a {@code write}. */
    boolean writes;

    /** Whether the steps name no parameter that a method with so many lacks. */
    boolean fits(int parameterCount) {
        return mentioned.length() <= parameterCount
                || mentioned.length() == SummaryParser.ALL_PARAMETERS;
    }

    void add(Summary line) {
        steps.addAll(line.steps);
        mentioned.or(line.mentioned);
        returns |= line.returns;
        writes |= line.writes;
    }
}
