package org.apache.flink.reuse.catalogue;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;

/** Takes knowledge out of the catalogue, to show what it guards against. */
public final class Unguarded {
    private Unguarded() {}

    /** Runs the action while no entry mentions these effects. */
    @SuppressWarnings("unchecked")
    public static <T> T run(Set<Effect> forgotten, Callable<T> action) throws Exception {
        var table = OperatorCatalogue.class.getDeclaredField("ENTRIES");
        table.setAccessible(true);
        var entries = (Map<String, Rule>) PrivateFields.read(table.get(null), "byName");
        Map<String, Rule> original = Map.copyOf(entries);
        entries.replaceAll((operator, entry) -> without(forgotten, entry));
        try {
            return action.call();
        } finally {
            entries.putAll(original);
        }
    }

    private static Rule without(Set<Effect> forgotten, Rule entry) {
        return (site, effects) -> {
            var known = new OperatorEffects(effects.operator(), effects.origin());
            entry.apply(site, known);
            known.all().stream()
                    .filter(effect -> !forgotten.contains(effect))
                    .forEach(effects::add);
        };
    }
}
