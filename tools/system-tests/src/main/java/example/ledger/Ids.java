package example.ledger;

import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;

import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;

/** Emits 0, 1, 2... up to the {@link Gate}, in interleaved lanes that rescaling deals out anew. */
@SuppressWarnings("deprecation") // The newer interface would need three more classes.
final class Ids
        extends org.apache.flink.streaming.api.functions.source.RichParallelSourceFunction<Long>
        implements CheckpointedFunction {
    private static final long serialVersionUID = 1L;
    private static final int LANES = 6;
    private static final int STEPS_PER_SECOND = 10;

    private final String folder;
    private final int perSecond;
    private transient List<Long> nextIds;
    private transient ListState<Long> state;
    private volatile boolean cancelled;

    Ids(String folder, int perSecond) {
        this.folder = folder;
        this.perSecond = perSecond;
    }

    @Override
    public void initializeState(FunctionInitializationContext context) throws Exception {
        state =
                context.getOperatorStateStore()
                        .getListState(new ListStateDescriptor<>("lanes", Long.class));
        nextIds = new ArrayList<>();
        state.get().forEach(nextIds::add);
        if (!context.isRestored()) {
            int subtask = getRuntimeContext().getTaskInfo().getIndexOfThisSubtask();
            int subtasks = getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks();
            for (long lane = subtask; lane < LANES; lane += subtasks) {
                nextIds.add(lane);
            }
        }
    }

    @Override
    public void snapshotState(FunctionSnapshotContext context) throws Exception {
        state.update(nextIds);
    }

    @Override
    public void run(SourceContext<Long> out) throws Exception {
        while (!cancelled) {
            Gate gate = Gate.read(Paths.get(folder));
            for (int i = 0; i < perSecond / STEPS_PER_SECOND / LANES; i++) {
                synchronized (out.getCheckpointLock()) {
                    emitOnEachLane(out, gate.limit);
                }
            }
            if (gate.last && nextIds.stream().allMatch(id -> id >= gate.limit)) {
                return;
            }
            Thread.sleep(1000 / STEPS_PER_SECOND);
        }
    }

    private void emitOnEachLane(SourceContext<Long> out, long limit) {
        for (int lane = 0; lane < nextIds.size(); lane++) {
            long id = nextIds.get(lane);
            if (id < limit) {
                out.collect(id);
                nextIds.set(lane, id + LANES);
            }
        }
    }

    @Override
    public void cancel() {
        cancelled = true;
    }
}
