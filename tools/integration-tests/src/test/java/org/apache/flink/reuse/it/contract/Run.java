package org.apache.flink.reuse.it.contract;

import org.apache.flink.api.common.ObjectReuseMode;

import java.util.Map;
import java.util.TreeMap;

/** The execution of a job that is under way. Its functions, in this JVM, report here. */
final class Run {
    private static volatile Run current;

    private final ObjectReuseMode mode;
    private final Map<String, Map<String, Integer>> lines = new TreeMap<>();
    private int reports;

    private Run(ObjectReuseMode mode) {
        this.mode = mode;
    }

    static Run start(ObjectReuseMode mode) {
        current = new Run(mode);
        return current;
    }

    /** Whether the contract lets a function keep its input without copying it. */
    static boolean mayKeepInput() {
        return current.mode != ObjectReuseMode.FULL_REUSE;
    }

    /** The least that the contract demands of a function that keeps its input. */
    static Item keep(Item input) {
        return mayKeepInput() ? input : input.copy();
    }

    /** Adds a line to an output, or with a count of -1 retracts it. */
    static void report(String output, String line, int count) {
        current.add(output, line, count);
    }

    private synchronized void add(String output, String line, int count) {
        lines.computeIfAbsent(output, name -> new TreeMap<>())
                .merge(line, count, (a, b) -> a + b == 0 ? null : a + b);
        reports++;
        notifyAll();
    }

    synchronized void awaitReports(int count) throws InterruptedException {
        while (reports < count) {
            wait();
        }
    }

    /** How often each line is in each output. Order is left out, as two inputs may race. */
    synchronized Map<String, Map<String, Integer>> results() {
        return lines;
    }
}
