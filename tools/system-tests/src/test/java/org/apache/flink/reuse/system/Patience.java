package org.apache.flink.reuse.system;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;

import static org.assertj.core.api.Assertions.assertThat;

/** Waiting, with a deadline that only a hang misses, however loaded the machine is. */
final class Patience {
    static final Duration LIMIT = Duration.ofMinutes(6);

    private Patience() {}

    static void await(String what, Callable<Boolean> condition) throws Exception {
        Instant deadline = Instant.now().plus(LIMIT);
        while (!holds(condition)) {
            assertThat(Instant.now()).as("Waiting for %s", what).isBefore(deadline);
            Thread.sleep(400);
        }
    }

    private static boolean holds(Callable<Boolean> condition) throws Exception {
        try {
            return condition.call();
        } catch (IOException notListeningYet) {
            return false;
        }
    }
}
