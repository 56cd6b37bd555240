package org.apache.flink.reuse.bench.records;

import java.util.HashMap;
import java.util.Map;

/** An order with a field that Flink hands to Kryo. */
public class TaggedOrder extends Order {
    public Map<String, String> tags;

    public TaggedOrder() {}

    public TaggedOrder(long id) {
        super(id);
        tags = new HashMap<>();
        tags.put("channel", "web");
        tags.put("campaign", Sample.sku(id));
    }
}
