package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;

import javax.annotation.Nullable;

import java.util.Objects;

/** One place in an {@link Activation}: an instruction, or a step of a summary. */
final class Site {
    final Activation activation;

    /** Null in a summary. */
    @Nullable final AbstractInsnNode instruction;

    Site(Activation activation, @Nullable AbstractInsnNode instruction) {
        this.activation = activation;
        this.instruction = instruction;
    }

    boolean initializesClass() {
        return activation.initializesClass;
    }

    /** The class against which names are resolved here. */
    Class<?> referrer() {
        return activation.referrer();
    }

    /** Blames the innermost method on the call path that a user wrote. */
    Finding finding(String action) {
        for (Site site = this; site != null; site = site.activation.caller) {
            if (site.isUsers()) {
                return Finding.at(site.activation.target, site.instruction, action)
                        .calledFrom(site.initializesClass() ? null : site.activation.caller);
            }
        }
        return new Finding("Flink", action, null, 0);
    }

    boolean isUsers() {
        return activation.target != null && !Summaries.get().isFramework(activation.target.owner);
    }

    /** The compiler wrote a bridge method. */
    boolean isWrittenByUser() {
        return isUsers() && (activation.target.code.access & Opcodes.ACC_BRIDGE) == 0;
    }

    /** The next of users' lines on the call path, from here on. */
    @Nullable
    Finding caller() {
        for (Site site = this; site != null; site = site.activation.caller) {
            if (site.isWrittenByUser()) {
                return site.finding("");
            }
        }
        return null;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Site
                && activation == ((Site) other).activation
                && instruction == ((Site) other).instruction;
    }

    @Override
    public int hashCode() {
        return Objects.hash(activation, instruction);
    }
}
