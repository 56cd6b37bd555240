package example;

import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.TreeSet;

/**
 * Jobs that see how their records are handed over: {@code FOLDER API...}. Each writes a file named
 * after its API, saying "copied" or "shared" of a chained edge, then "fresh" or "reused" of a read.
 */
@SuppressWarnings("deprecation") // DataSet is under test.
public final class CopyProbe {
    private static final int RECORDS = 100;
    private static final ThreadLocal<Box> LAST_EMITTED = new ThreadLocal<>();

    private CopyProbe() {}

    public static void main(String[] args) throws Exception {
        for (int i = 1; i < args.length; i++) {
            Report report = new Report(Paths.get(args[0], args[i]).toAbsolutePath().toString());
            if (args[i].equals("DataSet")) {
                org.apache.flink.api.java.ExecutionEnvironment env =
                        org.apache.flink.api.java.ExecutionEnvironment.getExecutionEnvironment();
                env.generateSequence(1, RECORDS)
                        .map(new Emit())
                        .map(new Compare())
                        .rebalance()
                        .map(report)
                        .output(new org.apache.flink.api.java.io.DiscardingOutputFormat<>());
                env.execute(args[i]);
            } else {
                StreamExecutionEnvironment env =
                        StreamExecutionEnvironment.getExecutionEnvironment();
                env.fromSequence(1, RECORDS)
                        .map(new Emit())
                        .map(new Compare())
                        .rebalance()
                        .map(report)
                        .sinkTo(new DiscardingSink<>());
                env.execute(args[i]);
            }
        }
    }

    public static final class Box {
        public boolean shared;
    }

    private static final class Emit implements MapFunction<Long, Box> {
        private static final long serialVersionUID = 1L;

        @Override
        public Box map(Long number) {
            LAST_EMITTED.set(new Box());
            return LAST_EMITTED.get();
        }
    }

    private static final class Compare implements MapFunction<Box, Box> {
        private static final long serialVersionUID = 1L;

        @Override
        public Box map(Box box) {
            box.shared = box == LAST_EMITTED.get();
            return box;
        }
    }

    private static final class Report extends RichMapFunction<Box, Boolean> {
        private static final long serialVersionUID = 1L;

        private final String file;
        private final Set<String> handOvers = new TreeSet<>();
        private final Set<Box> objects = Collections.newSetFromMap(new IdentityHashMap<>());

        Report(String file) {
            this.file = file;
        }

        @Override
        public Boolean map(Box box) {
            handOvers.add(box.shared ? "shared" : "copied");
            return objects.add(box);
        }

        @Override
        public void close() throws IOException {
            String reads = objects.size() < RECORDS ? " reused" : " fresh";
            Files.write(
                    Paths.get(file),
                    (String.join(" ", handOvers) + reads).getBytes(StandardCharsets.UTF_8));
        }
    }
}
