package org.apache.flink.reuse.system;

import example.ledger.Tally;
import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

import static org.assertj.core.api.Assertions.assertThat;

/** The cluster tests are worth what this check notices. */
class LedgerCheckTest {
    private static final int EVENTS = 2 * Tally.KEYS;

    private final List<String> lines =
            new ArrayList<>(
                    IntStream.range(0, EVENTS)
                            .mapToObj(id -> line(id, id / Tally.KEYS + 1))
                            .toList());

    @Test
    void acceptsAnyOrderOfArrival() {
        lines.set(1, line(1, 2));
        lines.set(Tally.KEYS + 1, line(Tally.KEYS + 1, 1));
        assertThat(check()).isEqualTo(LedgerCheck.EXACT);
    }

    @Test
    void noticesALostRecord() {
        lines.remove(EVENTS - 1);
        assertThat(check()).isEqualTo(new LedgerCheck(1, 0, 0, ""));
    }

    @Test
    void noticesADuplicate() {
        lines.add(lines.get(3));
        assertThat(check()).isEqualTo(new LedgerCheck(0, 1, 0, lines.get(3)));
    }

    @Test
    void noticesAChangedFieldARepeatedCountAndAnExtraRecord() {
        lines.set(3, lines.get(3).replace("p3/1", "p3/2"));
        lines.set(Tally.KEYS, line(Tally.KEYS, 1));
        lines.add(line(EVENTS, 3));
        assertThat(check()).isEqualTo(new LedgerCheck(0, 0, 3, line(EVENTS, 3)));
    }

    private LedgerCheck check() {
        return LedgerCheck.of(lines.stream(), EVENTS);
    }

    private static String line(int id, int count) {
        return id + " " + count + " " + LedgerCheck.expectedText(id);
    }
}
