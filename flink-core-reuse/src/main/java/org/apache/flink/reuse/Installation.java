package org.apache.flink.reuse;

import org.apache.flink.api.common.ExecutionConfig;

import java.util.Arrays;

/** Checks that the patched classes, and not stock Flink's, are the ones that load. */
public final class Installation {
    private Installation() {}

    public static void verify() {
        if (Arrays.stream(ExecutionConfig.class.getMethods())
                .noneMatch(method -> method.getName().equals("setObjectReuseMode"))) {
            throw new IllegalStateException(
                    "Stock flink-core is ahead of flink-core-reuse on the class path."
                            + " Declare the flink-reuse dependencies before Flink's.");
        }
    }
}
