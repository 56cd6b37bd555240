package org.apache.flink.reuse.analysis;

import javax.annotation.Nullable;

/** One thing that code does, and where: {@code Enrich.map keeps it in "last" (Enrich.java:41)}. */
public final class Finding {
    @Nullable private final String method;
    private final String action;
    @Nullable private final String file;
    private final int line;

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

    /** The source file, or null if there is none or the class file does not name it. */
    @Nullable
    public String file() {
        return file;
    }

    /** The source line, or 0 if it is not known. */
    public int line() {
        return line;
    }

    @Override
    public String toString() {
        String position = file == null ? "" : " (" + file + (line > 0 ? ":" + line : "") + ")";
        return (method == null ? "" : method + " ") + action + position;
    }
}
