package org.apache.flink.reuse.bench.workloads;

import java.util.ArrayList;
import java.util.List;

/**
 * A sum over a job's results. Timed jobs never end, so it is noted after 1, 2, 4, 8, ... results,
 * and two runs are compared as far as both came. Order plays no part: windows that end together
 * fire in any order.
 */
public final class Checksum {
    /** The name of the gauge through which a job shows its checksum. */
    public static final String METRIC = "checksum";

    private final List<Long> marks = new ArrayList<>();
    private long count;
    private long sum;

    void add(long digest) {
        long spread = digest * 0x9E3779B97F4A7C15L;
        sum += spread ^ (spread >>> 29);
        count++;
        if ((count & (count - 1)) == 0) {
            mark();
        }
    }

    private synchronized void mark() {
        marks.add(sum);
    }

    /** Element n is the sum of the first 2^n results. */
    public synchronized List<Long> marks() {
        return List.copyOf(marks);
    }

    /** The sum of all results, once the job has ended. */
    public long sum() {
        return sum;
    }
}
