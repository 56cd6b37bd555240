package org.apache.flink.reuse.catalogue;

import javax.annotation.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The table that the catalogue is written into. */
final class Entries {
    private final Map<String, Rule> byName = new LinkedHashMap<>();
    private final Set<String> unknown = new LinkedHashSet<>();

    /** Starts one entry for the operators {@code prefix + name}. */
    Entry of(String prefix, String... names) {
        Entry entry = new Entry();
        for (String name : names) {
            byName.put(prefix + name, entry);
        }
        return entry;
    }

    /** Notes operators that were left without an entry on purpose. */
    void unknown(String prefix, String... names) {
        for (String name : names) {
            unknown.add(prefix + name);
        }
    }

    @Nullable
    Rule get(String name) {
        return byName.get(name);
    }

    Set<String> names() {
        return Collections.unmodifiableSet(byName.keySet());
    }

    Set<String> unknownNames() {
        return Collections.unmodifiableSet(unknown);
    }

    /** What an operator does beyond reading its input during the call. */
    static final class Entry implements Rule {
        private final List<Rule> rules = new ArrayList<>();

        Entry always(Effect... always) {
            return and((site, effects) -> effects.add(always));
        }

        Entry always(Effect effect, String reason) {
            return and((site, effects) -> effects.add(effect, reason));
        }

        /** An effect of keyed state, which a backend that serializes does not have. */
        Entry onHeap(Effect effect, String reason) {
            return and(
                    (site, effects) -> {
                        if (site.stateIsOnHeap()) {
                            effects.add(effect, reason);
                        }
                    });
        }

        Entry keepsInputInState() {
            return onHeap(Effect.KEEPS_INPUT, "keeps its input in heap state");
        }

        Entry and(Rule rule) {
            rules.add(rule);
            return this;
        }

        @Override
        public void apply(OperatorSite site, OperatorEffects effects)
                throws ReflectiveOperationException {
            for (Rule rule : rules) {
                rule.apply(site, effects);
            }
            KeyRule.apply(site, effects);
        }
    }
}
