package org.apache.flink.reuse.catalogue;

import org.apache.flink.reuse.catalogue.OperatorEffects.Origin;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.AbstractStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.AbstractStreamOperatorV2;
import org.apache.flink.streaming.api.operators.AbstractUdfStreamOperator;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import java.util.Set;

import static org.apache.flink.reuse.catalogue.DataStreamEntries.API;
import static org.apache.flink.reuse.catalogue.DataStreamEntries.OPERATORS;
import static org.apache.flink.reuse.catalogue.DataStreamEntries.RUNTIME;
import static org.apache.flink.reuse.catalogue.FunctionRules.setOf;

/** Finds an operator's entry and applies it. Whatever is unknown has every effect. */
public final class OperatorCatalogue {
    private static final Logger LOG = LoggerFactory.getLogger(OperatorCatalogue.class);

    private static final Entries ENTRIES = new Entries();

    static {
        DataStreamEntries.addTo(ENTRIES);
        TableEntries.addTo(ENTRIES);
    }

    /** They run the operator instance that they hold. */
    private static final Set<String> INSTANCE_FACTORIES =
            setOf(
                    OPERATORS + "SimpleOperatorFactory",
                    OPERATORS + "SimpleUdfStreamOperatorFactory",
                    OPERATORS + "SimpleInputFormatOperatorFactory",
                    OPERATORS + "SimpleOutputFormatOperatorFactory",
                    OPERATORS + "collect.CollectSinkOperatorFactory");

    /** They create the operator whose name is their own without "Factory". */
    private static final Set<String> CREATING_FACTORIES =
            setOf(
                    API + "functions.source.ContinuousFileReaderOperatorFactory",
                    OPERATORS + "SourceOperatorFactory",
                    OPERATORS + "async.AsyncWaitOperatorFactory",
                    RUNTIME + "operators.sink.CommitterOperatorFactory",
                    RUNTIME + "operators.sink.SinkWriterOperatorFactory",
                    TableEntries.OPERATORS
                            + "multipleinput.BatchMultipleInputStreamOperatorFactory",
                    TableEntries.OPERATORS + "wmassigners.WatermarkAssignerOperatorFactory");

    /** Base classes that do nothing with records, so that extending them is plain user code. */
    private static final Set<String> NEUTRAL_BASES =
            setOf(
                    AbstractStreamOperator.class.getName(),
                    AbstractStreamOperatorV2.class.getName(),
                    AbstractUdfStreamOperator.class.getName(),
                    AbstractStreamOperatorFactory.class.getName(),
                    TableEntries.OPERATORS + "TableStreamOperator");

    private OperatorCatalogue() {}

    /** The operators that have an entry, named as by {@link OperatorEffects#operator()}. */
    public static Set<String> operators() {
        return ENTRIES.names();
    }

    /** The operators that were left without an entry on purpose. */
    public static Set<String> explicitlyUnknown() {
        return ENTRIES.unknownNames();
    }

    /** What the operator may do. No method of a user's function is called to find out. */
    public static OperatorEffects effectsOf(OperatorSite site) {
        try {
            return lookUp(site);
        } catch (ReflectiveOperationException e) {
            String operator = site.config.getOperatorName();
            LOG.warn("Cannot read the settings of {}; it is taken to keep its input.", operator, e);
            return unknown(operator);
        }
    }

    private static OperatorEffects lookUp(OperatorSite site) throws ReflectiveOperationException {
        if (site.factory == null) {
            return entryFor(RUNTIME + "tasks.StreamIterationTail$RecordPusher", site);
        }
        String factory = site.factory.getClass().getName();
        if (CREATING_FACTORIES.contains(factory)) {
            return entryFor(factory.substring(0, factory.length() - "Factory".length()), site);
        }
        if (factory.equals(TableEntries.OPERATORS + "CodeGenOperatorFactory")) {
            return entryFor(TableEntries.GENERATED + generatedName(site.factory), site);
        }
        if (INSTANCE_FACTORIES.contains(factory)) {
            Class<?> operator = site.operator().getClass();
            return isCustom(operator) ? custom(operator, site) : entryFor(operator.getName(), site);
        }
        return isCustom(site.factory.getClass()) ? createdByCustomFactory(site) : unknown(factory);
    }

    private static OperatorEffects createdByCustomFactory(OperatorSite site) {
        Class<?> operator;
        try {
            operator = site.factory.getStreamOperatorClass(site.classLoader);
        } catch (RuntimeException e) {
            // Flink seldom calls this method, so a factory can get by without implementing it.
            LOG.debug("{} does not name its operator.", site.factory.getClass(), e);
            operator = null;
        }
        return operator != null && isCustom(operator)
                ? custom(operator, site)
                : unknown(site.factory.getClass().getName());
    }

    private static String generatedName(Object factory) throws ReflectiveOperationException {
        Object generated = PrivateFields.read(factory, "generatedClass");
        return GeneratedCodeRules.kindOf((String) PrivateFields.call(generated, "getClassName"));
    }

    private static boolean isCustom(Class<?> type) {
        for (Class<?> c = type; c != null; c = c.getSuperclass()) {
            if (Owners.isFlinks(c) && !Owners.isConnector(c)) {
                return NEUTRAL_BASES.contains(c.getName());
            }
        }
        return true;
    }

    private static OperatorEffects entryFor(String operator, OperatorSite site)
            throws ReflectiveOperationException {
        Rule entry = ENTRIES.get(operator);
        if (entry == null) {
            return unknown(operator);
        }
        OperatorEffects effects = new OperatorEffects(operator, Origin.CATALOGUE);
        entry.apply(site, effects);
        return effects;
    }

    /** The contract covers values only, so such an operator may do anything with envelopes. */
    private static OperatorEffects custom(Class<?> operator, OperatorSite site) {
        OperatorEffects effects = new OperatorEffects(operator.getName(), Origin.CUSTOM);
        FunctionRules.passTo(operator, true, site, effects);
        effects.add(
                Effect.EMITS_FUNCTION_RESULT,
                Effect.WRITES_ENVELOPE_VALUE,
                Effect.WRITES_TIMESTAMP,
                Effect.FORWARDS_ENVELOPE,
                Effect.REUSES_ENVELOPE,
                Effect.HOLDS_ENVELOPE);
        effects.add(Effect.KEEPS_ENVELOPE, "is a custom operator, which may keep the StreamRecord");
        KeyRule.apply(site, effects);
        return effects;
    }

    private static OperatorEffects unknown(String operator) {
        OperatorEffects effects = new OperatorEffects(operator, Origin.UNKNOWN);
        for (Effect effect : Effect.values()) {
            effects.add(effect, "is not in the catalogue (" + Owners.shortName(operator) + ")");
        }
        return effects;
    }
}
