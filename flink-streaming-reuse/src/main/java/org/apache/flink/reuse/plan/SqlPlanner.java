package org.apache.flink.reuse.plan;

import org.apache.flink.reuse.analysis.Script;
import org.apache.flink.reuse.analysis.Slot;
import org.apache.flink.reuse.catalogue.Columns;
import org.apache.flink.reuse.catalogue.Conversion;
import org.apache.flink.reuse.catalogue.Effect;
import org.apache.flink.reuse.catalogue.OperatorEffects;
import org.apache.flink.reuse.catalogue.OperatorSite;
import org.apache.flink.reuse.catalogue.RecordTypes;
import org.apache.flink.reuse.catalogue.RowUse;
import org.apache.flink.reuse.catalogue.RowUse.Decoding;
import org.apache.flink.reuse.catalogue.RowUses;
import org.apache.flink.reuse.catalogue.TableBridges;
import org.apache.flink.streaming.api.graph.NonChainedOutput;
import org.apache.flink.table.types.logical.LogicalType;

import javax.annotation.Nullable;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Plans AUTO for SQL's internal rows. Their producers reuse them, so a row is only ever borrowed,
 * by an operator with a {@link RowUse}. What is passed on is copied for the first one without.
 */
final class SqlPlanner {
    /** {@link SqlEdges} loads it by name. */
    static final class Door implements SqlEdges.TableApi {
        @Override
        public Map<ChainEdge, EdgePlan> plan(Chain chain, ChainModes modes, ChainEffects catalogue)
                throws ReflectiveOperationException {
            return new SqlPlanner(chain, modes, catalogue).plan();
        }

        @Override
        public Script scriptOfConversion(OperatorSite site, @Nullable Slot input)
                throws ReflectiveOperationException {
            return TableBridges.scriptOf(site, input);
        }
    }

    /** What is known of the rows that an operator receives or emits. */
    private static final class Rows {
        /** Rows that have just been copied or deserialized. */
        static final Rows OWNED = new Rows(null, false, false);

        /** Code of the job that may reach a part of them; null if only Flink's operators can. */
        @Nullable final String exposure;

        /** Whether it takes a {@link RowGuard} to know that they read like their copies. */
        final boolean unchecked;

        /** Whether someone may read one of their strings again after the call. */
        final boolean readAgain;

        Rows(@Nullable String exposure, boolean unchecked, boolean readAgain) {
            this.exposure = exposure;
            this.unchecked = unchecked;
            this.readAgain = readAgain;
        }
    }

    private final Chain chain;
    private final ChainModes modes;
    private final ChainEffects catalogue;
    private final Map<ChainNode, OperatorSite> sites = new HashMap<>();

    /** Lacks the operators that are not known. */
    private final Map<ChainNode, RowUse> uses = new HashMap<>();

    /** Lacks the operators that own their input. */
    private final Map<ChainNode, Rows> borrowed = new HashMap<>();

    private SqlPlanner(Chain chain, ChainModes modes, ChainEffects catalogue)
            throws ReflectiveOperationException {
        this.chain = chain;
        this.modes = modes;
        this.catalogue = catalogue;
        for (ChainNode node : chain.nodes()) {
            sites.put(node, ChainEffects.siteOf(chain, node, false));
            RowUse use = RowUses.of(sites.get(node), () -> ChainFacts.replacementsIn(node));
            if (use != null) {
                uses.put(node, use);
            }
        }
    }

    private Map<ChainEdge, EdgePlan> plan() throws ReflectiveOperationException {
        Map<ChainEdge, EdgePlan> plans = new HashMap<>();
        for (ChainEdge edge : chain.edges()) {
            if (modes.forcesCopy(edge.consumer()) || modes.trusts(edge.consumer())) {
                continue;
            }
            if (RecordTypes.isRowData(edge.serializer())) {
                plans.put(edge, planRows(edge));
            } else if (TableBridges.leavesTable(sites.get(edge.producer()))) {
                plans.put(edge, planConverted(edge));
            }
        }
        return plans;
    }

    private EdgePlan planRows(ChainEdge edge) throws ReflectiveOperationException {
        ChainNode consumer = edge.consumer();
        Rows rows = emittedBy(edge.producer());
        String conflict = refusal(consumer);
        if (conflict == null && !Columns.arePlain(edge.serializer())) {
            conflict = "the copy itself can be noticed: a RAW column has its own serializer";
        }
        conflict = Claims.first(conflict, overriddenBranch(edge.producer()));
        if (conflict == null && uses.get(consumer).passesOn()) {
            conflict = unknownReceiver(consumer);
        }
        if (conflict == null && rows.exposure != null) {
            conflict = Claims.clash(interruption(consumer), rows.exposure + " may share the row");
        }
        if (conflict != null) {
            return EdgePlan.of(HandOver.COPY, conflict);
        }

        List<ChainEdge> branches = edge.producer().outputs();
        boolean readAgain = rows.readAgain || edge != branches.get(branches.size() - 1);
        borrowed.put(consumer, new Rows(rows.exposure, false, readAgain));
        List<LogicalType> columns = Columns.typesOf(edge.serializer());
        Decoding decoding = uses.get(consumer).decoding();
        if ((decoding == Decoding.LAST && !readAgain) || !RowGuard.hasStrings(columns)) {
            decoding = Decoding.NONE;
        }
        return share(
                rows.unchecked || decoding != Decoding.NONE
                        ? new RowGuard(columns, decoding)
                        : null,
                "borrowed: " + consumer.name() + " neither changes nor keeps a row");
    }

    private Rows emittedBy(ChainNode node) {
        RowUse use = uses.get(node);
        if (use == null || use.refusal() != null || (use.passesOn() && modes.trusts(node))) {
            return new Rows(node.name(), true, true);
        }
        Rows input = use.passesOn() ? borrowed.getOrDefault(node, Rows.OWNED) : Rows.OWNED;
        return new Rows(
                Claims.first(input.exposure, use.exposure()),
                use.exposure() != null,
                input.readAgain || use.repeats() || use.exposure() != null);
    }

    /** Why the operator needs rows of its own; null if it does not. */
    @Nullable
    private String refusal(ChainNode node) {
        RowUse use = uses.get(node);
        if (use != null) {
            return use.refusal() == null ? null : node.name() + " " + use.refusal();
        }
        boolean isKnown = catalogue.of(node).origin() == OperatorEffects.Origin.CATALOGUE;
        String effect =
                isKnown ? catalogue.explain(node, Effect.KEEPS_INPUT, Effect.WRITES_INPUT) : null;
        return effect != null
                ? effect + ", as it may while object reuse is off"
                : node.name() + " may keep or change rows while object reuse is off";
    }

    /** An override vouches for its own edge, not for what a proof has only lent. */
    @Nullable
    private String overriddenBranch(ChainNode node) {
        for (ChainEdge branch : node.outputs()) {
            if (modes.trusts(branch.consumer())) {
                return branch.consumer().name() + " may keep the records under an override";
            }
        }
        return null;
    }

    /** Who may be handed a borrowed row that the operator passes on, with no plan to decide. */
    @Nullable
    private String unknownReceiver(ChainNode node) throws ReflectiveOperationException {
        for (NonChainedOutput output : node.networkOutputs()) {
            if (!RowUses.onlyReads(output.getPartitioner())) {
                return node.name() + " passes it on to a key selector or partitioner of the job's";
            }
        }
        if (!Columns.arePlain(node.config().getTypeSerializerOut(chain.userClassLoader()))
                || !node.outputs().stream().allMatch(out -> Columns.arePlain(out.serializer()))) {
            return node.name() + " passes it on to a serializer of the job's";
        }
        return overriddenBranch(node);
    }

    /** How code of the job may change the input that the operator still needs; null if not. */
    @Nullable
    private String interruption(ChainNode node) throws ReflectiveOperationException {
        RowUse use = uses.get(node);
        String code = use.isInterrupted() ? use.disturbance() : null;
        if (use.readsAfterEmitting() || (use.passesOn() && node.outputs().size() > 1)) {
            code = Claims.first(code, userCodeBelow(node));
        }
        return code == null ? null : code + " while " + node.name() + " still needs its input";
    }

    @Nullable
    private String userCodeBelow(ChainNode node) throws ReflectiveOperationException {
        String code = null;
        for (ChainEdge edge : node.outputs()) {
            ChainNode consumer = edge.consumer();
            RowUse use = uses.get(consumer);
            if (use == null || use.refusal() != null || !Columns.arePlain(edge.serializer())) {
                return consumer.name() + " runs";
            }
            code = Claims.first(code, Claims.first(use.disturbance(), userCodeBelow(consumer)));
        }
        boolean sendsThroughUserCode =
                !node.networkOutputs().isEmpty() && unknownReceiver(node) != null;
        return code == null && sendsThroughUserCode
                ? "a key selector or serializer after " + node.name() + " runs"
                : code;
    }

    /** The conversion makes each record anew, from a row that it owns or shares nothing with. */
    private EdgePlan planConverted(ChainEdge edge) throws ReflectiveOperationException {
        ChainNode producer = edge.producer();
        Conversion conversion = TableBridges.toDataStream(sites.get(producer));
        String effect =
                conversion == null
                                || !edge.serializer()
                                        .equals(
                                                producer.config()
                                                        .getTypeSerializerOut(
                                                                chain.userClassLoader()))
                        ? "it converts to a type that is not known"
                        : RoundTrip.visibleEffect(conversion);
        String conflict;
        if (effect != null) {
            conflict = "the copy itself can be noticed: " + effect;
        } else if (edge != producer.outputs().get(producer.outputs().size() - 1)) {
            conflict = "a later branch of " + producer.name() + " gets it too";
        } else if (!producer.networkOutputs().isEmpty()) {
            conflict = "another task's branch of " + producer.name() + " gets it too";
        } else if (!uses.containsKey(producer)) {
            conflict = refusal(producer);
        } else if (modes.trusts(producer) && refusal(producer) != null) {
            conflict = refusal(producer) + ", and " + modes.explain(producer);
        } else {
            conflict = overriddenBranch(producer);
        }
        return conflict != null
                ? EdgePlan.of(HandOver.COPY, conflict)
                : share(
                        RoundTrip.guardOf(conversion),
                        "moved: " + producer.name() + " never sees a record again");
    }

    private static EdgePlan share(@Nullable Predicate<Object> guard, String reason) {
        return guard == null
                ? EdgePlan.of(HandOver.NEW_ENVELOPE, reason)
                : EdgePlan.guarded(guard, reason + "; a guard checks each record");
    }
}
