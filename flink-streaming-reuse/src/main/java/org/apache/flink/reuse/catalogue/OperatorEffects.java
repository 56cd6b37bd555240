package org.apache.flink.reuse.catalogue;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;

/** What one operator of a job may do, with its configuration taken into account. */
public final class OperatorEffects {

    /** Where the answer comes from. */
    public enum Origin {
        /** The operator has an entry. */
        CATALOGUE,
        /** A user's or connector's own operator, which must keep the contract as functions do. */
        CUSTOM,
        /** Flink's code without an entry, or a subclass of it. It has every effect. */
        UNKNOWN
    }

    private final String operator;
    private final Origin origin;
    private final Map<Effect, String> reasons = new EnumMap<>(Effect.class);

    OperatorEffects(String operator, Origin origin) {
        this.operator = operator;
        this.origin = origin;
    }

    /** The operator's class name; for generated SQL operators, the name without its counter. */
    public String operator() {
        return operator;
    }

    public Origin origin() {
        return origin;
    }

    public boolean has(Effect effect) {
        return reasons.containsKey(effect);
    }

    public Set<Effect> all() {
        return Collections.unmodifiableSet(reasons.keySet());
    }

    /** Explains an effect that the operator has, as in "keeps its input in heap state". */
    public String why(Effect effect) {
        String reason = reasons.get(effect);
        if (reason == null) {
            throw new IllegalArgumentException(operator + " does not have the effect " + effect);
        }
        return reason;
    }

    void add(Effect... effects) {
        for (Effect effect : effects) {
            add(effect, effect.phrase());
        }
    }

    /** The first reason given for an effect stands. */
    void add(Effect effect, String reason) {
        reasons.putIfAbsent(effect, reason);
    }

    @Override
    public String toString() {
        return operator + reasons.keySet();
    }
}
