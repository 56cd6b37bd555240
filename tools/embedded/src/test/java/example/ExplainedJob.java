package example;

import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.java.tuple.Tuple1;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;

/** A user's main that behaves, or misbehaves, as its argument says. */
public final class ExplainedJob {
    private ExplainedJob() {}

    public static void main(String[] args) throws Exception {
        System.out.println("main starts");
        try {
            switch (args[0]) {
                case "--stream" -> stream(StreamExecutionEnvironment.getExecutionEnvironment());
                case "--local" ->
                        stream(
                                new StreamExecutionEnvironment(
                                        new Configuration()
                                                .set(DeploymentOptions.TARGET, "local")));
                case "--sql" -> sql();
                case "--exit" -> System.exit(0);
                case "--idle" -> System.out.println("nothing to do");
                default -> throw new IllegalStateException("two\nlines");
            }
        } finally {
            System.out.println("main ends");
        }
    }

    private static void stream(StreamExecutionEnvironment env) throws Exception {
        env.fromSequence(1, 3)
                .map(new Count())
                .name("Count")
                .map(new Negate())
                .name("Negate")
                .sinkTo(new DiscardingSink<>());
        env.execute("counts");
    }

    private static void sql() {
        TableEnvironment env = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
        env.executeSql("CREATE TABLE words (word STRING) WITH ('connector' = 'datagen')");
        env.executeSql("SELECT word, COUNT(*) FROM words WHERE word <> 'a' GROUP BY word").print();
    }

    private static final class Count implements MapFunction<Long, Tuple1<Long>> {
        private final Tuple1<Long> count = Tuple1.of(0L);

        @Override
        public Tuple1<Long> map(Long ignored) {
            count.f0++;
            return count;
        }
    }

    private static final class Negate implements MapFunction<Tuple1<Long>, Tuple1<Long>> {
        @Override
        public Tuple1<Long> map(Tuple1<Long> count) {
            count.f0 = -count.f0;
            return count;
        }
    }
}
