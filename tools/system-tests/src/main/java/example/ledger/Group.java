package example.ledger;

/** The fields that every version of {@link Account} has. */
public abstract class Group {
    static final int SIZE = 4;

    public Event[] events = new Event[SIZE];
    public int size;

    final void add(Event event) {
        events[size++] = event;
        note(event);
    }

    /** Checks and updates the fields of one version, which are unset after a change of version. */
    abstract void note(Event event);
}
