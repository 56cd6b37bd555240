package org.apache.flink.reuse.plan;

import org.apache.flink.reuse.analysis.Script;
import org.apache.flink.reuse.analysis.Slot;
import org.apache.flink.reuse.catalogue.OperatorSite;
import org.apache.flink.reuse.catalogue.RecordTypes;
import org.apache.flink.streaming.api.operators.SimpleOperatorFactory;
import org.apache.flink.util.function.SupplierWithException;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import javax.annotation.Nullable;

import java.util.HashMap;
import java.util.Map;

/** The door to {@code SqlPlanner}, which links against the Table API. A cluster may lack that. */
final class SqlEdges {
    /** What is behind the door. */
    interface TableApi {
        /** Leaves out the edges that an override decides. */
        Map<ChainEdge, EdgePlan> plan(Chain chain, ChainModes modes, ChainEffects catalogue)
                throws ReflectiveOperationException;

        Script scriptOfConversion(OperatorSite site, @Nullable Slot input)
                throws ReflectiveOperationException;
    }

    private static final Logger LOG = LoggerFactory.getLogger(SqlEdges.class);

    private static final String FROM_DATA_STREAM =
            "org.apache.flink.table.runtime.operators.source.InputConversionOperator";

    private SqlEdges() {}

    /** Plans for the edges that carry SQL's rows, or the records that are converted from them. */
    static Map<ChainEdge, EdgePlan> plan(Chain chain, ChainModes modes, ChainEffects catalogue) {
        Map<ChainEdge, EdgePlan> copies = new HashMap<>();
        boolean hasTableTypes = false;
        for (ChainEdge edge : chain.edges()) {
            if (RecordTypes.isTableType(edge.serializer())) {
                hasTableTypes = true;
                if (!isLinked(edge.serializer().getClass())) {
                    String reason = "flink-table-runtime comes with the job, and not from lib/";
                    copies.put(edge, EdgePlan.of(HandOver.COPY, reason));
                }
            }
        }
        try {
            return hasTableTypes && copies.isEmpty()
                    ? tableApi().plan(chain, modes, catalogue)
                    : copies;
        } catch (ReflectiveOperationException | LinkageError e) {
            LOG.warn("This version of the Table API is not known, so its rows are copied.", e);
            return copies;
        }
    }

    /** The script of the operator behind {@code fromDataStream}; null for any other. */
    @Nullable
    static Script scriptOf(
            Chain chain,
            ChainNode node,
            SupplierWithException<Slot, ReflectiveOperationException> input)
            throws ReflectiveOperationException {
        if (node.factory() == null || node.factory().getClass() != SimpleOperatorFactory.class) {
            return null;
        }
        Class<?> operator = ((SimpleOperatorFactory<?>) node.factory()).getOperator().getClass();
        return operator.getName().equals(FROM_DATA_STREAM) && isLinked(operator)
                ? tableApi()
                        .scriptOfConversion(ChainEffects.siteOf(chain, node, false), input.get())
                : null;
    }

    /** By name, since in Flink's own tree it is built after this class, with the Table API. */
    private static TableApi tableApi() throws ReflectiveOperationException {
        return Class.forName(SqlEdges.class.getPackage().getName() + ".SqlPlanner$Door")
                .asSubclass(TableApi.class)
                .getDeclaredConstructor()
                .newInstance();
    }

    private static boolean isLinked(Class<?> type) {
        try {
            return Class.forName(type.getName(), false, SqlEdges.class.getClassLoader()) == type;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }
}
