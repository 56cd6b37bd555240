package org.apache.flink.reuse.bench.records;

/** An order with an array of nested POJOs. */
public class LargeOrder extends Order {
    public Item[] items;

    public LargeOrder() {}

    public LargeOrder(long id) {
        super(id);
        items = new Item[Sample.MANY_ITEMS];
        for (int i = 0; i < items.length; i++) {
            Item item = new Item();
            item.sku = Sample.sku(id + i);
            item.quantity = i;
            item.cents = Sample.cents(id + i);
            items[i] = item;
        }
    }
}
