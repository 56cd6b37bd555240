package org.apache.flink.reuse.it.auto;

import org.apache.flink.reuse.it.auto.hazards.Aliases;
import org.apache.flink.reuse.it.auto.hazards.CallBacks;
import org.apache.flink.reuse.it.auto.hazards.ChangedContainers;
import org.apache.flink.reuse.it.auto.hazards.DeferredCode;
import org.apache.flink.reuse.it.auto.hazards.FamiliarTypes;
import org.apache.flink.reuse.it.auto.hazards.FanOuts;
import org.apache.flink.reuse.it.auto.hazards.HiddenKeeps;
import org.apache.flink.reuse.it.auto.hazards.HiddenTargets;
import org.apache.flink.reuse.it.auto.hazards.HiddenWrites;
import org.apache.flink.reuse.it.auto.hazards.Identities;
import org.apache.flink.reuse.it.auto.hazards.JdkCorners;
import org.apache.flink.reuse.it.auto.hazards.KeysAndState;
import org.apache.flink.reuse.it.auto.hazards.KryoCopies;
import org.apache.flink.reuse.it.auto.hazards.Normalisations;
import org.apache.flink.reuse.it.auto.hazards.Operators;
import org.apache.flink.reuse.it.auto.hazards.Serializers;
import org.apache.flink.reuse.it.auto.hazards.SharedOutputs;
import org.apache.flink.reuse.it.auto.hazards.Timestamps;
import org.apache.flink.reuse.it.auto.hazards.UnreadCode;
import org.apache.flink.reuse.it.auto.hazards.Windows;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A pipeline whose results change when no chained edge copies. To add one, write a method with
 * {@link Breach} in one of the classes below, and end each guilty line with {@code // hazard}.
 */
public record Hazard(Pipeline pipeline, Kind kind) {
    private static final Path SOURCES = Path.of("src/test/java");

    /** What the copy was hiding. */
    public enum Kind {
        /** The producer changes a record after emitting it, and something downstream kept it. */
        PRODUCER_CHANGES,
        /** The producer keeps, reads or emits again a record that its consumer changes. */
        PRODUCER_KEEPS,
        /** The consumer changes its input, which someone else still uses. */
        CONSUMER_CHANGES,
        /** The consumer keeps its input, which someone else changes later. */
        CONSUMER_KEEPS,
        /** The copy differs from its original, or making it has an effect. */
        NORMALISATION,
        /** The job looks at the identity of an object. */
        IDENTITY,
        /** One of Flink's own operators keeps or reuses a record. */
        FLINK_OPERATOR,
        /** Two operators share a StreamRecord. No value need be copied to prevent it. */
        ENVELOPE
    }

    public static List<Hazard> all() {
        return Pipeline.in(
                        Aliases.class,
                        CallBacks.class,
                        ChangedContainers.class,
                        DeferredCode.class,
                        FamiliarTypes.class,
                        FanOuts.class,
                        HiddenKeeps.class,
                        HiddenTargets.class,
                        HiddenWrites.class,
                        Identities.class,
                        JdkCorners.class,
                        KeysAndState.class,
                        KryoCopies.class,
                        Normalisations.class,
                        Operators.class,
                        Serializers.class,
                        SharedOutputs.class,
                        Timestamps.class,
                        UnreadCode.class,
                        Windows.class)
                .stream()
                .map(each -> new Hazard(each, each.method().getAnnotation(Breach.class).value()))
                .toList();
    }

    /** The marked lines of the pipeline's method, each as {@code File.java:line}. */
    public List<String> guiltyLines() throws IOException {
        Method method = pipeline.method();
        Path file =
                SOURCES.resolve(method.getDeclaringClass().getName().replace('.', '/') + ".java");
        List<String> lines = Files.readAllLines(file);
        String head = " DataStream<String> " + method.getName() + "(";
        return IntStream.range(0, lines.size())
                .dropWhile(index -> !lines.get(index).contains(head))
                .takeWhile(index -> !lines.get(index).equals("    }"))
                .filter(index -> lines.get(index).endsWith("// hazard"))
                .mapToObj(index -> file.getFileName() + ":" + (index + 1))
                .toList();
    }

    @Override
    public String toString() {
        return pipeline.name();
    }
}
