package org.apache.flink.reuse.it.auto.libraries;

import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.reuse.it.auto.libraries.Parts.Box;
import org.apache.flink.reuse.it.libraries.Records;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

import com.alibaba.fastjson.JSON;
import com.alibaba.fastjson.JSONArray;
import com.alibaba.fastjson.JSONObject;
import com.alibaba.fastjson2.JSONWriter;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

import static org.apache.flink.reuse.it.auto.libraries.Parts.ids;
import static org.apache.flink.reuse.it.auto.libraries.Parts.previous;

/** Jobs on JSON trees whose results change without copies. */
public final class TreeHazards {
    private static final Map<String, JsonNode> CHILDREN = new LinkedHashMap<>();

    private TreeHazards() {}

    public static DataStream<String> refilledTree(StreamExecutionEnvironment env) {
        Box<ObjectNode> box = new Box<>();
        return previous(
                ids(env).map(
                                id -> {
                                    box.value = box.value == null ? Records.tree(0) : box.value;
                                    return box.value.put("id", id);
                                },
                                Records.treeType()));
    }

    public static DataStream<String> capturedTree(StreamExecutionEnvironment env) {
        ObjectNode start = Records.tree(0);
        return countUp(
                ids(env).map(
                                id -> Records.tree(id).<ObjectNode>set("start", start.get("start")),
                                Records.treeType()));
    }

    public static DataStream<String> branchKeptThroughAPointer(StreamExecutionEnvironment env) {
        Box<JsonNode> last = new Box<>();
        return ids(env).map(
                        id -> {
                            ObjectNode tree =
                                    Records.tree(id).put("before", String.valueOf(last.value));
                            last.value = tree.at("/stops/0");
                            return tree;
                        },
                        Records.treeType())
                .map(
                        tree -> {
                            ((ObjectNode) tree.get("stops").get(0)).put("seen", true);
                            return tree.toString();
                        });
    }

    public static DataStream<String> removedThroughAnIterator(StreamExecutionEnvironment env) {
        return cached(env)
                .map(
                        tree -> {
                            Iterator<String> names = tree.fieldNames();
                            if (names.hasNext()) {
                                names.next();
                                names.remove();
                            }
                            return tree.toString();
                        });
    }

    public static DataStream<String> changedByAGetter(StreamExecutionEnvironment env) {
        return cached(env).map(tree -> "size " + tree.withArray("stops").add(1).size());
    }

    public static DataStream<String> viewOfAMap(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> new ObjectNode(JsonNodeFactory.instance, CHILDREN),
                        Records.treeType())
                .map(
                        tree -> {
                            CHILDREN.put("key " + CHILDREN.size(), NullNode.instance);
                            return tree.toString();
                        });
    }

    public static DataStream<String> singletonByIdentity(StreamExecutionEnvironment env) {
        return ids(env).map(id -> Records.tree(id).putNull("end"), Records.treeType())
                .map(tree -> "same " + (tree.get("end") == NullNode.instance));
    }

    public static DataStream<String> missingNodeEqualsOnlyItself(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id ->
                                Records.tree(id)
                                        .<ObjectNode>set("end", Records.tree(id).path("none")),
                        Records.treeType())
                .map(tree -> "equal " + tree.get("end").equals(MissingNode.getInstance()));
    }

    public static DataStream<String> objectInATree(StreamExecutionEnvironment env) {
        List<Long> seen = new ArrayList<>();
        return previous(
                ids(env).map(
                                id -> {
                                    seen.add(id);
                                    return Records.tree(id).putPOJO("seen", seen);
                                },
                                Records.treeType()));
    }

    public static DataStream<String> bytesInATree(StreamExecutionEnvironment env) {
        byte[] buffer = new byte[1];
        return previous(
                ids(env).map(
                                id -> {
                                    buffer[0]++;
                                    return Records.tree(id).put("bytes", buffer);
                                },
                                Records.treeType()));
    }

    public static DataStream<String> mutableNumberInGson(StreamExecutionEnvironment env) {
        AtomicLong count = new AtomicLong();
        return previous(
                ids(env).map(
                                id -> {
                                    JsonObject tree = new JsonObject();
                                    count.incrementAndGet();
                                    tree.add("count", new JsonPrimitive(count));
                                    return tree;
                                },
                                Types.GENERIC(JsonObject.class)));
    }

    public static DataStream<String> gsonNullByIdentity(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            JsonObject tree = Records.gsonTree(id);
                            tree.add("end", null);
                            return tree;
                        },
                        Types.GENERIC(JsonObject.class))
                .map(tree -> "same " + (tree.get("end") == JsonNull.INSTANCE));
    }

    public static DataStream<String> gsonEntryTakesNull(StreamExecutionEnvironment env) {
        return ids(env).map(Records::gsonTree, Types.GENERIC(JsonObject.class))
                .map(
                        tree -> {
                            try {
                                tree.entrySet().iterator().next().setValue(null);
                                return "taken";
                            } catch (NullPointerException e) {
                                return "refused";
                            }
                        });
    }

    public static DataStream<String> fastjsonReferenceIsSplit(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> JSON.parseObject("{\"a\":{\"n\":1},\"b\":{\"$ref\":\"$.a\"}}"),
                        Types.GENERIC(JSONObject.class))
                .map(
                        tree -> {
                            tree.getJSONObject("a").put("n", 2);
                            return tree.getJSONObject("b").getString("n");
                        });
    }

    public static DataStream<String> fastjsonGetterConverts(StreamExecutionEnvironment env) {
        Box<com.alibaba.fastjson2.JSONObject> box = new Box<>();
        return ids(env).map(
                        id -> {
                            if (box.value == null) {
                                box.value = new com.alibaba.fastjson2.JSONObject();
                                box.value.put("start", new HashMap<String, Object>());
                            }
                            return box.value;
                        },
                        Types.GENERIC(com.alibaba.fastjson2.JSONObject.class))
                .map(
                        tree -> {
                            String before = tree.get("start").getClass().getName();
                            return before + tree.getJSONObject("start").size();
                        });
    }

    public static DataStream<String> fastjsonPrintsAReference(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            JSONObject address = new JSONObject().fluentPut("id", id);
                            return new JSONObject()
                                    .fluentPut("billing", address)
                                    .fluentPut("shipping", address);
                        },
                        Types.GENERIC(JSONObject.class))
                .map(tree -> tree.toJSONString());
    }

    public static DataStream<String> fastjsonPrintsAParsedReference(
            StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> JSON.parseObject("{\"a\":{\"n\":1},\"b\":{\"$ref\":\"$.a\"}}"),
                        Types.GENERIC(JSONObject.class))
                .map(tree -> JSON.toJSONString(tree));
    }

    public static DataStream<String> fastjsonPrintsTwoFields(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            JSONObject address = new JSONObject().fluentPut("id", id);
                            return Tuple2.of(address, address);
                        },
                        Types.TUPLE(
                                Types.GENERIC(JSONObject.class), Types.GENERIC(JSONObject.class)))
                .map(
                        pair ->
                                new JSONObject()
                                        .fluentPut("a", pair.f0)
                                        .fluentPut("b", pair.f1)
                                        .toString());
    }

    public static DataStream<String> fastjson2IsAskedForReferences(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            com.alibaba.fastjson2.JSONObject address =
                                    new com.alibaba.fastjson2.JSONObject().fluentPut("id", id);
                            return new com.alibaba.fastjson2.JSONObject()
                                    .fluentPut("billing", address)
                                    .fluentPut("shipping", address);
                        },
                        Types.GENERIC(com.alibaba.fastjson2.JSONObject.class))
                .map(tree -> tree.toJSONString(JSONWriter.Feature.ReferenceDetection));
    }

    public static DataStream<String> fastjsonLosesItsAccessOrder(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id ->
                                new com.alibaba.fastjson2.JSONObject(4, 1, true)
                                        .fluentPut("a", 1)
                                        .fluentPut("b", 2),
                        Types.GENERIC(com.alibaba.fastjson2.JSONObject.class))
                .map(tree -> tree.getString("a") + tree.toJSONString());
    }

    public static DataStream<String> counterAsAGsonProperty(StreamExecutionEnvironment env) {
        Box<AtomicLong> count = new Box<>();
        return previous(
                ids(env).map(
                                id -> {
                                    JsonObject tree = new JsonObject();
                                    count.value =
                                            count.value == null ? new AtomicLong() : count.value;
                                    count.value.incrementAndGet();
                                    tree.addProperty("count", count.value);
                                    return tree;
                                },
                                Types.GENERIC(JsonObject.class)));
    }

    public static DataStream<String> fastjsonTwinsCrossTheNetwork(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> JSON.parseObject("{\"a\":{\"n\":1},\"b\":{\"$ref\":\"$.a\"}}"),
                        Types.GENERIC(JSONObject.class))
                .rebalance()
                .filter(tree -> !tree.isEmpty())
                .map(tree -> "tree " + tree);
    }

    public static DataStream<String> fastjsonArrayPrintsAReference(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            JSONObject address = new JSONObject().fluentPut("id", id);
                            return new JSONArray().fluentAdd(address).fluentAdd(address);
                        },
                        Types.GENERIC(JSONArray.class))
                .map(tree -> tree.toJSONString());
    }

    public static DataStream<String> fastjsonFillsAnEmptyTwin(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> JSON.parseObject("{\"a\":{},\"b\":{\"$ref\":\"$.a\"}}"),
                        Types.GENERIC(JSONObject.class))
                .map(
                        tree -> {
                            tree.getJSONObject("a").put("n", 1);
                            return tree;
                        },
                        Types.GENERIC(JSONObject.class))
                .map(
                        tree -> {
                            tree.getJSONObject("a").put("n", 2);
                            return tree.getJSONObject("b").getString("n");
                        });
    }

    private static DataStream<ObjectNode> cached(StreamExecutionEnvironment env) {
        Box<ObjectNode> box = new Box<>();
        return ids(env).map(
                        id -> box.value = box.value == null ? Records.tree(0) : box.value,
                        Records.treeType());
    }

    private static DataStream<String> countUp(DataStream<ObjectNode> trees) {
        return trees.map(
                tree -> {
                    ObjectNode start = (ObjectNode) tree.get("start");
                    return start.put("minutes", start.get("minutes").asInt() + 1).toString();
                });
    }
}
