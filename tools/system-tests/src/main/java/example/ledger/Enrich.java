package example.ledger;

import org.apache.flink.api.common.functions.MapFunction;

/** Attaches a cached party, which the next function changes. Only a copy in between saves it. */
final class Enrich implements MapFunction<Event, Event> {
    private static final long serialVersionUID = 1L;

    private transient Party[] cache;

    @Override
    public Event map(Event event) {
        if (cache == null) {
            cache = new Party[Party.COUNT];
            for (int i = 0; i < cache.length; i++) {
                cache[i] = Party.of(i);
            }
        }
        event.party = cache[(int) (event.id % cache.length)];
        return event;
    }
}
