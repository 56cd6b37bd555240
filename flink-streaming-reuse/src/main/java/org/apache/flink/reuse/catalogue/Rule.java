package org.apache.flink.reuse.catalogue;

/** Adds the effects that depend on how an operator is configured. */
@FunctionalInterface
interface Rule {
    /** Throws if Flink's private fields are not as expected; the operator is then unknown. */
    void apply(OperatorSite site, OperatorEffects effects) throws ReflectiveOperationException;
}
