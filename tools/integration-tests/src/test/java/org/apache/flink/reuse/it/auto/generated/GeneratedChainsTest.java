package org.apache.flink.reuse.it.auto.generated;

import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.reuse.plan.EdgePlan;
import org.apache.flink.reuse.plan.HandOver;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * AUTO gives the results of copying on random chains of random functions. {@code
 * -Dgenerated.cases=50000} runs more of them, {@code -Dgenerated.seed} others, and {@code
 * -Dgenerated.family=Row} only those with a kind of such a name.
 */
class GeneratedChainsTest {
    private static final int CASES = Integer.getInteger("generated.cases", 300);
    private static final long SEED = Long.getLong("generated.seed", 1);

    private static final String FAMILY = System.getProperty("generated.family", ".*");

    /** Compiling costs more than running, so a function appears in several chains. */
    private static final int CASES_PER_FUNCTION = 4;

    private static final int MAX_BATCH_CASES = 500;

    /** How many of the cases run a third time, without copies. */
    private static final int MAX_CONTROLS = 1000;

    private final List<String> differences = new ArrayList<>();
    private int cases;
    private int functions;
    private int edges;
    private int droppedCopies;
    private int controls;
    private int controlsThatDiffer;

    @Test
    void autoGivesTheResultsOfCopying(@TempDir Path folder) throws Exception {
        List<List<Kind>> families =
                Stream.concat(Kinds.families().stream(), LibraryKinds.families().stream())
                        .filter(kinds -> kinds.stream().anyMatch(kind -> kind.name.matches(FAMILY)))
                        .toList();
        int batchCases = Math.min(MAX_BATCH_CASES, CASES / families.size() + 1);
        for (int index = 0; cases < CASES && differences.size() < 5; index++) {
            Random random = new Random(SEED * 1_000_003 + index);
            List<Kind> family = families.get(index % families.size());
            int size = Math.max(16, batchCases / CASES_PER_FUNCTION);
            Path classes = Files.createDirectory(folder.resolve("batch" + index));
            try (Batch batch = new Batch(family, size, random, classes)) {
                functions += size;
                runBatch(batch, Math.min(batchCases, CASES - cases), random);
            }
        }

        System.out.printf(
                "Seed %d: %d chains of %d functions, %d differences. AUTO drops the copy on %d of"
                        + " %d edges (%.1f%%). Without copies, %d of %d chains differ (%.1f%%).%n",
                SEED,
                cases,
                functions,
                differences.size(),
                droppedCopies,
                edges,
                100.0 * droppedCopies / edges,
                controlsThatDiffer,
                controls,
                100.0 * controlsThatDiffer / controls);
        assertThat(differences.stream().limit(5).toList()).isEmpty();
        assertThat(droppedCopies).as("dropped copies").isGreaterThan(edges / 4);
        assertThat(controlsThatDiffer).as("chains that need copies").isGreaterThan(controls / 10);
    }

    private void runBatch(Batch batch, int count, Random random) throws Exception {
        ChainDriver.with(
                batch.loader,
                driver -> {
                    for (int i = 0; i < count; i++) {
                        compare(new RandomChain(batch, random), batch, driver);
                    }
                });
    }

    private void compare(RandomChain chain, Batch batch, ChainDriver driver) throws Exception {
        batch.resetStatics();
        String expected = driver.run(chain.config, ObjectReuseMode.COPY_PER_OPERATOR).trace();
        batch.resetStatics();
        ChainDriver.Run auto = driver.run(chain.config, ObjectReuseMode.AUTO);
        if (!auto.trace().equals(expected)) {
            differences.add(describe(chain, auto, expected));
        }
        for (EdgePlan plan : auto.plan().edges().values()) {
            assertThat(plan.reason()).as("%s", chain).doesNotContain("planning failed");
            edges++;
            droppedCopies += plan.handOver() == HandOver.COPY ? 0 : 1;
        }
        if (cases++ % (1 + (CASES - 1) / MAX_CONTROLS) == 0) {
            batch.resetStatics();
            controls++;
            // DEFAULT copies only what a keyed reduce emits.
            boolean same =
                    driver.run(chain.config, ObjectReuseMode.DEFAULT).trace().equals(expected);
            controlsThatDiffer += same ? 0 : 1;
        }
    }

    private String describe(RandomChain chain, ChainDriver.Run auto, String expected) {
        StringBuilder text = new StringBuilder("\nCase " + cases + "\n" + chain);
        auto.plan().edges().forEach((edge, plan) -> text.append(edge + " is " + plan + "\n"));
        List<String> wanted = (expected + "the end").lines().toList();
        List<String> seen = (auto.trace() + "the end").lines().toList();
        int line = 0;
        while (wanted.get(line).equals(seen.get(line))) {
            line++;
        }
        return text
                + "Trace line %d is %s, not %s\n".formatted(line, seen.get(line), wanted.get(line));
    }
}
