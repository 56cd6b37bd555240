package org.apache.flink.reuse.plan;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.reuse.catalogue.Effect;
import org.apache.flink.reuse.catalogue.OperatorCatalogue;
import org.apache.flink.reuse.catalogue.OperatorEffects;
import org.apache.flink.reuse.catalogue.OperatorSite;
import org.apache.flink.streaming.api.graph.StreamConfig;

import javax.annotation.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the catalogue says about each operator of a chain. */
final class ChainEffects {
    private final Map<ChainNode, OperatorEffects> byNode = new HashMap<>();

    /** {@code objectReuseEnabled} is what {@code isObjectReuseEnabled()} tells the operators. */
    ChainEffects(Chain chain, boolean objectReuseEnabled) {
        for (ChainNode node : chain.nodes()) {
            byNode.put(node, OperatorCatalogue.effectsOf(siteOf(chain, node, objectReuseEnabled)));
        }
    }

    static OperatorSite siteOf(Chain chain, ChainNode node, boolean objectReuseEnabled) {
        return new OperatorSite(
                node.factory(),
                node.config(),
                inputSerializers(node),
                chain.userClassLoader(),
                chain.stateBackend(),
                objectReuseEnabled);
    }

    OperatorEffects of(ChainNode node) {
        return byNode.get(node);
    }

    /** A sentence about the first of these effects that the operator has, or null if none. */
    @Nullable
    String explain(ChainNode node, Effect... anyOf) {
        for (Effect effect : anyOf) {
            if (of(node).has(effect)) {
                return node.name() + " " + of(node).why(effect);
            }
        }
        return null;
    }

    private static List<TypeSerializer<?>> inputSerializers(ChainNode node) {
        List<TypeSerializer<?>> serializers = new ArrayList<>();
        for (StreamConfig.InputConfig input : node.inputConfigs()) {
            if (input instanceof StreamConfig.NetworkInputConfig) {
                serializers.add(((StreamConfig.NetworkInputConfig) input).getTypeSerializer());
            }
        }
        if (serializers.size() < node.inputConfigs().size()) {
            node.inputs().forEach(chainedSource -> serializers.add(chainedSource.serializer()));
        }
        return serializers;
    }
}
