package org.apache.flink.reuse.explain;

import org.apache.flink.api.common.ObjectReuseMode;

import javax.annotation.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** All that explain says about a job. The public fields are the JSON report's. */
public final class Explanation {
    /** The operators of one task. */
    public static final class Chain {
        public int parallelism;

        /** Each producer before its consumers. */
        public final List<Operator> operators = new ArrayList<>();

        /** The edges into those operators, from the network too. */
        public final List<Edge> edges = new ArrayList<>();
    }

    /** A node of the graph. Names can repeat, and ids cannot. */
    public static final class Operator {
        public final int id;
        public final String name;

        Operator(int id, String name) {
            this.id = id;
            this.name = name;
        }
    }

    /** How the records of one operator reach another. */
    public static final class Edge {
        public int from;
        public int to;
        public boolean chained;
        @Nullable public String sideOutput;
        @Nullable public String partitioning;
        public String recordType;
        public String serializer;

        /** As the metric of that name. */
        public String handOver;

        /** Whether a record that fails a check at run time is copied after all. */
        public boolean guarded;

        @Nullable public String reason;

        /** The {@code File.java:line}s that this edge's texts name. */
        public final List<String> sources = new ArrayList<>();

        /** The breach that is proven if the copy goes. Without one, it may be only unproven. */
        @Nullable public String neededBecause;

        @Nullable public String remedy;

        /** Whether the mode would reuse objects at this input, if it could. */
        public boolean cannotReuse;

        public final List<String> kryoFallbacks = new ArrayList<>();

        /** How the job is proven to break the contract here. */
        @Nullable public String breach;

        /** Why the contract is neither proven to be kept nor to be breached. */
        @Nullable public String cannotTell;

        boolean copies() {
            return handOver.equals("COPY");
        }
    }

    /** Numbers of edges. */
    public static final class Summary {
        public int chainedEdges;
        public int copies;
        public int kryoFallbacks;
        public int cannotReuse;
        public int breaches;
        public int cannotTell;

        private void count(Edge edge) {
            chainedEdges += edge.chained ? 1 : 0;
            copies += edge.copies() ? 1 : 0;
            kryoFallbacks += edge.kryoFallbacks.isEmpty() ? 0 : 1;
            cannotReuse += edge.cannotReuse ? 1 : 0;
            breaches += edge.breach == null ? 0 : 1;
            cannotTell += edge.cannotTell == null ? 0 : 1;
        }
    }

    public final String job;
    public final String api;
    public final ObjectReuseMode mode;
    public final Summary summary = new Summary();
    public final List<Chain> chains;

    Explanation(String job, String api, ObjectReuseMode mode, List<Chain> chains) {
        this.job = job;
        this.api = api;
        this.mode = mode;
        this.chains = chains;
        edges().forEach(summary::count);
    }

    public List<Edge> edges() {
        return chains.stream().flatMap(chain -> chain.edges.stream()).collect(Collectors.toList());
    }

    /** Whether the mode asks anything of the job's functions. */
    static boolean hasContract(ObjectReuseMode mode) {
        return mode == ObjectReuseMode.DEFAULT || mode == ObjectReuseMode.FULL_REUSE;
    }
}
