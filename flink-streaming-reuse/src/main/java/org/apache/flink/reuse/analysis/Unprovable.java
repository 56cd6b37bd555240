package org.apache.flink.reuse.analysis;

/** The analysis met something that it does not model, so nothing is known of the code. */
public final class Unprovable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Unprovable(String reason) {
        super(reason, null, false, false);
    }
}
