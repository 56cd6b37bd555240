package example;

import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;

import java.nio.file.Files;
import java.nio.file.Path;

/** A user's job, outside Flink's packages. It writes a file, and main does not wait for that. */
public final class SampleJob {
    private SampleJob() {}

    public static void main(String[] args) throws Exception {
        if (args.length == 0) {
            return;
        }
        String file = args[0];
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.fromSequence(7, 7)
                .map(n -> Files.writeString(Path.of(file), "record " + n).toString())
                .sinkTo(new DiscardingSink<>());
        env.executeAsync("sample");
    }
}
