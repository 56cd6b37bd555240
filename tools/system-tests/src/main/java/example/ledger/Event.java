package example.ledger;

import org.apache.flink.api.java.tuple.Tuple2;

import javax.annotation.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;

/** A record with mutable parts of many kinds. Sizes and nulls differ between neighbours. */
@SuppressWarnings("JavaUtilDate") // It is the mutable one.
public final class Event {
    public long id;
    public long amount;
    @Nullable public String memo;
    @Nullable public Date due;
    public int[] marks;
    public Party party;

    /** A mutable key, which two events have in common. */
    public Tuple2<Long, Long> pair;

    /** Goes through Kryo. */
    public ArrayList<String> tags;

    public static Event of(long id) {
        Event event = new Event();
        event.id = id;
        event.amount = id * 7919 % 10_007;
        event.memo = id % 5 == 0 ? null : (id % 11 == 0 ? "\u20ac" : "m") + id % 1000;
        event.due = id % 3 == 0 ? null : new Date(id);
        event.marks = new int[(int) (id % 7 / 3)];
        Arrays.fill(event.marks, (int) id % 97);
        event.pair = Tuple2.of(id / LedgerJob.BLOCK, id % (LedgerJob.BLOCK / 2));
        event.tags = new ArrayList<>();
        for (long tag = id % 13; tag < 2; tag++) {
            event.tags.add("t" + tag);
        }
        return event;
    }

    Event copy() {
        Event copy = new Event();
        copy.id = id;
        copy.amount = amount;
        copy.memo = memo;
        copy.due = due == null ? null : new Date(due.getTime());
        copy.marks = marks.clone();
        copy.party = party.copy();
        copy.pair = pair.copy();
        copy.tags = new ArrayList<>(tags);
        return copy;
    }

    /** Changes the event in place, so that doing it twice to any part shows. */
    public Event charge() {
        amount += 3;
        party.charges++;
        tags.add("c");
        return this;
    }

    @Override
    public String toString() {
        Long dueMillis = due == null ? null : due.getTime();
        return Arrays.deepToString(
                new Object[] {amount, memo, dueMillis, marks, party, pair, tags});
    }
}
