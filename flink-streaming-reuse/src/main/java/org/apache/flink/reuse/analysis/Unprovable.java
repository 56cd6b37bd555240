package org.apache.flink.reuse.analysis;

/** The analysis met something that it does not model, so nothing is known of the code. */
public final class Unprovable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Unprovable(String reason) {
        super(reason, null, false, false);
    }

    /** For an operator, source or the like that has no script. */
    public static Unprovable noScriptFor(Object part) {
        Class<?> type = part.getClass();
        return new Unprovable(
                Finding.about(type, "what " + type.getName() + " does is not known").toString());
    }
}
