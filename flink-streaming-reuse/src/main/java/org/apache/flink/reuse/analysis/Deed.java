package org.apache.flink.reuse.analysis;

import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** What a {@link Trial} saw a function do to one part of a record. Paths are of field names. */
public final class Deed {
    /** A path is in the input, unless the kind says otherwise. */
    public enum Kind {
        CHANGES_INPUT,
        /** It is in state or a collection after the call, or is used in the next one. */
        KEEPS_INPUT,
        /** The object is emitted, at {@link #outputPath}. */
        PASSES,
        /** So are all its parts, each in its place. */
        PASSES_WHOLE,
        /** It reads, changes, keeps or emits again what it has emitted at this path. */
        USES_OUTPUT,
        CHANGES_OUTPUT
    }

    public final Kind kind;
    public final List<String> path;
    public final List<String> outputPath;

    /** One of the places. It plays no part in equality. */
    public final Finding finding;

    public Deed(Kind kind, List<String> path, List<String> outputPath, Finding finding) {
        this.kind = kind;
        this.path = path;
        this.outputPath = outputPath;
        this.finding = finding;
    }

    public Deed(Kind kind, List<String> path, Finding finding) {
        this(kind, path, Collections.emptyList(), finding);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Deed
                && kind == ((Deed) other).kind
                && path.equals(((Deed) other).path)
                && outputPath.equals(((Deed) other).outputPath);
    }

    @Override
    public int hashCode() {
        return Objects.hash(kind, path, outputPath);
    }
}
