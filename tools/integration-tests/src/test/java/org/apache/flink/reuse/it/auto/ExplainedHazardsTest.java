package org.apache.flink.reuse.it.auto;

import org.apache.flink.configuration.Configuration;
import org.apache.flink.reuse.explain.Explainer;
import org.apache.flink.reuse.explain.Explanation;

import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

import static org.apache.flink.reuse.it.auto.Hazard.Kind.CONSUMER_CHANGES;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.CONSUMER_KEEPS;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.ENVELOPE;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.IDENTITY;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.PRODUCER_CHANGES;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.PRODUCER_KEEPS;
import static org.assertj.core.api.Assertions.assertThat;

/** What explain tells the author of each hazard, and of each harmless job. */
class ExplainedHazardsTest {
    /** In the other kinds, it is a serializer or an operator of Flink's that needs the copy. */
    private static final Set<Hazard.Kind> IN_USER_CODE =
            Set.of(PRODUCER_CHANGES, PRODUCER_KEEPS, CONSUMER_CHANGES, CONSUMER_KEEPS, IDENTITY);

    private static List<Explanation.Edge> explain(Pipeline job, String mode) throws Exception {
        return Explainer.explain(
                        Cluster.jobGraph(List.of(job), mode),
                        new Configuration(),
                        Pipeline.class.getClassLoader())
                .edges();
    }

    @Test
    void namesTheGuiltyLineOfMostHazardsInUserCode() throws Exception {
        List<Hazard> hazards =
                Hazard.all().stream().filter(each -> IN_USER_CODE.contains(each.kind())).toList();
        List<Hazard> missed = new ArrayList<>();
        for (Hazard hazard : hazards) {
            List<Explanation.Edge> edges = explain(hazard.pipeline(), "AUTO");
            List<String> named = edges.stream().flatMap(edge -> edge.sources.stream()).toList();
            if (Collections.disjoint(named, guiltyStatements(hazard))) {
                missed.add(hazard);
                assertThat(edges).as("%s", hazard).anyMatch(ExplainedHazardsTest::givesALead);
            }
        }
        System.out.printf(
                "explain names a guilty line for %d of %d hazards in user code, and not for %s.%n",
                hazards.size() - missed.size(), hazards.size(), missed);
        assertThat((double) missed.size() / hazards.size()).isLessThan(0.15);
    }

    /** A line where the analysis gave up, an unknown type or operator, or a run-time guard. */
    private static boolean givesALead(Explanation.Edge edge) {
        return edge.guarded
                || (edge.handOver.equals("COPY")
                        && (!edge.sources.isEmpty()
                                || edge.reason.matches(
                                        "the copy itself.*|.* may do anything with it.*")));
    }

    @Test
    void callsNoHazardSafeUnderDefault() throws Exception {
        int proven = 0;
        List<Hazard> calledSafe = new ArrayList<>();
        for (Hazard hazard : Hazard.all()) {
            List<Explanation.Edge> edges = explain(hazard.pipeline(), "DEFAULT");
            if (edges.stream().anyMatch(edge -> edge.breach != null)) {
                proven++;
            } else if (hazard.kind() != ENVELOPE
                    && edges.stream()
                            .noneMatch(
                                    edge ->
                                            edge.cannotTell != null
                                                    || edge.guarded
                                                    || edge.handOver.equals("COPY"))) {
                calledSafe.add(hazard);
            }
        }
        // The proof is for records of the declared classes.
        assertThat(calledSafe)
                .map(Hazard::toString)
                .allMatch(name -> name.contains("FromTheNetwork"));
        assertThat(proven).isGreaterThan(60);
    }

    @Test
    void provesNoBreachInAHarmlessJob() throws Exception {
        for (Pipeline job :
                Stream.concat(HazardTest.twins().stream(), OrdinaryJobsTest.jobs().stream())
                        .toList()) {
            assertThat(explain(job, "DEFAULT"))
                    .as(job.name())
                    .extracting(edge -> edge.breach)
                    .containsOnlyNulls();
        }
    }

    /** The formatter leaves the mark on the last line of an expression that it wraps. */
    private static List<String> guiltyStatements(Hazard hazard) throws IOException {
        Class<?> owner = hazard.pipeline().method().getDeclaringClass();
        List<String> source =
                Files.readAllLines(
                        Path.of("src/test/java", owner.getName().replace('.', '/') + ".java"));
        List<String> lines = new ArrayList<>();
        for (String marked : hazard.guiltyLines()) {
            int line = Integer.parseInt(marked.split(":")[1]);
            lines.add(marked);
            while (!source.get(line - 1).contains("->")
                    && !source.get(line - 2).matches(".*([;{}]|->|// hazard)")) {
                lines.add(owner.getSimpleName() + ".java:" + --line);
            }
        }
        return lines;
    }
}
