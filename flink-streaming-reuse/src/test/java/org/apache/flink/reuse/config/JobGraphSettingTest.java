package org.apache.flink.reuse.config;

import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.client.program.MutatedConfigurationException;
import org.apache.flink.client.program.StreamContextEnvironment;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.core.execution.DefaultExecutorServiceLoader;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.util.List;
import java.util.Map;

import static org.apache.flink.reuse.config.ReuseOption.KEY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

class JobGraphSettingTest {

    private static StreamExecutionEnvironment environment(String setting) {
        return new StreamExecutionEnvironment(Configuration.fromMap(Map.of(KEY, setting)));
    }

    @ParameterizedTest
    @CsvSource({
        "auto, false, AUTO",
        "default, false, DEFAULT",
        "copy-per-operator, false, COPY_PER_OPERATOR",
        "full-reuse, false, FULL_REUSE",
        "\"TRUE\", true, DEFAULT"
    })
    void theGraphHoldsABooleanThatIsSafeOnStock(String setting, String flag, ObjectReuseMode mode)
            throws Exception {
        StreamExecutionEnvironment env = environment(setting);
        env.fromSequence(1, 1).print();

        JobGraph graph = env.getStreamGraph().getJobGraph();

        ExecutionConfig shipped =
                graph.getSerializedExecutionConfig().deserializeValue(getClass().getClassLoader());
        assertThat(shipped.toConfiguration().toMap()).containsEntry(KEY, flag);
        assertThat(graph.getJobConfiguration().toMap()).containsEntry(KEY, flag);
        assertThat(shipped.getObjectReuseMode()).isEqualTo(mode);
        assertThat(shipped.isObjectReuseEnabled())
                .isEqualTo(env.getConfig().isObjectReuseEnabled());
        assertThat(env.getConfiguration().toMap()).containsEntry(KEY, setting);
    }

    @Test
    void aBadValueFailsWhenTheEnvironmentIsMade() {
        assertThatThrownBy(() -> environment("fast"))
                .hasMessageContainingAll(KEY, "'fast'", "AUTO");
    }

    @Test
    void aClusterThatLocksItsConfigurationRefusesOnlyRealChanges() {
        Configuration cluster = Configuration.fromMap(Map.of(KEY, "Full-Reuse"));
        cluster.set(DeploymentOptions.TARGET, "no-such-executor");
        StreamExecutionEnvironment env =
                new StreamContextEnvironment(
                        new DefaultExecutorServiceLoader(),
                        cluster,
                        cluster,
                        getClass().getClassLoader(),
                        false,
                        true,
                        false,
                        List.of());

        // The lock is checked before an executor is looked for.
        env.fromSequence(1, 1).print();
        assertThatThrownBy(env::execute).hasMessageContaining("ExecutorFactory");

        env.getConfig().setObjectReuseMode(ObjectReuseMode.DEFAULT);
        env.fromSequence(1, 1).print();
        assertThatThrownBy(env::execute).isInstanceOf(MutatedConfigurationException.class);
    }
}
