package org.apache.flink.reuse.plan;

import javax.annotation.Nullable;

/** Who else has a use for the values, or envelopes, that an operator emits: a sentence each. */
final class Claims {
    static final Claims NONE = new Claims(null, null, null);

    /** Someone goes on using the object, so it must be neither changed nor kept. */
    @Nullable final String held;

    /** Someone will overwrite the object, so it must not be kept. */
    @Nullable final String recycled;

    /** Another branch gets the same object, so it must not be changed. */
    @Nullable final String shared;

    Claims(@Nullable String held, @Nullable String recycled, @Nullable String shared) {
        this.held = held;
        this.recycled = recycled;
        this.shared = shared;
    }

    /** The claims of both; where both have one, this one's reason stands. */
    Claims and(Claims other) {
        return new Claims(
                first(held, other.held),
                first(recycled, other.recycled),
                first(shared, other.shared));
    }

    Claims onlyShared() {
        return new Claims(null, null, shared);
    }

    @Nullable
    String againstKeeping() {
        return first(held, recycled);
    }

    @Nullable
    String againstWriting() {
        return first(held, shared);
    }

    /** Joins a claim and a use that breaks it into one reason; null unless there are both. */
    @Nullable
    static String clash(@Nullable String claim, @Nullable String use) {
        return claim == null || use == null ? null : claim + ", and " + use;
    }

    @Nullable
    static String first(@Nullable String preferred, @Nullable String other) {
        return preferred != null ? preferred : other;
    }
}
