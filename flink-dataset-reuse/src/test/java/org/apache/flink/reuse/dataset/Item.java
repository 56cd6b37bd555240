package org.apache.flink.reuse.dataset;

import org.apache.flink.types.LongValue;
import org.apache.flink.types.StringValue;

import java.io.Serializable;
import java.util.Date;

/** A POJO whose every field, and so every key, is mutable. */
public class Item implements Serializable {
    private static final long serialVersionUID = 1L;

    public StringValue key;
    public LongValue amount;
    public Date day;
    public byte[] padding;

    /** Amounts are distinct and in no order; keys and days each take {@code keys} values. */
    static Item of(long index, int keys, int paddingBytes) {
        Item item = new Item();
        item.key = new StringValue("k" + index % keys);
        item.amount = new LongValue((index + 1) * 7919 % 100_003);
        item.day = new Date(index * 11 % keys);
        item.padding = new byte[paddingBytes];
        return item;
    }

    @Override
    public String toString() {
        return key + "/" + amount + "/" + day.getTime() + "/" + padding.length;
    }
}
