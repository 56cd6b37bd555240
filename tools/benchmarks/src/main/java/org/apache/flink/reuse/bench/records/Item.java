package org.apache.flink.reuse.bench.records;

/** A line of a {@link LargeOrder}. */
public class Item {
    public String sku;
    public int quantity;
    public long cents;
}
