package org.apache.flink.reuse.plan;

/** Says why it is not known what the copy does to a library's records. */
final class UnknownForm extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UnknownForm(String reason) {
        super(reason);
    }
}
