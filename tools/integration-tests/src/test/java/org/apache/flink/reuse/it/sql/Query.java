package org.apache.flink.reuse.it.sql;

import java.util.List;
import java.util.function.Consumer;

/**
 * A pipeline with SQL in it, and what AUTO is to make of it.
 *
 * @param copies a part of the verdict of each edge that keeps its copy, in the order of the job
 * @param isOrdered false if several inputs or branches race, so that only the set of rows is fixed
 */
record Query(String name, Consumer<Tables> definition, List<String> copies, boolean isOrdered) {
    static Query of(String name, Consumer<Tables> definition) {
        return new Query(name, definition, List.of(), true);
    }

    Query copying(String... verdicts) {
        return new Query(name, definition, List.of(verdicts), isOrdered);
    }

    Query inAnyOrder() {
        return new Query(name, definition, copies, false);
    }

    @Override
    public String toString() {
        return name;
    }
}
