package example.ledger;

/** The record that Flink's own operators keep in state: the latest event of a key, and a count. */
public final class Tally {
    public static final int KEYS = 50;

    public Brake brake;
    public long count;
    public Event latest;

    static Tally of(Event event) {
        Tally tally = new Tally();
        tally.brake = new Brake();
        tally.count = 1;
        tally.latest = event;
        return tally;
    }

    Long key() {
        return latest.id % KEYS;
    }

    Tally add(Tally next) {
        count += next.count;
        latest = next.latest;
        return this;
    }

    /** Ruins the running count, if this is still the object that is in state. */
    Tally negate() {
        count = -count;
        return this;
    }

    String line() {
        return latest.id + " " + -count + " " + latest;
    }
}
