package org.apache.flink.reuse.bench.fork;

import java.io.IOException;

/**
 * A fork's side of taking turns. The forks of a workload are alive together, and only one runs at a
 * time. A turn begins with a byte on standard input and ends with a line on standard output.
 */
public final class Turns {
    public static final String END_OF_TURN = "<end of turn>";

    private Turns() {}

    /** Ends this turn and waits for the next. */
    static void next() throws IOException {
        System.out.println(END_OF_TURN);
        if (System.in.read() < 0) {
            throw new IOException("The process that started this fork has gone");
        }
    }
}
