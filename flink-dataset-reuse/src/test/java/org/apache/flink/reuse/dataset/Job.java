package org.apache.flink.reuse.dataset;

import org.apache.flink.api.common.Plan;
import org.apache.flink.api.common.accumulators.ListAccumulator;
import org.apache.flink.api.common.io.RichOutputFormat;
import org.apache.flink.api.java.DataSet;
import org.apache.flink.api.java.ExecutionEnvironment;
import org.apache.flink.configuration.Configuration;

import javax.annotation.Nullable;

import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** A job that keeps every mode's contract. It uses only stock Flink's API. */
record Job(String name, Function<ExecutionEnvironment, DataSet<?>> program, Set<Trait> traits) {
    static final String RESULT = "result";

    enum Trait {
        WRONG_ON_STOCK_TRUE,
        WRONG_ON_STOCK_FALSE,
        SPILLS,
        /** The collection executor, which has one partition, gives no reference result. */
        CLUSTER_ONLY
    }

    static Job of(
            String name, Function<ExecutionEnvironment, DataSet<?>> program, Trait... traits) {
        return new Job(name, program, Set.of(traits));
    }

    static ExecutionEnvironment environment(@Nullable String setting) {
        Configuration options = new Configuration();
        if (setting != null) {
            options.setString("pipeline.object-reuse", setting);
        }
        ExecutionEnvironment env = new ExecutionEnvironment(options);
        env.setParallelism(Cluster.SLOTS);
        return env;
    }

    /** The program with a {@link Witness} behind its last operator. */
    Plan plan(@Nullable String setting) {
        ExecutionEnvironment env = environment(setting);
        Witness.behind(program.apply(env)).output(new RenderingSink<>());
        return env.createProgramPlan(name);
    }

    static List<String> sorted(List<String> records) {
        return records.stream().sorted().toList();
    }

    @Override
    public String toString() {
        return name;
    }

    private static final class RenderingSink<T> extends RichOutputFormat<T> {
        private static final long serialVersionUID = 1L;

        private final ListAccumulator<String> records = new ListAccumulator<>();

        @Override
        public void configure(Configuration parameters) {}

        @Override
        public void open(InitializationContext context) {}

        @Override
        public void writeRecord(T record) {
            records.add(Witness.render(record));
        }

        @Override
        public void close() {
            if (getRuntimeContext().getAccumulator(RESULT) == null) {
                getRuntimeContext().addAccumulator(RESULT, records);
            }
        }
    }
}
