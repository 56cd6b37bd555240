package org.apache.flink.reuse.plan;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import java.util.function.Predicate;

/**
 * The proofs of a chain hold for the classes that its forms name. Once a record has brought in
 * another, its methods may have done anything, so from then on every edge copies.
 *
 * <p>One per subtask, used like its operators: by one thread at a time.
 */
final class Tripwire implements Predicate<Object> {
    private static final Logger LOG = LoggerFactory.getLogger(Tripwire.class);

    private boolean tripped;

    /** The guard of an edge that needs no other: whether records may still be shared. */
    @Override
    public boolean test(Object record) {
        return !tripped;
    }

    void trip(Object where, Class<?> stranger) {
        if (!tripped) {
            LOG.info(
                    "A record at {} holds a {}, which the proofs do not cover. The chain copies from now on.",
                    where,
                    stranger.getName());
        }
        tripped = true;
    }
}
