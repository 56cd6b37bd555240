package org.apache.flink.reuse.bench.report;

/** One sample of a running job. Every figure is per source record. */
public record Slice(double nanos, double cpuNanos, double bytes, double receiverBytes) {}
