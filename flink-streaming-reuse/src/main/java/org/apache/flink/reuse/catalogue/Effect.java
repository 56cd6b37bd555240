package org.apache.flink.reuse.catalogue;

/**
 * One thing that an operator may do. "Input" and "output" are values, including all that is
 * reachable from them; the "envelope" is the {@code StreamRecord} around a value. An operator with
 * no input effect only reads its input, during the call.
 */
public enum Effect {
    /** Hands the input to a function or connector, which decides what becomes of it. */
    PASSES_TO_FUNCTION("hands its input to a function"),
    /** That function is Flink's own and has no entry, so it is not known to keep any contract. */
    FUNCTION_MAY_KEEP_INPUT("hands its input to code of Flink's that may keep it"),
    /** Flink's code still refers to the input after the call. */
    KEEPS_INPUT("keeps its input"),
    /** Flink's code changes the input, or lets a reduce function do so. */
    WRITES_INPUT("changes its input"),
    /** Flink's code emits the input, or something that refers to a part of it. */
    FORWARDS_INPUT("emits its input"),

    /** Emits what a function, or a source's reader, produced. */
    EMITS_FUNCTION_RESULT("emits what a function returns"),
    /** May look at a value again after emitting it, and expects it unchanged. */
    HOLDS_OUTPUT("still uses what it emits"),
    /** Overwrites an emitted object to make a later record. */
    REUSES_OUTPUT("reuses what it emits"),

    /** Still refers to the incoming envelope after the call. */
    KEEPS_ENVELOPE("keeps the StreamRecord"),
    /** Puts another value into the incoming envelope. */
    WRITES_ENVELOPE_VALUE("puts its result into the StreamRecord"),
    /** Sets the timestamp of the incoming envelope. */
    WRITES_TIMESTAMP("sets the timestamp"),
    /** Emits the incoming envelope. */
    FORWARDS_ENVELOPE("emits the incoming StreamRecord"),
    /** Emits one envelope repeatedly, setting the value each time but not the timestamp. */
    REUSES_ENVELOPE("emits the same StreamRecord again"),
    /** May read the value of an emitted envelope again. */
    HOLDS_ENVELOPE("may read the StreamRecord again");

    private final String phrase;

    Effect(String phrase) {
        this.phrase = phrase;
    }

    /** Completes a sentence that starts with the operator's name. */
    String phrase() {
        return phrase;
    }
}
