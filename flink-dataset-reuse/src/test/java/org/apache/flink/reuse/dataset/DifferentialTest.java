package org.apache.flink.reuse.dataset;

import org.apache.flink.api.common.Plan;
import org.apache.flink.api.common.operators.CollectionExecutor;
import org.apache.flink.reuse.dataset.Job.Trait;
import org.apache.flink.runtime.jobgraph.JobVertex;
import org.apache.flink.runtime.operators.DriverStrategy;
import org.apache.flink.runtime.operators.util.LocalStrategy;
import org.apache.flink.runtime.operators.util.TaskConfig;
import org.apache.flink.util.IOUtils;

import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Jobs that keep the contract give the copying mode's results in every mode. Where stock Flink has
 * a fault, the same comparison must fail on its classes.
 */
class DifferentialTest {
    private static Cluster cluster;
    private static StockCluster stock;

    @BeforeAll
    static void start(@TempDir Path temp, @TempDir Path stockTemp) throws Exception {
        cluster = new Cluster(temp);
        stock = new StockCluster(stockTemp);
    }

    @AfterAll
    static void stop() throws Exception {
        IOUtils.closeAll(cluster, stock);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("org.apache.flink.reuse.dataset.Jobs#all")
    void everyModeGivesTheSameResult(Job job) throws Exception {
        List<String> expected = cluster.run(job.name(), "COPY_PER_OPERATOR");
        assertThat(expected).isNotEmpty().isNotEqualTo(Cluster.KEPT_RECORD_CHANGED);

        SoftAssertions softly = new SoftAssertions();
        if (!job.traits().contains(Trait.CLUSTER_ONLY)) {
            // The copying mode shares its drivers with DEFAULT, so it needs a reference too.
            softly.assertThat(onCollections(job)).as("collection executor").isEqualTo(expected);
        }
        for (String mode : List.of("DEFAULT", "FULL_REUSE")) {
            softly.assertThat(cluster.run(job.name(), mode)).as(mode).isEqualTo(expected);
            if (job.traits().contains(Trait.SPILLS)) {
                softly.assertThat(cluster.lastJobSpilled()).as("spilled in " + mode).isTrue();
            }
        }
        if (job.traits().contains(Trait.WRONG_ON_STOCK_TRUE)) {
            softly.assertThat(stock.run(job.name(), true)).as("stock true").isNotEqualTo(expected);
        }
        if (job.traits().contains(Trait.WRONG_ON_STOCK_FALSE)) {
            softly.assertThat(stock.run(job.name(), false))
                    .as("stock false")
                    .isNotEqualTo(expected);
        }
        softly.assertAll();
    }

    @Test
    void aSmallJobDoesNotCountAsSpilling() throws Exception {
        cluster.run("co-group", "DEFAULT");

        assertThat(cluster.lastJobSpilled()).isFalse();
    }

    @Test
    void theJobsCoverEveryStrategy() {
        Set<DriverStrategy> heads = EnumSet.noneOf(DriverStrategy.class);
        Set<DriverStrategy> chained = EnumSet.noneOf(DriverStrategy.class);
        Set<LocalStrategy> local = EnumSet.noneOf(LocalStrategy.class);
        for (Job job : Jobs.all()) {
            for (JobVertex vertex : Cluster.translate(job.plan(null)).getVertices()) {
                TaskConfig task = new TaskConfig(vertex.getConfiguration());
                heads.add(task.getDriverStrategy());
                local.add(task.getInputLocalStrategy(0));
                for (int i = 0; i < task.getNumberOfChainedStubs(); i++) {
                    chained.add(task.getChainedStubConfig(i).getDriverStrategy());
                }
            }
        }

        assertThat(heads).containsAll(strategiesWith(DriverStrategy::getDriverClass));
        assertThat(chained).containsAll(strategiesWith(DriverStrategy::getPushChainDriverClass));
        assertThat(local).contains(LocalStrategy.values());
    }

    private static List<DriverStrategy> strategiesWith(Function<DriverStrategy, Class<?>> driver) {
        return Arrays.stream(DriverStrategy.values())
                .filter(strategy -> Objects.nonNull(driver.apply(strategy)))
                .toList();
    }

    private static List<String> onCollections(Job job) throws Exception {
        // With the flag on the witness keeps nothing, so this executor need not give objects away.
        Plan plan = job.plan("FULL_REUSE");
        return Job.sorted(
                new CollectionExecutor(plan.getExecutionConfig())
                        .execute(plan)
                        .getAccumulatorResult(Job.RESULT));
    }
}
