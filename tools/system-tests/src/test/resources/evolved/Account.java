package example.ledger;

import org.apache.flink.util.Preconditions;

/** Lacks "label", and has new fields that sort before and after those it inherits. */
public final class Account extends Group {
    public long amountAtStart;
    public Party witness;

    @Override
    void note(Event event) {
        Preconditions.checkState(amountAtStart == (witness == null ? 0 : events[0].amount));
        amountAtStart = events[0].amount;
        witness = Party.of(event.id);
    }
}
