package org.apache.flink.reuse.connectors.rig;

import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.serializers.FieldSerializer;

import java.time.Duration;

/** The ways to run a job. */
public enum Mode {
    NOTHING_SET,
    COPY_PER_OPERATOR,
    DEFAULT,
    FULL_REUSE,
    /** What a wrong verdict would do: no {@link Reading} is copied, and no connector is told. */
    NO_COPIES;

    StreamExecutionEnvironment environment(ClassLoader loader) {
        Configuration options = new Configuration();
        if (this != NOTHING_SET) {
            options.setString(
                    "pipeline.object-reuse", (this == NO_COPIES ? COPY_PER_OPERATOR : this).name());
        }
        options.set(PipelineOptions.FORCE_KRYO, this == NO_COPIES);
        // Without periodic watermarks, no result depends on the clock.
        options.set(PipelineOptions.AUTO_WATERMARK_INTERVAL, Duration.ZERO);
        options.setString("restart-strategy.type", "none");
        StreamExecutionEnvironment env = new StreamExecutionEnvironment(options, loader);
        if (this == NO_COPIES) {
            env.getConfig()
                    .getSerializerConfig()
                    .addDefaultKryoSerializer(Reading.class, Uncopied.class);
        }
        return env.setParallelism(1);
    }

    /** Its copy is the original. */
    public static final class Uncopied extends FieldSerializer<Reading> {
        public Uncopied(Kryo kryo, Class<?> type) {
            super(kryo, type);
        }

        @Override
        public Reading copy(Kryo kryo, Reading original) {
            return original;
        }
    }
}
