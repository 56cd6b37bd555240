package example.ledger;

import org.apache.flink.util.Preconditions;

/** The state whose schema evolves. The other version is {@code evolved/Account.java}. */
public final class Account extends Group {
    public String label;

    @Override
    void note(Event event) {
        String expected = "opened by " + events[0].id;
        Preconditions.checkState(label == null || label.equals(expected), label);
        label = expected;
    }
}
