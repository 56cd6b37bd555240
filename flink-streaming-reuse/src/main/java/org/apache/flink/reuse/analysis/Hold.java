package org.apache.flink.reuse.analysis;

/** What the receiver of an object may do with it. Later constants allow less. */
public enum Hold {
    /** No one else will see it again: the receiver may do anything. */
    OWNED,
    /** The sender or another holder may use it later: the receiver may only read it, for now. */
    LENT,
    /** As lent, and any code may be able to reach it, the receiver's too. */
    SHARED
}
