package org.apache.flink.reuse.bench.records;

/** A POJO without strings, which a reusing read can fill without allocating. */
public class Reading {
    public long time;
    public int sensor;
    public int samples;
    public double level;
    public double minimum;
    public double maximum;
    public long errors;
    public boolean calibrated;

    public Reading() {}

    public Reading(long id) {
        time = id;
        // Within Integer's cache, so that the job's own key selector allocates nothing.
        sensor = (int) id & 127;
        samples = Sample.quantity(id);
        level = (double) Sample.cents(id);
        minimum = level - 1;
        maximum = level + 1;
        errors = id >> 20;
    }
}
