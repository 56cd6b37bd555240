package example.ledger;

import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.serialization.SimpleStringEncoder;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.utils.ParameterTool;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamSink;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.filesystem.bucketassigners.BasePathBucketAssigner;
import org.apache.flink.streaming.api.functions.sink.filesystem.rollingpolicies.OnCheckpointRollingPolicy;
import org.apache.flink.streaming.api.windowing.windows.GlobalWindow;
import org.apache.flink.util.Collector;

/**
 * A job that a missing copy or a wrongly reused object corrupts. Every event passes through three
 * kinds of keyed state, and ends as one line of an exactly-once file sink. No order of arrival
 * changes what is expected.
 */
public final class LedgerJob {
    /** The events of a block leave the state once all of them have arrived. */
    public static final int BLOCK = 1600;

    public static final String OUTPUT = "output";

    private LedgerJob() {}

    @SuppressWarnings("deprecation") // See Ids.
    public static void main(String[] args) throws Exception {
        ParameterTool options = ParameterTool.fromArgs(args);
        String name = options.getRequired("name");
        String folder = options.getRequired("folder");
        Style style = Style.valueOf(options.getRequired("style"));
        Hold hold =
                new Hold(style == Style.COPIES_INPUT, options.getLong("slow-from", Long.MAX_VALUE));
        MapFunction<Event, Event> enrich =
                style == Style.NEEDS_COPIES ? new Enrich() : LedgerJob::withNewParty;

        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        // The name goes into the operators, because a TaskManager's log shows no other.
        DataStream<Event> events =
                env.addSource(new Ids(folder, options.getInt("per-second")))
                        .name(name + " ids")
                        .uid("ids")
                        .map(Event::of)
                        .map(enrich)
                        .name(name + " enrich")
                        .map(Event::charge)
                        .name(name + " charge")
                        .filter(event -> event.amount > 0)
                        .name(name + " filter");
        DataStream<Tally> held =
                events.keyBy(Hold::groupOf)
                        .process(hold)
                        .name(name + " hold")
                        .uid("hold")
                        .map(Tally::of);
        DataStream<Tally> paired =
                held.keyBy(tally -> tally.latest.pair, Types.TUPLE(Types.LONG, Types.LONG))
                        .countWindow(2)
                        .apply(LedgerJob::emitAll, held.getType())
                        .uid("pair");
        DataStream<String> lines =
                paired.keyBy(Tally::key)
                        .reduce(Tally::add)
                        .uid("tally")
                        .map(Tally::negate)
                        .map(Tally::line);
        write(lines, new Path(folder, OUTPUT), options.getBoolean("legacy-sink", false))
                .uid("files");
        env.execute(name);
    }

    @SuppressWarnings("deprecation")
    private static DataStreamSink<String> write(
            DataStream<String> lines, Path output, boolean legacy) {
        if (legacy) {
            return lines.addSink(
                    org.apache.flink.streaming.api.functions.sink.filesystem.StreamingFileSink
                            .forRowFormat(output, new SimpleStringEncoder<String>())
                            .withBucketAssigner(new BasePathBucketAssigner<>())
                            .withRollingPolicy(OnCheckpointRollingPolicy.build())
                            .build());
        }
        return lines.sinkTo(
                FileSink.forRowFormat(output, new SimpleStringEncoder<String>())
                        .withBucketAssigner(new BasePathBucketAssigner<>())
                        .withRollingPolicy(OnCheckpointRollingPolicy.build())
                        .build());
    }

    public static Event withNewParty(Event event) {
        event.party = Party.of(event.id);
        return event;
    }

    private static void emitAll(
            Object key, GlobalWindow window, Iterable<Tally> tallies, Collector<Tally> out) {
        for (Tally tally : tallies) {
            out.collect(tally);
        }
    }
}
