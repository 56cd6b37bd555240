package org.apache.flink.reuse.patcher;

/** A problem that the person working on the patches can fix; the message says how. */
final class PatchException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    PatchException(String message) {
        super(message, null, false, false);
    }
}
