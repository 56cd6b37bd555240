package org.apache.flink.reuse.plan;

import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.reuse.analysis.Deed;
import org.apache.flink.reuse.catalogue.OperatorTrials;
import org.apache.flink.reuse.catalogue.RecordTypes;
import org.apache.flink.reuse.serialization.ReusingReader;
import org.apache.flink.streaming.api.graph.StreamConfig;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import javax.annotation.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The proven breaches of the contract in one chain. Each takes two parties: one that still has a
 * use for an object, and one that certainly changes or keeps it, with no copy between them.
 */
public final class Breaches {
    private static final Logger LOG = LoggerFactory.getLogger(Breaches.class);

    private final Chain chain;
    private final ChainModes modes;
    private final ChainPlan plan;
    private final Map<List<Object>, Set<Deed>> deeds = new HashMap<>();

    /** The stakes in the records that each operator passes on. */
    private final Map<ChainNode, List<BreachStake>> passedOn = new HashMap<>();

    /** By chained edge, or by the index of a network input. */
    private final Map<Object, String> found = new LinkedHashMap<>();

    private Breaches(Chain chain, ChainModes modes, ChainPlan plan) {
        this.chain = chain;
        this.modes = modes;
        this.plan = plan;
    }

    /** Runs none of the job's code, and throws nothing. Call it before the operators open. */
    public static Breaches in(Chain chain, ObjectReuseMode mode, ChainPlan plan) {
        Breaches breaches = new Breaches(chain, new ChainModes(chain, mode), plan);
        if (chain.nodes().stream().anyMatch(breaches.modes::trusts)) {
            try {
                plan.inputs().forEach(breaches::checkInput);
                chain.edges().forEach(breaches::checkEdge);
            } catch (RuntimeException | LinkageError | StackOverflowError e) {
                LOG.debug("Could not search the chain of {} for breaches.", chain.head(), e);
            }
        }
        return breaches;
    }

    @Nullable
    public String on(ChainEdge edge) {
        return found.get(edge);
    }

    @Nullable
    public String onInput(int index) {
        return found.get(index);
    }

    public Collection<String> all() {
        return found.values();
    }

    /** Whether the plan has this input of the head read mutable records into reused objects. */
    public static boolean overwritesRecords(Chain chain, ChainPlan plan, int index) {
        InputPlan input = plan.inputs().get(index);
        return input != null
                && input.reuses()
                && !RecordTypes.isImmutable(serializerOf(chain, index))
                && ReusingReader.of(serializerOf(chain, index)).reuses();
    }

    private static TypeSerializer<?> serializerOf(Chain chain, int index) {
        return ((StreamConfig.NetworkInputConfig) chain.head().inputConfigs().get(index))
                .getTypeSerializer();
    }

    private void checkInput(int index, InputPlan input) {
        if (overwritesRecords(chain, plan, index)) {
            BreachStake overwritten =
                    BreachStake.inAllParts(
                            Deed.Kind.KEEPS_INPUT,
                            "FULL_REUSE reads the next record into the same objects");
            check(
                    index,
                    chain.head(),
                    index,
                    serializerOf(chain, index),
                    Collections.singletonList(overwritten));
        }
    }

    private void checkEdge(ChainEdge edge) {
        if (plan.edge(edge).handOver() != HandOver.COPY
                && !RecordTypes.isImmutable(edge.serializer())) {
            check(edge, edge.consumer(), edge.inputIndex(), edge.serializer(), stakesOn(edge));
        }
    }

    private List<BreachStake> stakesOn(ChainEdge edge) {
        ChainNode producer = edge.producer();
        List<BreachStake> stakes = new ArrayList<>();
        // A trial follows only the main output.
        if (edge.outputTag() == null) {
            for (int input = 0; input < Math.max(1, producer.inputConfigs().size()); input++) {
                stakes.addAll(BreachStake.ofProducer(deedsOf(producer, input)));
            }
            stakes.addAll(passedOn.getOrDefault(producer, Collections.emptyList()));
        }
        boolean isLater = false;
        for (ChainEdge branch : producer.outputs()) {
            if (branch == edge) {
                isLater = true;
            } else if (Objects.equals(branch.outputTag(), edge.outputTag())) {
                stakes.addAll(stakesOfBranch(branch, isLater));
            }
        }
        return stakes;
    }

    private List<BreachStake> stakesOfBranch(ChainEdge branch, boolean isLater) {
        if (isLater) {
            return Collections.singletonList(
                    BreachStake.inAllParts(
                            Deed.Kind.CHANGES_INPUT,
                            branch.consumer().name() + " gets the same record afterwards"));
        }
        return plan.edge(branch).handOver() == HandOver.COPY
                ? Collections.emptyList()
                : BreachStake.ofEarlierBranch(deedsOf(branch.consumer(), branch.inputIndex()));
    }

    private void check(
            Object place,
            ChainNode consumer,
            int input,
            TypeSerializer<?> serializer,
            List<BreachStake> stakes) {
        for (BreachStake stake : stakes) {
            for (Deed deed : deedsOf(consumer, input)) {
                if (modes.trusts(consumer) && stake.isHarmedBy(deed, serializer)) {
                    found.putIfAbsent(place, deed.finding + ", and " + stake.reason);
                }
                BreachStake moved = stake.after(deed);
                List<BreachStake> below =
                        passedOn.computeIfAbsent(consumer, n -> new ArrayList<>());
                if (moved != null && !below.contains(moved)) {
                    below.add(moved);
                }
            }
        }
    }

    private Set<Deed> deedsOf(ChainNode node, int input) {
        return deeds.computeIfAbsent(Arrays.asList(node, input), key -> tryOperator(node, input));
    }

    private Set<Deed> tryOperator(ChainNode node, int input) {
        try {
            return OperatorTrials.deedsOf(
                    ChainEffects.siteOf(chain, node, modes.isReuseEnabled()), input);
        } catch (ReflectiveOperationException | RuntimeException e) {
            LOG.debug("Could not follow the function of {}.", node, e);
            return Collections.emptySet();
        }
    }
}
