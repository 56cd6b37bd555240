package org.apache.flink.reuse.catalogue;

import javax.annotation.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * What an operator does with the internal rows of SQL. One that can borrow them neither writes nor
 * keeps any part, and gives the same results for a row as for its copy.
 */
public final class RowUse {
    /** How an operator turns the bytes of its input's strings into Java strings. */
    public enum Decoding {
        /** Not at all, or in copies of its own. */
        NONE,
        /** In place, and then it is done with the row. */
        LAST,
        /** In place, and then it passes the row on. */
        PASSED_ON
    }

    final List<Supplier<String>> userCode = new ArrayList<>();
    @Nullable String refusal;
    @Nullable String exposure;
    boolean isInterrupted;
    boolean readsAfterEmitting;
    boolean passesOn;
    boolean repeats;
    Decoding decoding = Decoding.NONE;

    /** An operator that needs its own rows, and may emit any. The reason follows its name. */
    static RowUse refused(String reason) {
        RowUse use = new RowUse();
        use.refusal = reason;
        return use;
    }

    static RowUse forwarding() {
        RowUse use = new RowUse();
        use.passesOn = true;
        return use;
    }

    /** An operator that emits any number of rows, each of which joins its input with more. */
    static RowUse joining() {
        RowUse use = forwarding();
        use.repeats = true;
        use.readsAfterEmitting = true;
        return use;
    }

    /** Notes code of the job that it calls, and of which nothing is known. */
    void runs(String code) {
        userCode.add(() -> code + " runs");
    }

    /** Why the operator cannot borrow, as in "keeps its input"; null if it can. */
    @Nullable
    public String refusal() {
        return refusal;
    }

    /** How code of the job that it calls may change a row without being handed it, or null. */
    @Nullable
    public String disturbance() {
        return userCode.stream()
                .map(Supplier::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** Whether that code may run before the operator has finished with its input. */
    public boolean isInterrupted() {
        return isInterrupted;
    }

    /** Code of the job that may make or reach parts of its output; null if there is none. */
    @Nullable
    public String exposure() {
        return exposure;
    }

    /** Whether the operators below may run before it has finished with its input. */
    public boolean readsAfterEmitting() {
        return readsAfterEmitting;
    }

    /** Whether its output may refer to its input, or to a mutable part of it. */
    public boolean passesOn() {
        return passesOn;
    }

    /** Whether one string may be in several of the rows that it emits. */
    public boolean repeats() {
        return repeats;
    }

    public Decoding decoding() {
        return decoding;
    }
}
