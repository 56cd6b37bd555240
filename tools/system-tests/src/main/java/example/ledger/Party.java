package example.ledger;

/** Reference data that is attached to an {@link Event}. */
public final class Party {
    static final int COUNT = 7;

    public String name;
    public int charges;

    public static Party of(long eventId) {
        Party party = new Party();
        party.name = "p" + eventId % COUNT;
        return party;
    }

    Party copy() {
        Party copy = new Party();
        copy.name = name;
        copy.charges = charges;
        return copy;
    }

    @Override
    public String toString() {
        return name + "/" + charges;
    }
}
