package example.ledger;

import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.util.Collector;

/** Keeps events in state until their group is complete, hundreds of records later. */
final class Hold extends KeyedProcessFunction<Long, Event, Event> {
    private static final long serialVersionUID = 1L;
    private static final long SPAN = LedgerJob.BLOCK / 2;
    private static final long SLOW_MILLIS = 300;

    private final boolean copies;
    private final long slowFrom;
    private transient ValueState<Account> state;

    /** Events from {@code slowFrom} on take so long that they queue up in the network. */
    Hold(boolean copies, long slowFrom) {
        this.copies = copies;
        this.slowFrom = slowFrom;
    }

    static Long groupOf(Event event) {
        return event.id / SPAN * SPAN + event.id % (SPAN / Group.SIZE);
    }

    @Override
    public void open(OpenContext context) {
        state = getRuntimeContext().getState(new ValueStateDescriptor<>("account", Account.class));
    }

    @Override
    public void processElement(Event event, Context context, Collector<Event> out)
            throws Exception {
        if (event.id >= slowFrom) {
            Thread.sleep(SLOW_MILLIS);
        }
        Account account = state.value();
        if (account == null) {
            account = new Account();
        }
        account.add(copies ? event.copy() : event);
        if (account.size < Group.SIZE) {
            state.update(account);
            return;
        }
        state.clear();
        for (Event held : account.events) {
            out.collect(held);
        }
    }
}
