package org.apache.flink.reuse.plan;

import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.reuse.config.OverridesOption;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamNode;

import org.apache.flink.shaded.guava31.com.google.common.hash.Hashing;

import javax.annotation.Nullable;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Matches the keys of {@code pipeline.object-reuse.overrides} with a job's operators. */
public final class Overrides {
    private final Map<String, ObjectReuseMode> byKey;

    Overrides(ExecutionConfig config) {
        this.byKey = OverridesOption.read(config.toConfiguration());
    }

    /** Fails for a key that matches no operator. Only the client sees them all. */
    public static void check(StreamGraph graph) {
        Set<String> unmatched = new TreeSet<>(new Overrides(graph.getExecutionConfig()).keys());
        if (unmatched.isEmpty()) {
            return;
        }
        List<String> choices = new ArrayList<>();
        for (StreamNode node : graph.getStreamNodes()) {
            if (!node.getInEdges().isEmpty()) {
                String name = node.getOperatorName();
                String uid = node.getTransformationUID();
                unmatched.removeIf(key -> key.equals(uid) || isName(key, name));
                choices.add(uid == null ? quote(name) : quote(name) + " (uid " + quote(uid) + ")");
            }
        }
        if (!unmatched.isEmpty()) {
            throw new IllegalArgumentException(
                    String.format(
                            "'%s' names '%s', but no operator with an input has that uid or name."
                                    + " This job has %s.",
                            OverridesOption.KEY,
                            String.join("', '", unmatched),
                            String.join(", ", new TreeSet<>(choices))));
        }
    }

    private Set<String> keys() {
        return byKey.keySet();
    }

    /** The operator's own mode, or null. Its uid beats its name. */
    @Nullable
    ObjectReuseMode modeOf(ChainNode node) {
        ObjectReuseMode byName = null;
        for (String key : keys()) {
            // A job graph holds only the uid's hash, which savepoints keep from changing.
            OperatorID id =
                    new OperatorID(
                            Hashing.murmur3_128(0)
                                    .hashString(key, StandardCharsets.UTF_8)
                                    .asBytes());
            if (id.equals(node.config().getOperatorID())) {
                return byKey.get(key);
            } else if (isName(key, node.name())) {
                byName = byKey.get(key);
            }
        }
        return byName;
    }

    /** Flink decorates the name that a user gives a sink. */
    private static boolean isName(String key, String operatorName) {
        return operatorName.equals(key)
                || operatorName.equals("Sink: " + key)
                || operatorName.equals(key + ": Writer");
    }

    private static String quote(String text) {
        return "'" + text + "'";
    }
}
