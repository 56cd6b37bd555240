package org.apache.flink.reuse.embedded.demo;

/** What the window needs of an order. Only this crosses the network. */
public final class Sale {
    public String region;
    public long euroCents;
    public boolean suspicious;
}
