package org.apache.flink.reuse.dataset;

/** One of Flink's functions that build a tuple from fields of their inputs. */
public interface Projection {
    /** Whether one object can occur twice in an emitted tuple, as in {@code project(0, 0)}. */
    boolean repeatsField();

    /** Answers {@link #repeatsField} for a projection of one input. */
    static boolean repeats(int[] fields) {
        return repeats(fields, new boolean[fields.length]);
    }

    /**
     * Answers {@link #repeatsField} for a projection of two inputs.
     *
     * @param fields positions in the inputs, where a negative one stands for the whole record
     */
    static boolean repeats(int[] fields, boolean[] isFromFirst) {
        for (int i = 0; i < fields.length; i++) {
            for (int j = 0; j < i; j++) {
                boolean overlap = fields[i] == fields[j] || fields[i] < 0 || fields[j] < 0;
                if (overlap && isFromFirst[i] == isFromFirst[j]) {
                    return true;
                }
            }
        }
        return false;
    }
}
