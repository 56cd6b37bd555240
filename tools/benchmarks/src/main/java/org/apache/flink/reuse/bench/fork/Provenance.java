package org.apache.flink.reuse.bench.fork;

import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.reuse.bench.Variant;
import org.apache.flink.runtime.operators.BatchTask;
import org.apache.flink.streaming.runtime.tasks.OperatorChain;

import java.util.List;
import java.util.regex.Pattern;

/** Checks that a fork runs the Flink and the mode that its variant claims. */
public final class Provenance {
    private static final Pattern PATCHED_MODULE =
            Pattern.compile("flink-(core|streaming|dataset)-reuse\\b");
    private static final Pattern STOCK_JAR = Pattern.compile("/flink-[a-z-]+-1\\.20\\.\\d+\\.jar$");

    private Provenance() {}

    /** Whether a class path entry is the jar or the class folder of a module that patches Flink. */
    public static boolean isPatchedModule(String entry) {
        return PATCHED_MODULE.matcher(entry).find();
    }

    static void check(Variant variant) {
        // One class that each of the three modules patches.
        for (Class<?> witness :
                List.of(ExecutionConfig.class, OperatorChain.class, BatchTask.class)) {
            String origin = witness.getProtectionDomain().getCodeSource().getLocation().getPath();
            if (variant.isStock() ? !STOCK_JAR.matcher(origin).find() : !isPatchedModule(origin)) {
                throw new IllegalStateException(
                        variant.label() + " loaded " + witness.getName() + " from " + origin);
            }
        }
        ExecutionConfig config = new ExecutionConfig(variant.configuration());
        // Stock Flink has no getObjectReuseMode, so only a patched fork may reach the call.
        boolean applied =
                variant.isStock()
                        ? config.isObjectReuseEnabled() == (variant == Variant.STOCK_TRUE)
                        : config.getObjectReuseMode()
                                == ObjectReuseMode.valueOf(variant.modeName());
        if (!applied) {
            throw new IllegalStateException("Flink did not take the setting of " + variant.label());
        }
    }
}
