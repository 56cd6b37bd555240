package org.apache.flink.reuse.embedded.demo;

import javax.management.JMException;
import javax.management.ObjectName;

import java.lang.management.ManagementFactory;

/**
 * Counts the copies per record in each mode given as an argument. It needs a JVM that collects no
 * garbage: every {@link Order} on the heap that the parser did not make is then a copy.
 *
 * <p>A counter inside the job would change what it counts, since AUTO keeps a copy that has
 * effects.
 */
public final class CountCopies {
    private static final int ORDERS = 20_000;

    private CountCopies() {}

    public static void main(String[] modes) throws Exception {
        try (DemoCluster cluster = new DemoCluster()) {
            long before = 0;
            for (String mode : modes) {
                cluster.run(mode, ORDERS);
                long after = ordersOnHeap();
                DemoCluster.report(mode, (after - before - ORDERS) / (double) ORDERS);
                before = after;
            }
        }
    }

    private static long ordersOnHeap() throws JMException {
        String histogram =
                (String)
                        ManagementFactory.getPlatformMBeanServer()
                                .invoke(
                                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                                        "gcClassHistogram",
                                        new Object[] {new String[] {"-all"}},
                                        new String[] {String[].class.getName()});
        // The columns are rank, instances, bytes and class.
        return histogram
                .lines()
                .filter(line -> line.endsWith(" " + Order.class.getName()))
                .mapToLong(line -> Long.parseLong(line.strip().split("\\s+", -1)[1]))
                .findFirst()
                .orElseThrow();
    }
}
