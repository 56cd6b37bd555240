package org.apache.flink.reuse.connectors.rig;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a static method that builds one {@link Pipeline}. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Case {
    Kind value();

    /** What is expected of a pipeline. Under AUTO each gives the copying mode's results. */
    enum Kind {
        /** AUTO makes no copy, and every mode gives the same results. */
        ORDINARY,
        /** Its results differ without copies. */
        HAZARD,
        /** A hazard that DEFAULT and FULL_REUSE must get right too. */
        HAZARD_IN_ANY_MODE,
        /** A test of its own runs it. */
        SPECIAL
    }
}
