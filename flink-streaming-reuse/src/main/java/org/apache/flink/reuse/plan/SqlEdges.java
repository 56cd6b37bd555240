package org.apache.flink.reuse.plan;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.reuse.catalogue.RecordTypes;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import java.util.HashMap;
import java.util.Map;

/** The door to {@code SqlPlanner}, which links against the Table API. A cluster may lack that. */
final class SqlEdges {
    private static final Logger LOG = LoggerFactory.getLogger(SqlEdges.class);

    /** What is behind the door. */
    interface Planner {
        /** Leaves out the edges that an override decides. */
        Map<ChainEdge, EdgePlan> plan() throws ReflectiveOperationException;
    }

    private SqlEdges() {}

    /** Plans for the edges that carry SQL's rows, or the records that are converted from them. */
    static Map<ChainEdge, EdgePlan> plan(Chain chain, ChainModes modes, ChainEffects catalogue) {
        Map<ChainEdge, EdgePlan> copies = new HashMap<>();
        for (ChainEdge edge : chain.edges()) {
            TypeSerializer<?> serializer = edge.serializer();
            if (RecordTypes.isTableType(serializer) && !isLinked(serializer.getClass())) {
                copies.put(
                        edge,
                        EdgePlan.of(
                                HandOver.COPY,
                                "flink-table-runtime comes with the job, and not from lib/"));
            }
        }
        if (!copies.isEmpty()
                || chain.edges().stream()
                        .noneMatch(edge -> RecordTypes.isTableType(edge.serializer()))) {
            return copies;
        }
        try {
            // By name, since in Flink's own tree it is built after this class, with the Table API.
            Class<? extends Planner> planner =
                    Class.forName(SqlEdges.class.getPackage().getName() + ".SqlPlanner")
                            .asSubclass(Planner.class);
            return planner.getDeclaredConstructor(Chain.class, ChainModes.class, ChainEffects.class)
                    .newInstance(chain, modes, catalogue)
                    .plan();
        } catch (ReflectiveOperationException | LinkageError e) {
            LOG.warn("This version of the Table API is not known, so its rows are copied.", e);
            return copies;
        }
    }

    private static boolean isLinked(Class<?> type) {
        try {
            return Class.forName(type.getName(), false, SqlEdges.class.getClassLoader()) == type;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }
}
