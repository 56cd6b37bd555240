package example.ledger;

/** How much the job's functions leave to Flink. Each style takes all the liberties it may. */
public enum Style {
    /** Written for stock Flink with reuse off: a function emits objects that it also keeps. */
    NEEDS_COPIES,

    /** Keeps the contract of DEFAULT: a function puts its input into state. */
    KEEPS_INPUT,

    /** Keeps the contract of FULL_REUSE. */
    COPIES_INPUT
}
