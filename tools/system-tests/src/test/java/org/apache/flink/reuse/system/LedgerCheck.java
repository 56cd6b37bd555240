package org.apache.flink.reuse.system;

import example.ledger.Event;
import example.ledger.LedgerJob;
import example.ledger.Tally;

import java.util.BitSet;
import java.util.stream.Stream;

/** How the lines of a {@link LedgerJob} differ from what plain Java gives for the same events. */
record LedgerCheck(long lost, long duplicated, long altered, String example) {
    static final LedgerCheck EXACT = new LedgerCheck(0, 0, 0, "");

    static String expectedText(long id) {
        return LedgerJob.withNewParty(Event.of(id)).charge().toString();
    }

    /** Which event gets which running count depends on timing, but each count is given once. */
    static LedgerCheck of(Stream<String> lines, int events) {
        BitSet ids = new BitSet(events);
        BitSet counts = new BitSet(events);
        long duplicated = 0;
        long altered = 0;
        String example = "";
        for (String line : (Iterable<String>) lines::iterator) {
            String[] words = line.split(" ", 3);
            int id = Integer.parseInt(words[0]);
            int count = (Integer.parseInt(words[1]) - 1) * Tally.KEYS + id % Tally.KEYS;
            if (ids.get(id)) {
                duplicated++;
                example = line;
            } else if (id >= events
                    || count < 0
                    || count >= events
                    || counts.get(count)
                    || !words[2].equals(expectedText(id))) {
                altered++;
                example = line;
            } else {
                counts.set(count);
            }
            ids.set(id);
        }
        return new LedgerCheck(
                events - ids.get(0, events).cardinality(), duplicated, altered, example);
    }
}
