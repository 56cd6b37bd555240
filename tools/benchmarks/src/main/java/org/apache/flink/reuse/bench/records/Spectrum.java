package org.apache.flink.reuse.bench.records;

import java.util.Arrays;

/** A reading with 4 KiB of primitive arrays. */
public class Spectrum extends Reading {
    public double[] amplitudes;
    public int[] histogram;
    public byte[] raw;

    public Spectrum() {}

    public Spectrum(long id) {
        super(id);
        amplitudes = new double[256];
        histogram = new int[256];
        raw = new byte[1024];
        Arrays.fill(amplitudes, level);
        Arrays.fill(histogram, samples);
        Arrays.fill(raw, (byte) id);
    }
}
