package org.apache.flink.reuse.bench.records;

/** The POJO nested in an {@link Order}. */
public class Customer {
    public long id;
    public String segment;
    public int tier;
}
