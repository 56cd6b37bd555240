package org.apache.flink.reuse.plan;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** What a planner decided for each edge and each network input of a {@link Chain}. */
public final class ChainPlan {
    private final Map<ChainEdge, EdgePlan> edges;
    private final SortedMap<Integer, InputPlan> inputs;

    /** {@code inputs} is by input index. An input without an entry reads fresh objects. */
    public ChainPlan(Map<ChainEdge, EdgePlan> edges, Map<Integer, InputPlan> inputs) {
        this.edges = new HashMap<>(edges);
        this.inputs = Collections.unmodifiableSortedMap(new TreeMap<>(inputs));
    }

    /** The same decision on every edge, and fresh objects from every input. */
    public static ChainPlan uniform(Chain chain, EdgePlan plan) {
        Map<ChainEdge, EdgePlan> edges = new HashMap<>();
        chain.edges().forEach(edge -> edges.put(edge, plan));
        return new ChainPlan(edges, Collections.emptyMap());
    }

    public EdgePlan edge(ChainEdge edge) {
        return edges.get(edge);
    }

    public Map<ChainEdge, EdgePlan> edges() {
        return Collections.unmodifiableMap(edges);
    }

    public SortedMap<Integer, InputPlan> inputs() {
        return inputs;
    }
}
