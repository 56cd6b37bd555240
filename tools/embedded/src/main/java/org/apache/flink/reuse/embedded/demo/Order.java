package org.apache.flink.reuse.embedded.demo;

/** A web shop's order: a plain Flink POJO, as the chain passes it along. */
public final class Order {
    public long id;
    public long time;
    public String status;
    public String currency;
    public Customer customer;
    public Item[] items;

    // Filled in by the chain.
    public String region;
    public long totalCents;
    public long discountCents;
    public boolean suspicious;

    public static final class Customer {
        public long id;
        public String country;
        public int orderCount;
    }

    public static final class Item {
        public String sku;
        public int quantity;
        public long priceCents;
    }
}
