package org.apache.flink.reuse.bench.records;

/** A POJO of twelve public fields, one of them a nested POJO. */
public class Order {
    public long id;
    public long time;
    public int account;
    public int quantity;
    public long cents;
    public long taxCents;
    public double score;
    public boolean priority;
    public String product;
    public String country;
    public String status;
    public Customer customer;

    public Order() {}

    public Order(long id) {
        this.id = id;
        time = id;
        account = Sample.account(id);
        quantity = Sample.quantity(id);
        cents = Sample.cents(id);
        product = Sample.product(id);
        country = Sample.country(id);
        status = "received";
        customer = new Customer();
        customer.id = id >> 4;
        customer.segment = "retail";
        customer.tier = (int) id & 3;
    }
}
